import { digestOf } from "../../core/digest.ts";
import { RunStopped } from "../../core/errors.ts";
import type { StoredEvent } from "../../core/events.ts";
import { Journal } from "../../core/journal.ts";
import type { Host } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Cast } from "../../core/sitting.ts";
import type { Store } from "../../core/store.ts";
import { episodeOf, firstEvents } from "../../experiments/episode.ts";
import type { TrainingFile } from "../../formats/training.ts";
import { groupBy } from "../../maths/lists.ts";
import type { Observed } from "../../procedures/play/knowledge.ts";
import { count } from "../../report/phrases.ts";
import { setupOf } from "../../report/setup.ts";
import { conduct } from "../../run/sitting.ts";
import type { Case } from "./cases.ts";

// Whether two cases are the same, whatever their seeds, their names and the order of their options.

/** Enough for most agendas to set out all their tasks. */
const MOST_ASKED = 40;
/** A random generator repeats itself now and then. Beyond this share, it has too few cases to give. */
const MOST_DROPPED = 0.2;

/** A case's record, played in memory with no answers and with all its payoffs open. */
export async function preview({ setting: { scenario }, seed }: Case): Promise<RecordIndex> {
  const { setup } = scenario.outset;
  const agenda = setup.agenda.map((item) =>
    item.procedure === "play" ? { ...item, settings: { ...item.settings, payoffs: "open", rounds: 1 } } : item,
  );
  let [position, asked] = [0, 0];
  const store: Store = {
    append: async (entries) => entries.map(() => ({ position: position++, hash: "" })),
    async *read() {
      if (position > 0) return;
      for await (const event of firstEvents(episodeOf(scenario, seed), { ...setup, agenda })) {
        yield { ...event, position: position++, time: "", hash: "" } as StoredEvent;
      }
    },
    close: async () => {},
  };
  const stop = (): never => {
    throw new RunStopped("A preview goes no further.");
  };
  const silent = (): never => {
    if (++asked > MOST_ASKED) stop();
    throw new Error("Nobody answers in a preview.");
  };
  const cast: Cast = {
    participantFor: () => ({ source: "script", answer: silent }),
    modelFor: async () => stop(),
    instruments: { embed: stop, compare: stop, forecast: stop },
  };
  const journal = await Journal.open(store);
  // A procedure may well give up on such a table. What it has set out by then is enough.
  await conduct(journal, cast).catch(() => {});
  return journal.record;
}

const wordsOf = (value: unknown): string[] =>
  (
    JSON.stringify(value)
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  ).sort();

/** The rules of each game that was played. */
export const gamesIn = (record: RecordIndex): (Observed["rules"] & { step: string })[] =>
  record.all("told").flatMap(({ step, content }) => {
    const { rules }: Partial<Observed> = Object(content?.data);
    return rules?.actions ? [{ ...rules, step }] : [];
  });

/** One for each game or task that a case sets. A game is known by its payoffs, a task by its words, and a debate by its brief. */
function essencesOf(record: RecordIndex): string[] {
  const games = gamesIn(record);
  const payoffs = games.map(({ sheets = [] }) => {
    const byPlayer = sheets.map((own) => own.flat(2));
    return (byPlayer[0] ?? []).map((_, cell) => String(byPlayer.map((own) => own[cell]).sort())).sort();
  });
  const told = record.all("told").flatMap(({ step, content }) => (content ? [{ step, ...content }] : []));
  const set = told.filter(({ standing, step }) => standing && !games.some((game) => game.step === step));
  const tasks = Array.from(groupBy(set, ({ step }) => step).values(), (all) =>
    wordsOf(record.spell(all.map(({ parts }) => parts))),
  );
  if (payoffs.length + tasks.length > 0) return [...payoffs, ...tasks].map(digestOf);
  const brief = [
    record.opening.question,
    record.members.map(({ persona = "" }) => persona),
    told.flatMap(({ step, parts }) => (step === "" ? parts : [])),
  ];
  return [digestOf(wordsOf([record.spell(brief), setupOf(record).agenda.map(({ settings }) => settings)]))];
}

/** The training cases that share nothing with a test case, and how many of the tests differ. Throws where the overlap is more than chance. */
export async function withoutOverlap(
  { train, test }: Record<"train" | "test", Case[]>,
  training: TrainingFile,
  host: Host,
): Promise<{ kept: Case[]; distinct: number }> {
  const essences: string[][] = [];
  for (const one of [...test, ...train]) {
    host.signal?.throwIfAborted();
    essences.push(essencesOf(await preview(one)));
    if (essences.length % 500 === 0) host.progress("Comparing the cases", essences.length, test.length + train.length);
  }
  const tests = new Map(test.flatMap((one, at) => (essences[at] ?? []).map((key) => [key, one] as const)).reverse());
  const twins = train.map((_, at) => essences[test.length + at]?.map((key) => tests.get(key)).find(Boolean));
  const kept = train.filter((_, at) => !twins[at]);
  const [first, shared] = [twins.findIndex(Boolean), train.length - kept.length];
  const areChosen = Array.isArray(training.cases.train);
  if (shared <= (areChosen ? 0 : MOST_DROPPED * train.length))
    return { kept, distinct: new Set(essences.slice(0, test.length).map(String)).size };
  throw training.fault(
    areChosen ? ["cases", "train", first] : [training.unseen.length > 0 ? "unseen" : "brief"],
    `The training and test cases overlap: ${shared} of ${count(train.length, "training case")} ${shared === 1 ? "sets" : "set"} the same game, task or question as a test case, as on the seeds ${train[first]?.seed} and ${twins[first]?.seed}.`,
    `Give ${areChosen ? "other seeds, " : ""}a game or task that is generated from the seed, or other briefs under "unseen".`,
  );
}
