import { mean } from "../../src/maths/statistics.ts";
import { stemsIn } from "../../src/opinion/cues.ts";
import type { Labelled, Response } from "./corpora.ts";

/** Whether a response, by its place, is said to raise a theme. */
export type Says = (response: number, theme: string) => boolean;

export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

export function scoreOf(
  { responses }: Labelled,
  theme: string,
  says: Says,
  counts: (at: number) => boolean = () => true,
): Score {
  let [both, said, labelled] = [0, 0, 0];
  for (const [at, { themes, unknown }] of responses.entries()) {
    if (!counts(at) || unknown?.includes(theme)) continue;
    const [is, has] = [Number(says(at, theme)), Number(themes.includes(theme))];
    [both, said, labelled] = [both + is * has, said + is, labelled + has];
  }
  return { precision: both / (said || 1), recall: both / (labelled || 1), f1: (2 * both) / (said + labelled || 1) };
}

export const meanF1 = (set: Labelled, says: Says, counts?: (at: number) => boolean): number =>
  mean(set.themes.map(({ name }) => scoreOf(set, name, says, counts).f1));

/** A stem that is in more than this share of the responses may be their subject. */
const PERVASIVE = 0.8;

/**
 * The best of the searches for any one, two or three of the stems in a theme's name and description: with or without
 * those that nearly everyone uses, and with or without a prefix such as that of "inaccurate".
 */
export function keywordSearch(set: Labelled): Says {
  const asked = new Set(stemsIn(set.questions.join(" ")));
  const stems = new Map(
    set.themes.map(({ name, description = "" }) => {
      const all = [...new Set(stemsIn(`${name} ${description}`))];
      // Nobody would search for the question's own words.
      const own = all.filter((stem) => !asked.has(stem));
      return [name, own.length > 0 ? own : all];
    }),
  );
  const texts = set.responses.map(({ texts }: Response) => texts.join(" ").toLowerCase());
  const searches = ["", "(?:in|un|mis|dis|non|en)?"].flatMap((prefix) =>
    [1, PERVASIVE].flatMap((most) => {
      const hits = new Map(
        Array.from(stems, ([theme, own]) => {
          const all = own
            .map((stem) => new RegExp(`\\b${prefix}${stem}`))
            .map((one) => texts.map((text) => one.test(text)));
          const telling = all.filter((found) => mean(found.map(Number)) <= most);
          return [theme, telling.length > 0 ? telling : all];
        }),
      );
      return [1, 2, 3].map(
        (least): Says =>
          (at, theme) => {
            const own = hits.get(theme) ?? [];
            return own.filter((found) => found[at]).length >= Math.min(least, own.length);
          },
      );
    }),
  );
  return searches.reduce((best, one) => (meanF1(set, one) > meanF1(set, best) ? one : best));
}

export const shown = ({ precision, recall, f1 }: Score): string =>
  `precision ${precision.toFixed(2)}, recall ${recall.toFixed(2)}, F1 ${f1.toFixed(2)}`;
