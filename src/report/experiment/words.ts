import { groupBy, ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { count, list } from "../phrases.ts";
import { intervalInWords } from "../plots.tsx";
import type { ConditionResult, EpisodeRow, ExperimentResult, Figure } from "./shape.ts";

// An experiment in words, the same on the page and at the terminal.

/** So many differences of one sign are needed before a sign test rules out chance at 5%. */
const FEWEST_ALIKE = 6;

/** Its values did not vary, to the digits that are shown, so its interval has no width. */
export const isAlike = ({ low, high }: Figure): boolean =>
  low !== null && high !== null && high - low <= 1e-3 * Math.abs(high);

export const figureInWords = (figure: Figure): string =>
  intervalInWords({ value: figure.mean, ...(!isAlike(figure) && { low: figure.low, high: figure.high }) });

/** The conditions that have a value for a measure. Where procedures differ, each has measures of its own. */
export const measuredIn = ({ conditions }: ExperimentResult, measure: string): ConditionResult[] =>
  conditions.filter(({ measures }) => (measures[measure]?.n ?? 0) > 0);

/** Those of them whose baseline has it too. */
export const pairedIn = ({ conditions }: ExperimentResult, measure: string): ConditionResult[] =>
  conditions.filter(({ differences }) => (differences[measure]?.n ?? 0) > 0);

/** Says which conditions are in no table of measures. */
export function absenteesInWords({ conditions }: ExperimentResult): string[] {
  const absent = conditions.flatMap(({ name, counts }) => (counts.finished === 0 ? [`“${name}”`] : []));
  return absent.length > 0 && absent.length < conditions.length ? [`No episode finished in ${list(absent, 4)}.`] : [];
}

export function countsInWords({
  counts,
  conditions,
  entrants,
}: Pick<ExperimentResult, "counts" | "entrants"> & { conditions: readonly unknown[] }): string {
  const { episodes, finished, cached, failed, unfinished, answers, failedAnswers, failedStages } = counts;
  const scope = [
    ...(entrants.length > 0 ? [count(entrants.length, "entrant")] : []),
    ...(conditions.length > 1 || entrants.length === 0 ? [count(conditions.length, "condition")] : []),
  ];
  const ends = [
    `${finished.toLocaleString("en")} finished${cached > 0 ? ` (${cached.toLocaleString("en")} from an earlier run)` : ""}`,
    `${failed.toLocaleString("en")} failed`,
    ...(unfinished > 0 ? [`${unfinished.toLocaleString("en")} still to finish`] : []),
  ];
  const lapses = failedStages > 0 ? ` Agents went on without ${count(failedStages, "stage")} that failed.` : "";
  return `${list(scope)}. Of ${count(episodes, "episode")}, ${list(ends)}. Of ${count(answers, "answer")}, ${failedAnswers.toLocaleString("en")} failed.${lapses}`;
}

/**
 * The differences whose intervals leave out 0, and how many were looked at. A game's scores take few values, so a few
 * pairs often agree by chance, and an interval of no width is no finding.
 */
export function findingsOf({ conditions }: ExperimentResult): { clear: string[]; compared: number; tooFew: number } {
  const paired = conditions.flatMap(({ name, baseline, differences }) =>
    Object.entries(differences).flatMap(([measure, figure]) =>
      figure.low === null ? [] : [{ name, baseline, measure, figure }],
    ),
  );
  const all = paired.filter(({ figure }) => !isAlike(figure) || figure.mean === 0 || figure.n >= FEWEST_ALIKE);
  const clear = all.filter(({ figure }) => (figure.low as number) > 0 || (figure.high as number) < 0);
  return {
    compared: all.length,
    tooFew: paired.length - all.length,
    clear: clear.map(({ name, baseline, measure, figure }) => {
      const size =
        (figure.mean as number) > 0
          ? figure
          : {
              n: figure.n,
              mean: -(figure.mean as number),
              low: -(figure.high as number),
              high: -(figure.low as number),
            };
      const sameness = isAlike(figure) ? `in each of ${figure.n} pairs` : `over ${figure.n} pairs`;
      return `In “${name}”, ${measure} is ${size === figure ? "higher" : "lower"} than in “${baseline}” by ${figureInWords(size)}, ${sameness}.`;
    }),
  };
}

export function verdictInWords(result: ExperimentResult): string {
  const { clear, compared, tooFew } = findingsOf(result);
  if (compared === 0) {
    const remedy = result.counts.unfinished > 0 ? "Finish the episodes that are left." : "Give more seeds.";
    return `Nothing can be said of the differences: an interval needs two pairs of episodes, or six if they all differ alike. ${remedy}`;
  }
  const found = `Of ${count(compared, "comparison")}, ${clear.length || "none"} ${clear.length > 1 ? "have intervals that leave" : "has an interval that leaves"} out 0.`;
  const leftOut =
    tooFew > 0
      ? ` Not counted: ${count(tooFew, "difference")} alike in every pair, for which six pairs are needed.`
      : "";
  return `${found} ${clear.length > 0 ? "Where nothing differs, about one in 20 would by chance." : "That does not show that the conditions are alike."}${leftOut}`;
}

export interface Trouble {
  reason: string;
  count: number;
  conditions: string[];
}

/** Why episodes failed, and why answers did, the commonest first. */
export function troublesOf({
  episodes,
}: {
  episodes: readonly Pick<EpisodeRow, "condition" | "reason" | "failures">[];
}): Record<"episodes" | "answers", Trouble[]> {
  const gathered = (all: { reason: string; count: number; condition: string }[]): Trouble[] =>
    ranked(
      Array.from(
        groupBy(all, ({ reason }) => reason),
        ([reason, cases]) => ({
          reason,
          count: sum(cases.map((one) => one.count)),
          conditions: [...new Set(cases.map(({ condition }) => condition))],
        }),
      ),
      (trouble) => trouble.count,
    );
  return {
    episodes: gathered(
      episodes.flatMap(({ reason, condition }) => (reason === null ? [] : [{ reason, condition, count: 1 }])),
    ),
    answers: gathered(
      episodes.flatMap(({ failures, condition }) => failures.map((failure) => ({ ...failure, condition }))),
    ),
  };
}
