import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/errors.ts";
import { type Contents, type Event, pathOf } from "../core/events.ts";
import { pastOf } from "../core/fork.ts";
import type { Json } from "../core/json.ts";
import type { ModelSettings } from "../core/model.ts";
import { RecordIndex } from "../core/record.ts";
import type { Brief } from "../formats/brief.ts";
import { withoutContacts } from "../formats/contacts.ts";
import { didYouMean } from "../formats/validate.ts";
import { listed } from "../formats/wording.ts";
import { describeModel } from "../models/open.ts";
import { isLocal } from "../models/spec.ts";
import { needsMultilingual } from "../opinion/languages.ts";
import { rowsIn } from "../procedures/opinions/crowd.ts";
import type { Result } from "../report/result.ts";
import { type Setup, setupOf } from "../report/setup.ts";
import { agendaOf } from "./agenda.ts";
import { briefing } from "./briefing.ts";
import { companyOf, type Estimate, estimateOf, fitted, type Outlook } from "./estimate.ts";
import { createRecord, freeFolder, loadRecord, publish } from "./folder.ts";
import { chooseInstruments } from "./instruments.ts";
import { modelSettings } from "./models.ts";
import { seatingOf, seatsIn } from "./seating.ts";
import { type Attendant, Equipment, outlookOf, sit } from "./sitting.ts";

/** What may differ each time a run is carried on. */
export interface ResumeOptions {
  model?: string | ModelSettings;
  /** Calls to hosted models at a time. */
  concurrency?: number;
  /** Model calls in all, counting those already on the record. */
  maxCalls?: number;
}

export interface RunOptions extends ResumeOptions {
  embedder?: string;
  seed?: number;
  /** The folder to write to, which must be new or empty. */
  out?: string;
}

export interface ForkOptions extends Omit<RunOptions, "embedder"> {
  /** The path of the first step to do again. By default, the agenda's last that was begun. */
  at?: string;
  /** Told to every seat from that step on. */
  facts?: string[];
}

/** A run that has been read and checked, with nothing yet written, downloaded or sent. */
export interface Prospect {
  estimate: Estimate;
  /** The models, and the services that would receive people's words. */
  models: string[];
  recipients: string[];
  carryOut(): Promise<{ folder: string; result: Result }>;
}

const CONCURRENCY = 8;

const opening = (content: Contents["opened"]): Event => ({
  type: "opened",
  step: "",
  key: "record",
  audience: "all",
  content,
});

function changed(setup: Setup, { model, concurrency, maxCalls }: ResumeOptions): Setup {
  return {
    ...setup,
    model: model ? modelSettings(model, ".", (cause, fix) => new InputError(cause, { fix })) : setup.model,
    concurrency: concurrency ?? setup.concurrency,
    maxCalls: maxCalls ?? setup.maxCalls,
  };
}

/** `place` makes or changes the record, once the setup is final, and says where it is. */
async function prospectOf(
  record: RecordIndex,
  wanted: Setup,
  attendant: Attendant,
  {
    isNew,
    company,
    place,
  }: {
    isNew: boolean;
    company?: Outlook["company"];
    place(setup: Setup): Promise<{ folder: string; changes?: Partial<Setup> }>;
  },
): Promise<Prospect> {
  const outlook = await outlookOf(record, wanted, attendant, company);
  const { agenda, estimate, notes } = isNew
    ? fitted(wanted.agenda, outlook, wanted.maxCalls)
    : { agenda: wanted.agenda, estimate: estimateOf(wanted.agenda, outlook), notes: [] };
  const embedder = isLocal(wanted.embedder)
    ? { recipient: null }
    : await describeModel({ spec: wanted.embedder }, attendant);
  const setup = { ...wanted, agenda, notes: [...wanted.notes, ...notes] };
  if (isNew) for (const note of setup.notes) attendant.say(note);
  return {
    estimate,
    models: [...new Set(outlook.models.map(({ spec }) => spec))],
    recipients: [...new Set([...outlook.models, embedder].flatMap(({ recipient }) => recipient ?? []))],
    async carryOut() {
      const equipment = new Equipment(setup, attendant);
      try {
        const ready = await equipment.prepare(record, setup, outlook);
        const { recipients } = ready;
        attendant.say(
          recipients.length > 0
            ? `People's words go to ${listed(recipients)}.`
            : "People's words stay on this machine.",
        );
        const { folder, changes } = await place(ready);
        return { folder, result: await sit(folder, outlook, equipment, attendant, changes) };
      } finally {
        await equipment.close();
      }
    },
  };
}

