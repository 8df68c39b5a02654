import { ranked } from "../../../maths/lists.ts";
import { seeded } from "../../../maths/random.ts";
import { type Interval, rounded, sum, wilson } from "../../../maths/statistics.ts";
import { answerKey, type Written } from "../../../opinion/themes/shape.ts";
import type { Accuracy } from "../shape.ts";
import type { Ledger, Wording } from "./ledger.ts";

/** One of the answers that are still counted, to stand for all in the same words. */
export const specimenOf = (ledger: Ledger, { answers }: Wording): Written | undefined =>
  answers.find(({ response }) => !ledger.excluded.has(response));

/** Every distinct answer, in an order drawn by lot. Each has its own lot, so taking one away moves no other. */
export function drawnFrom(ledger: Ledger, seed: number): Wording[] {
  const counted = ledger.wordings.filter((wording) => specimenOf(ledger, wording));
  return ranked(counted, ({ answers }) => seeded(seed, "sample", answerKey(answers[0] as Written))());
}

function shareOf(successes: number, trials: number): Interval {
  const { value, low, high } = wilson(successes, trials);
  return { value: rounded(value), low: rounded(low), high: rounded(high) };
}

/** The coding as it would stand without the checks, against the checks. */
export function accuracyOf(ledger: Ledger, drawn: readonly Wording[]): Accuracy | null {
  const themes = new Map([...ledger.themes.keys()].map((theme) => [theme, { theme, agreed: 0, extra: 0, missed: 0 }]));
  const checked = drawn.filter(({ blind }) => blind && blind.size > 0);
  let exact = 0;
  for (const wording of checked) {
    const coded = ledger.carriedBy(specimenOf(ledger, wording) as Written, wording.taught);
    const verdicts = [...(wording.blind ?? [])];
    for (const [theme, has] of verdicts) {
      const tally = themes.get(theme);
      if (tally && coded.includes(theme)) tally[has ? "agreed" : "extra"]++;
      else if (tally && has) tally.missed++;
    }
    if (verdicts.every(([theme, has]) => coded.includes(theme) === has)) exact++;
  }
  if (checked.length === 0) return null;
  const tallies = [...themes.values()];
  const total = (key: "agreed" | "extra" | "missed"): number => sum(tallies.map((tally) => tally[key]));
  const beside = (wrong: number): Interval | null =>
    total("agreed") + wrong > 0 ? shareOf(total("agreed"), total("agreed") + wrong) : null;
  const last = drawn.findLastIndex(({ blind }) => blind);
  return {
    checked: checked.length,
    skipped: drawn.slice(0, last).filter(({ blind }) => !blind).length,
    precision: beside(total("extra")),
    recall: beside(total("missed")),
    exact: shareOf(exact, checked.length),
    themes: tallies,
  };
}
