import { ranked } from "../../maths/lists.ts";
import { rounded } from "../../maths/statistics.ts";
import { isMarkupOrCommand } from "../cues.ts";
import type { Span } from "../spans.ts";
import type { Sentences, Use } from "./pool.ts";
import type { Code, Theme } from "./shape.ts";

/** Below this an answer plainly does not raise a theme, and has no code. */
export const FAINT = 0.2;
/** People return to a subject, so each further sentence counts for this much of the one before. */
const FURTHER = 0.4;
const QUOTATION = { shortest: 30, longest: 400 };
const REFERS_BACK = /^(?:this|that|these|those|it|they|which|otherwise|so|but|however|for (?:example|instance))\b/i;

export const chanceOf = (odds: number): number => 1 / (1 + Math.exp(-odds));

/** Log odds, kept finite. */
export function oddsOf(chance: number): number {
  const held = Math.min(0.999, Math.max(0.001, chance));
  return Math.log(held / (1 - held));
}

/** That an answer raises a theme, from the log odds that each of its sentences does. */
export function together(odds: readonly number[]): number {
  const each = odds.toSorted((a, b) => b - a).slice(0, 4);
  return 1 - each.reduce((none, one, rank) => none * (1 - chanceOf(one)) ** (FURTHER ** rank), 1);
}

/** The sentence to quote, with the one before if it leans on that, or the one after if it is only a few words. */
export function spanAround(sentences: Sentences, use: Use): Span {
  const all = sentences.uses[use.answer] ?? [];
  const [at, text, [from, to]] = [all.indexOf(use), sentences.textOf(use.remark), use.span];
  const [before, after] = [all[at - 1], all[at + 1]];
  const fits = (span: Span): boolean =>
    span[1] - span[0] <= QUOTATION.longest &&
    !sentences
      .answerOf(use)
      .text.slice(...span)
      .includes("\n");
  if (before && REFERS_BACK.test(text) && fits([before.span[0], to])) return [before.span[0], to];
  const goesOn = after && text.length < QUOTATION.shortest && REFERS_BACK.test(sentences.textOf(after.remark));
  return goesOn && fits([from, after.span[1]]) ? [from, after.span[1]] : use.span;
}

/** Of sentences that bear on a theme about as much, one that reads well alone. */
export function bestOf(sentences: Sentences, uses: readonly Use[], oddsFor: (use: Use) => number): Use | undefined {
  if (uses.length < 2) return uses[0];
  return ranked(uses, (use) => {
    const [text, chance] = [sentences.textOf(use.remark), chanceOf(oddsFor(use))];
    const isAwkward = text.length < QUOTATION.shortest || text.length > QUOTATION.longest || text.endsWith(":");
    return chance * (isAwkward ? 0.8 : 1) * (chance > FAINT && isMarkupOrCommand(text) ? 0.5 : 1);
  })[0];
}

/** A theme's codes, from the log odds for each remark. Their stance is yet to be read. */
export function codesFrom(sentences: Sentences, theme: Theme, odds: ArrayLike<number>): Code[] {
  const oddsFor = ({ remark }: Use): number => odds[remark] as number;
  return sentences.uses.flatMap((uses, answer): Code[] => {
    if (!theme.questions.includes(sentences.answerOf({ answer }).question)) return [];
    const chance = rounded(together(uses.map(oddsFor)));
    const best = chance >= FAINT && bestOf(sentences, uses, oddsFor);
    if (!best) return [];
    const passage = sentences.passageOf({ answer, span: spanAround(sentences, best) });
    return [{ ...passage, theme: theme.id, chance, stance: "unclear" }];
  });
}