export async function planRun(brief: Brief, options: RunOptions, attendant: Attendant): Promise<Prospect> {
  const folder = freeFolder(options.out, brief.agenda.at(-1)?.procedure.replace(/.*[\\/]|\..*/g, "") ?? "run");
  const { events, players, notes } = await seatingOf(brief);
  const members = seatsIn(events).filter(({ role }) => role === "member");
  const { question } = brief;
  const seed = options.seed ?? brief.seed ?? 1;
  const record = await RecordIndex.of([opening({ question, seed, setup: null }), ...events]);
  const said = record
    .all("told")
    .filter(({ key }) => key !== "votes" && key !== "statements")
    .slice(0, 200)
    .flatMap(({ content }) => record.spell(content?.parts ?? []));
  const statements = record.spell(rowsIn(record.brought(null, "conversation")?.parts)).map(([, text]) => String(text));
  const texts = [question, ...record.spell(members.slice(0, 200).flatMap(({ persona }) => persona ?? []))];
  const english = !needsMultilingual([
    ...texts,
    ...statements,
    ...said.flatMap((part) => (part.kind === "text" ? [part.text.slice(0, 2000)] : [])),
  ]);
  const company = companyOf(record);
  const setup: Setup = {
    agenda: await agendaOf(brief, members, company),
    model: modelSettings(brief.model ?? "local", brief.folder, (cause, fix) => brief.fault(["model"], cause, fix)),
    ...chooseInstruments(options.embedder ?? brief.embedder, english),
    concurrency: CONCURRENCY,
    maxCalls: null,
    players,
    recipients: [],
    notes,
    notice: brief.notice ?? null,
  };
  return prospectOf(record, changed(setup, options), attendant, {
    isNew: true,
    company,
    async place(ready) {
      await createRecord(folder, [opening({ question, seed, setup: ready as unknown as Json }), ...events]);
      return { folder };
    },
  });
}

export async function planResume(folder: string, options: ResumeOptions, attendant: Attendant): Promise<Prospect> {
  const record = await loadRecord(folder);
  const before = setupOf(record);
  if (before.agenda.every(({ key }) => record.find("finished", "", key))) {
    attendant.say("This run had already finished.");
    const estimate = { calls: 0, input: 0, output: 0, seconds: 0, cost: 0, work: [], unplanned: [] };
    return { estimate, models: [], recipients: [], carryOut: async () => ({ folder, result: await publish(folder) }) };
  }
  return prospectOf(record, changed(before, options), attendant, {
    isNew: false,
    async place(ready) {
      const differing = Object.entries(ready).filter(
        ([key, value]) => !isDeepStrictEqual(value, before[key as keyof Setup]),
      );
      return { folder, changes: Object.fromEntries(differing) };
    },
  });
}

export async function planFork(parent: string, options: ForkOptions, attendant: Attendant): Promise<Prospect> {
  const folder = freeFolder(options.out, "fork");
  const original = await loadRecord(parent);
  const steps = original.all("started").map(({ step, key }) => pathOf(step, key));
  const step = options.at ?? steps.findLast((path) => !path.includes("/")) ?? "";
  const start = original.startOf(step);
  if (!start) {
    const fix = steps.length > 0 ? didYouMean(step, steps) : "It began none, so resume it instead.";
    throw new InputError(`The run has no step "${step}".`, { file: parent, fix });
  }
  const facts = (options.facts ?? []).map((text, index) =>
    briefing("fact", [{ kind: "text", text: withoutContacts(text) }], {
      key: `fact-${original.events.length}-${index + 1}`,
      audience: "all",
    }),
  );
  const { question, seed } = original.opening;
  const { head } = original;
  const eventsFor = (setup: Setup): Event[] => [
    opening({ question, seed: options.seed ?? seed, setup: setup as unknown as Json, parent: { head, step } }),
    ...pastOf(original, start),
    ...facts,
  ];
  const setup = changed({ ...setupOf(original), maxCalls: null }, options);
  return prospectOf(await RecordIndex.of(eventsFor(setup)), setup, attendant, {
    isNew: false,
    async place(ready) {
      await createRecord(folder, eventsFor(ready));
      return { folder };
    },
  });
}
