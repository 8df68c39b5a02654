import { subjectOf } from "../src/audit/subject.ts";
import type { Event, Seat } from "../src/core/events.ts";
import { rating, text } from "../src/core/forms.ts";
import { Journal } from "../src/core/journal.ts";
import type { Participant } from "../src/core/participant.ts";
import type { Table } from "../src/core/procedure.ts";
import type { RecordIndex } from "../src/core/record.ts";
import { drive } from "../src/core/table.ts";
import type { Ask } from "../src/core/view.ts";
import { range, ranked } from "../src/maths/lists.ts";
import type { Random } from "../src/maths/random.ts";
import type { Sheet } from "../src/opinion/quality/reason-index.ts";
import type { AgendaItem } from "../src/report/setup.ts";
import { followAgenda } from "../src/run/agenda.ts";
import { joining } from "../src/run/briefing.ts";
import { companyOf } from "../src/run/estimate.ts";
import { anyAnswer, entryOf, fakeInstruments, fakeModel, type MemoryStore, memoryStore, sit } from "./table.ts";

// Meetings that follow a script, so that what an audit or a stakeholder map should find in them is known.

export interface Script {
  /** Each speaker's ratings of the same matters from 0 to 4, at each asking. The turns fall evenly in between. */
  ratings: number[][][];
  turns?: [speaker: number, text: string][];
  kind?: "person" | "script";
  question?: string;
}

export const idOf = (speaker: number): string => `s${speaker}`;
export const numberOf = ({ id }: Pick<Seat, "id">): number => Number(id.slice(1));
export const nameOf = (speaker: number): string =>
  `Spk${speaker.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 26)))}x`;
export const seatsOf = (count: number, kind: Script["kind"] = "person") =>
  range(count).map((at) => ({ id: idOf(at), name: nameOf(at), kind }));

const withSubject = (record: RecordIndex, source: MemoryStore) => ({
  record,
  source,
  subject: () => subjectOf(record, source),
});

export async function meeting({ ratings, turns = [], kind, question }: Script) {
  const store = memoryStore();
  const matters = (ratings[0]?.[0] ?? []).map((_, at) => `Matter ${at + 1}`);
  const each = Math.ceil(turns.length / Math.max(ratings.length - 1, 1));
  async function hold(table: Table): Promise<void> {
    for (const round of ratings.keys()) {
      await table.askAll(`stand-${round}`, table.members, rating(matters), { title: `Asking ${round + 1}` });
      for (const [at, [speaker]] of [...turns.entries()].slice(round * each, (round + 1) * each)) {
        const form = text("Speak.", { maxLength: 20_000 });
        await table.ask(`turn-${at}`, table.members[speaker] as Seat, form, { heardBy: "all" });
      }
    }
  }
  const { record } = await sit(hold, {
    store,
    question,
    seats: seatsOf(ratings[0]?.length ?? 0, kind),
    answer({ key }, { seat }) {
      const at = Number(key.split("-")[1]);
      if (key.startsWith("turn")) return turns[at]?.[1];
      const own = ratings[at]?.[numberOf(seat)] ?? [];
      return Object.fromEntries(matters.map((matter, place) => [matter, own[place]]));
    },
  });
  return withSubject(record, store);
}

/** Follows an agenda of built-in procedures. Where `answer` gives nothing, any answer that fits is given. */
export async function held(
  items: [procedure: string, settings: object][],
  seats: readonly (Omit<Seat, "role"> & Partial<Seat>)[],
  answer?: (ask: Ask, seat: Seat, step: string) => unknown,
) {
  const agenda = items.map(([procedure, settings], at) => {
    const earlier = items.slice(0, at).filter(([name]) => name === procedure).length;
    return { key: earlier > 0 ? `${procedure}-${earlier + 1}` : procedure, procedure, settings } as AgendaItem;
  });
  const setup = { agenda, model: { spec: "fake" }, players: {}, recipients: [], notes: [], notice: null };
  const content = { question: "Should the street close to cars?", seed: 1, setup };
  const chairs = ["mediator", "observer", "referee"].map((id) => ({ id, name: id, role: id, kind: "model" as const }));
  const store = memoryStore(
    [
      { type: "opened", step: "", key: "record", audience: "all", content } as unknown as Event,
      ...[...seats, ...chairs].map((seat) => joining({ role: "member", ...seat })),
    ].map(entryOf),
  );
  const journal = await Journal.open(store);
  const { record } = journal;
  const stepNow = (): string => agenda.find(({ key }) => !record.find("finished", "", key))?.key ?? "";
  const participantFor = ({ kind }: Seat): Participant => ({
    source: kind === "respondent" ? "script" : kind,
    answer: async (ask, { seat }, { random }) => answer?.(ask, seat, stepNow()) ?? anyAnswer(ask.form, random),
  });
  await drive(journal, { participantFor, modelFor: async () => fakeModel(), instruments: fakeInstruments() }, (table) =>
    followAgenda(table, agenda, record, () => companyOf(record)),
  );
  return withSubject(record, store);
}

/** The same survey, once for each list of sheets. Its ratings run from 0 to 4. */
export function surveyed(waves: Sheet[][], kind?: Script["kind"]) {
  const [first] = waves[0] as [Sheet];
  const settings = {
    considerations: first.considerations.map((_, at) => `Consideration ${at + 1}`),
    options: first.preferences.map((_, at) => `Option ${at + 1}`),
  };
  const agenda = waves.map((): [string, object] => ["survey", settings]);
  return held(agenda, seatsOf(waves[0]?.length ?? 0, kind), (_, seat, step) => {
    const wave = waves[Number(step.split("-")[1] ?? 1) - 1] as Sheet[];
    const { considerations, preferences } = wave[numberOf(seat)] as Sheet;
    return {
      considerations: Object.fromEntries(considerations.map((value, at) => [at + 1, value])),
      options: ranked(preferences.keys(), (at) => preferences[at] as number).map((at) => String(at + 1)),
    };
  });
}

export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

export const onScale = (value: number): number => Math.max(0, Math.min(4, Math.round(2 + value)));

/** People whose ratings follow from two leanings, and so do their preferences if they are `isReasoned`. */
export function sheetsOf(
  people: number,
  [considerations, options]: [number, number],
  isReasoned: boolean,
  random: Random,
): Sheet[] {
  const itemsOf = (count: number) => range(count).map(() => range(3).map(() => normal(random)));
  const [reasons, wishes] = [itemsOf(considerations), itemsOf(options)];
  return range(people).map(() => {
    const leaning = [0.7, normal(random), 0.6 * normal(random)];
    const liking = (item: number[]): number =>
      item.reduce((all, load, at) => all + load * (leaning[at] as number), 0.5 * normal(random));
    return {
      considerations: reasons.map((item) => onScale(liking(item))),
      preferences: wishes.map((item) => (isReasoned ? liking(item) : random())),
    };
  });
}
