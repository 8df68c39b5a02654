import { digestOf } from "../../core/digest.ts";
import type { Host } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { TrainingFile } from "../../formats/training.ts";
import { groupBy } from "../../maths/lists.ts";
import { count } from "../../report/phrases.ts";
import { setupOf } from "../../report/setup.ts";
import type { Case } from "./cases.ts";
import { gamesIn, preview } from "./preview.ts";

// Whether two cases are the same, whatever their seeds, their names and the order of their options.

/** A random generator repeats itself now and then. Beyond this share, it has too few cases to give. */
const MOST_DROPPED = 0.2;

const wordsOf = (value: unknown): string[] =>
  (
    JSON.stringify(value)
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  ).sort();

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
