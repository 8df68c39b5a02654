import type { Instruments } from "../../src/core/procedure.ts";
import { groupBy, ranked } from "../../src/maths/lists.ts";
import { seeded, shuffled } from "../../src/maths/random.ts";
import { mean } from "../../src/maths/statistics.ts";
import { relearn } from "../../src/opinion/themes/learning.ts";
import type { Code, Lesson } from "../../src/opinion/themes/shape.ts";
import type { Coding } from "../../src/procedures/consult/shape.ts";
import type { Figure } from "../figure.ts";
import type { Labelled } from "./corpora.ts";
import { answersOf, noted, saysOf } from "./running.ts";
import { meanF1, type Says } from "./scoring.ts";

const STEPS = [10, 20, 30, 45, 60];
const REPORTED = [10, 30, 60];
export const ORDERS = ["least certain first", "at random"] as const;

/** Mean F1 of all responses: at first, with the corrections alone, and once the model has learnt from them. */
export interface Gain {
  first: number;
  corrected: number;
  learnt: number;
}

/** The labels are a person's and not an answer's, so a theme that they have is taught on their likeliest answer. */
export async function corrected(
  set: Labelled,
  coding: Coding,
  { embed }: Pick<Instruments, "embed">,
  order: (typeof ORDERS)[number],
): Promise<Gain[]> {
  const [{ themes }, answers, first] = [coding, answersOf(set), saysOf(coding)];
  const questions = set.questions.map((text, at) => ({ id: `q${at + 1}`, text }));
  const [lessons, seen, gains] = [[] as Lesson[], new Set<number>(), [] as Gain[]];
  const drawn = shuffled([...set.responses.keys()], seeded(set.name));
  const withTruth = (says: Says): number =>
    meanF1(set, (at, theme) => (seen.has(at) ? set.responses[at]?.themes.includes(theme) === true : says(at, theme)));
  let { codes } = coding;
  for (const step of STEPS) {
    const pairs = groupBy(codes, (code) => `${code.response} ${code.theme}`);
    const surest = new Map(Array.from(pairs, ([key, own]) => [key, ranked(own, ({ chance }) => chance)[0] as Code]));
    const doubtful = ranked(surest.values(), ({ chance }) => -Math.abs(chance - 0.5)).map((one) =>
      Number(one.response),
    );
    const queue = new Set(order === "at random" ? drawn : [...doubtful, ...drawn]);
    for (const at of [...queue].filter((one) => !seen.has(one)).slice(0, step - seen.size)) {
      seen.add(at);
      const own = answers.filter(({ response }) => response === `${at}`);
      for (const { id: theme, name } of themes) {
        if (set.responses[at]?.unknown?.includes(name)) continue;
        const has = set.responses[at]?.themes.includes(name) === true;
        const likeliest = surest.get(`${at} ${theme}`) ?? (own.length === 1 ? own[0] : undefined);
        for (const one of has ? [likeliest] : own)
          if (one) lessons.push({ response: one.response, question: one.question, theme, has });
      }
    }
    const touched = themes.map(({ id }) => id);
    codes = await relearn({ answers, questions, themes, codes, lessons, touched, splits: [] }, embed);
    if (REPORTED.includes(step))
      gains.push({
        first: meanF1(set, first),
        corrected: withTruth(first),
        learnt: withTruth(saysOf({ themes, codes })),
      });
  }
  return gains;
}

/** The mean over some sets, for each number of corrections. */
export const gainsOf = (title: string, all: readonly Gain[][]): Figure[] =>
  REPORTED.map((count, at) => {
    const of = (key: keyof Gain): number => mean(all.map((one) => one[at]?.[key] ?? 0));
    const detail = `${of("first").toFixed(3)} at first; ${of("corrected").toFixed(3)} with no learning`;
    return noted(`${title}: mean F1 after ${count} corrections`, of("learnt"), detail);
  });
