import { InputError } from "../core/errors.ts";
import { type Contents, type Event, pathOf } from "../core/events.ts";
import { pastOf, withCrowds } from "../core/fork.ts";
import type { Json } from "../core/json.ts";
import { RecordIndex } from "../core/record.ts";
import type { Store } from "../core/store.ts";
import type { Brief } from "../formats/brief.ts";
import { withoutContacts } from "../formats/contacts.ts";
import { didYouMean } from "../formats/validate.ts";
import { needsMultilingual } from "../opinion/languages.ts";
import { rowsIn } from "../procedures/opinions/crowd.ts";
import { type Setup, setupOf } from "../report/setup.ts";
import { agendaOf } from "./agenda.ts";
import { briefing } from "./briefing.ts";
import { companyOf } from "./estimate.ts";
import { chooseInstruments } from "./instruments.ts";
import { chairsTaken, levelIn, noticeUnder, setupUnder } from "./level.ts";
import { mindsIn } from "./minds.ts";
import { modelSettings } from "./models.ts";
import { rememberedIn } from "./remembering.ts";
import { seatingOf } from "./seating.ts";

/** What a new record begins with, whether it goes to a folder or to a database. */
export interface Outset {
  /** Those first events, for planning. */
  record: RecordIndex;
  setup: Setup;
  /** The events to write, once the setup is final. */
  events(setup: Setup): Iterable<Event> | AsyncIterable<Event>;
}

export const CONCURRENCY = 8;
const SAMPLED = 200;

const opening = (content: Omit<Contents["opened"], "setup">, setup: Setup | null): Event => ({
  type: "opened",
  step: "",
  key: "record",
  audience: "all",
  content: { ...content, setup: (setup && setupUnder(setup)) as unknown as Json },
});

/** Judged from the question and from what the seats brought. */
export function isInEnglish(record: RecordIndex): boolean {
  const said = record
    .all("told")
    .filter(({ step, key }) => step === "" && key !== "votes" && key !== "statements")
    .slice(0, SAMPLED)
    .flatMap(({ content }) => record.spell(content?.parts ?? []));
  return !needsMultilingual([
    record.opening.question,
    ...record.spell(record.members.slice(0, SAMPLED).flatMap(({ persona }) => persona ?? [])),
    ...record.spell(rowsIn(record.brought(null, "conversation")?.parts)).map(([, text]) => String(text)),
    ...said.flatMap((part) => (part.kind === "text" ? [part.text.slice(0, 2000)] : [])),
  ]);
}

/** Reads and checks a brief. With `moreToCome`, what turns on who is seated is left for `misfitsIn`. */
export async function outsetOf(
  brief: Brief,
  options: { seed?: number; embedder?: string; moreToCome?: boolean; seats?: Event[] },
): Promise<Outset> {
  const { events, players, notes } = await seatingOf(brief, options.seats);
  events.push(...(await rememberedIn(brief, notes)));
  const start = { question: brief.question, seed: options.seed ?? brief.seed ?? 1 };
  const record = await RecordIndex.of([opening(start, null), ...events]);
  const limits = await levelIn(brief);
  const seated = { record, company: companyOf(record), moreToCome: options.moreToCome, level: limits.level };
  const setup = setupUnder({
    agenda: await agendaOf(brief, seated),
    model: modelSettings(brief.model ?? "local", brief.folder, (cause, fix) => brief.fault(["model"], cause, fix)),
    ...chooseInstruments(options.embedder ?? brief.embedder, isInEnglish(record)),
    concurrency: CONCURRENCY,
    maxCalls: null,
    players,
    ...(await mindsIn(brief)),
    recipients: [],
    notes,
    notice: noticeUnder(limits.level, brief),
    ...limits,
  });
  return { record, setup, events: (ready) => [opening(start, ready), ...events, ...chairsTaken(record, ready)] };
}

/** The paths of the steps at which a record can be forked. */
export const forkPointsOf = (record: RecordIndex): string[] => [
  ...new Set(record.all("started").map(({ step, key }) => pathOf(step, key))),
];

export interface Forking {
  /** The path of the first step to do again. By default, the agenda's last that was begun. */
  at?: string;
  seed?: number;
  /** Told to every seat from that step on. */
  facts?: string[];
}

/** `source` holds the crowds' entries that `original` leaves out. `seats` join ahead of those who are copied. */
export async function forkOf(
  original: RecordIndex,
  source: Pick<Store, "read">,
  { at, seed, facts = [], file, seats = [] }: Forking & { file?: string; seats?: Event[] },
): Promise<Outset> {
  const steps = forkPointsOf(original);
  const step = at ?? steps.findLast((path) => !path.includes("/")) ?? "";
  const start = original.startOf(step);
  if (!start) {
    const fix = steps.length > 0 ? didYouMean(step, steps) : "It began none, so resume it instead.";
    throw new InputError(`The run has no step "${step}".`, { file, fix });
  }
  const told = facts.map((text, index) =>
    briefing("fact", [{ kind: "text", text: withoutContacts(text) }], {
      key: `fact-${original.events.length}-${index + 1}`,
      audience: "all",
    }),
  );
  const { question, seed: before } = original.opening;
  const begun = { question, seed: seed ?? before, parent: { head: original.head, step } };
  const past = [...seats, ...pastOf(original, start), ...told];
  const setup = { ...setupOf(original), maxCalls: null };
  const record = await RecordIndex.of([opening(begun, setup), ...past]);
  return {
    record,
    setup,
    events: (ready) => withCrowds([opening(begun, ready), ...past, ...chairsTaken(record, ready)], source),
  };
}
