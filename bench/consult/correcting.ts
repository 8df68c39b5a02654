import type { Instruments } from "../../src/core/procedure.ts";
import { ranked } from "../../src/maths/lists.ts";
import { seeded, shuffled } from "../../src/maths/random.ts";
import { mean } from "../../src/maths/statistics.ts";
import { relearn } from "../../src/opinion/themes/learning.ts";
import type { Lesson } from "../../src/opinion/themes/shape.ts";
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

/** The labels are a person's, so a theme that they have is taught on the answer with the labelled passage. */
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
    const doubtful = ranked(codes, ({ chance }) => -Math.abs(chance - 0.5)).map(({ response }) => Number(response));
    const queue = new Set(order === "at random" ? drawn : [...doubtful, ...drawn]);
    for (const at of [...queue].filter((one) => !seen.has(one)).slice(0, step - seen.size)) {
      seen.add(at);
      const own = answers.filter(({ response }) => response === `${at}`);
      for (const { id: theme, name } of themes) {
        if (set.responses[at]?.unknown?.includes(name)) continue;
        const has = set.responses[at]?.themes.includes(name) === true;
        const place = set.responses[at]?.places?.get(name);
        const labelled =
          own.length === 1 ? own[0] : own.find(({ question }) => question === questions[place ?? -1]?.id);
        for (const one of has ? [labelled] : own)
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
