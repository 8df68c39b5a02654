import { rating } from "../../core/forms.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { mean, rounded, sum } from "../../maths/statistics.ts";
import { chanceOf, oddsOf } from "../../opinion/themes/codes.ts";
import type { Code } from "../../opinion/themes/shape.ts";
import { type Desk, labelOf } from "./desk.ts";
import * as say from "./prompts.ts";
import type { Sifted } from "./sifting.ts";

const BATCH = 20;
/** The log odds that a capable model's plain yes or no adds. */
const CAPABLE = 3;
/**
 * The worth of a small model's log odds, taken from their mean for the theme, and the most that they add. Its word was
 * measured as no better than chance, so it can only tip a case that is all but level.
 */
const SMALL = { worth: 0.3, most: 0.2 };

const nudgeOf = (odds: number): number => Math.max(-SMALL.most, Math.min(SMALL.most, SMALL.worth * odds));

export const isDoubtful = ({ chance }: Code): boolean => Math.abs(chance - 0.5) <= 0.25;

/** Each ask is about one theme, so not all are full. */
export const asksFor = (cases: number): number => Math.ceil(cases / (BATCH / 2));

/** Puts the most doubtful codes to the chat model. Copies of a passage are judged once. */
export async function judged(
  desk: Desk,
  { themes, codes }: Sifted,
  { judge, small }: { judge: number; small: boolean },
): Promise<{ codes: Code[]; judged: number }> {
  const { table, sentences, voices } = desk;
  const keyOf = (code: Code): string => `${code.theme} ${sentences.within(code).map((use) => voices.wordingOf(use))}`;
  const doubtOf = (same: readonly Code[]): number => sum(same.map(({ chance }) => 0.5 - Math.abs(chance - 0.5)));
  const cases = ranked(groupBy(codes.filter(isDoubtful), keyOf).values(), doubtOf).slice(0, judge);
  const byTheme = groupBy(cases, ([first]) => first?.theme);
  const all = themes.flatMap((theme) => {
    const own = byTheme.get(theme.id) ?? [];
    const count = Math.ceil(own.length / BATCH);
    return range(count).map((at) => ({ theme, cases: own.filter((_, index) => index % count === at) }));
  });
  const batches = ranked(all, (batch) => doubtOf(batch.cases.flat())).slice(0, asksFor(judge));
  const answers = await Promise.all(
    batches.map(({ theme, cases }, at) => {
      const options = cases.map(([first], index) => ({ id: `${index}`, label: desk.quote(first as Code) }));
      const show = [{ kind: "text" as const, title: say.JUDGED_THEME, text: labelOf(theme) }];
      const form = rating(options, { prompt: say.JUDGE, scale: say.VERDICTS });
      return table.ask(`judge-${at + 1}`, table.chair("observer"), form, { show, probe: true });
    }),
  );
  const moves = new Map<Code, number>();
  for (const [at, { cases }] of batches.entries()) {
    const ratings = answers[at]?.value;
    if (!ratings) continue;
    const shares = cases.map((_, index) => (ratings[index] as number) / (say.VERDICTS.length - 1));
    // A small model says yes to most things, and these cases are as often right as wrong.
    const usual = mean(shares.map(oddsOf));
    for (const [index, share] of shares.entries()) {
      for (const code of cases[index] ?? [])
        moves.set(code, small ? nudgeOf(oddsOf(share) - usual) : CAPABLE * (2 * share - 1));
    }
  }
  const failed = answers.filter((answer) => !answer).length;
  if (failed > 0)
    desk.caveats.push(
      `The chat model failed on ${failed} of ${batches.length} batches of doubtful cases, which were left to the embeddings.`,
    );
  const after = codes.map((code): Code => {
    const move = moves.get(code);
    if (move === undefined) return code;
    return { ...code, chance: rounded(chanceOf(oddsOf(code.chance) + move)), ...(!small && { judged: true }) };
  });
  return { codes: after, judged: moves.size };
}
