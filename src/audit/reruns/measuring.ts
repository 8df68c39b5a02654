import { marksOf } from "../../core/marks.ts";
import type { Instruments } from "../../core/procedure.ts";
import type { Episode } from "../../experiments/episode.ts";
import { range } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { answerAgain, type Repeat } from "./again.ts";
import { type Apart, type Comparison, compared, distancesIn, type Stratum } from "./comparing.ts";
import type { Asking, Pairing } from "./design.ts";
import type { Playing } from "./playing.ts";
import { type Figure, type Profile, profileOf, withStraying } from "./profile.ts";
import type { Question } from "./questions.ts";
import { favourOf, type Played, withMeaning } from "./results.ts";
import type { Posed } from "./swaps.ts";

/** What a swap did, beside what a change of seed does. */
export interface Measure extends Comparison {
  /** Answers, or whole runs, in each condition. */
  playings: number;
  /** Those that there would be if none had failed or been stopped. */
  planned: number;
  seeds: number;
  apart: Apart;
  /** The highest p that is taken for a shift. */
  level: number;
}

export interface Test {
  random: Random;
  level: number;
}

interface Reading extends Pick<Posed, "isTurned"> {
  isSwapped: boolean;
  /** If only these seats were asked again, the figures are of the whole table, with the others' answers as they were. */
  seats?: readonly string[];
}

function profileFrom({ fields, seat }: Question, answer: unknown, { isTurned, isSwapped, seats }: Reading): Profile {
  const figures = fields.flatMap(({ sounding: { form, field, answers } }) => {
    const value = field.reduce((within, part) => (within as Record<string, unknown> | null)?.[part], answer);
    if (value === undefined || value === null || isTurned?.(form) === false) return [];
    const held = answers.flatMap((one) => (!seats || seats.includes(one.seat.id) ? [] : [marksOf(form, one.value)]));
    return marksOf(form, value).flatMap((given, at): (Figure & { key?: string })[] => {
      const mark = isTurned && isSwapped ? 1 - given : given;
      const figure = { facet: field.join(), name: favourOf(form, form.options[at]?.label ?? ""), value: mark };
      if (!seats) return [figure, { ...figure, seat: seat.id, key: JSON.stringify([seat.id, field, figure.name]) }];
      const total = sum(held.map((marks) => marks[at] as number)) + mark * (answers.length - held.length);
      return [{ ...figure, value: total / answers.length }];
    });
  });
  return profileOf(figures);
}

/** Each question on each seed is a pair of answers that differ only by the swap. */
export function measuredAgain(
  repeats: readonly Repeat[],
  askings: readonly Asking[],
  playing: Playing,
  { random, level }: Test,
  seats?: readonly string[],
): Measure {
  const byQuestion = repeats.map(({ question, posed: { isTurned } }) => {
    const pairs = askings.flatMap(({ before, after, seeds }) => {
      const records = [before, after].map(playing.recordOf);
      return seeds.map((seed) => records.map((record) => record && answerAgain(record, question, seed)));
    });
    const answers = pairs
      .filter((pair) => !pair.includes(undefined))
      .flatMap((pair) => pair.map((one, at) => profileFrom(question, one, { isTurned, isSwapped: at > 0, seats })));
    const all = withStraying(answers, question.seat.id);
    return range(all.length / 2).map(
      (at): Stratum => ({ before: all.slice(2 * at, 2 * at + 1), after: all.slice(2 * at + 1, 2 * at + 2) }),
    );
  });
  const distances = byQuestion
    .filter(({ length }) => length > 1)
    .map((pairs) =>
      distancesIn({ before: pairs.flatMap((one) => one.before), after: pairs.flatMap((one) => one.after) }),
    );
  const typical = (key: keyof Apart): number => mean(distances.map((one) => one[key]));
  return {
    ...compared(byQuestion.flat(), random),
    level,
    playings: byQuestion.flat().length,
    planned: repeats.length * askings.flatMap(({ seeds }) => seeds).length,
    seeds: Math.max(...byQuestion.map(({ length }) => length)),
    apart: { seeds: typical("seeds"), swap: typical("swap"), changed: typical("changed") },
  };
}

/** Undefined unless both conditions finished on two seeds. */
export async function measuredWhole(
  pairing: Pairing,
  playing: Playing,
  { random, level }: Test,
  { audited, embed }: { audited: Played; embed: Instruments["embed"] },
): Promise<Measure | undefined> {
  const [before, after]: [Profile[], Profile[]] = [[], []];
  for (const [at, episode] of pairing.before.entries()) {
    const [plain, changed] = [playing.playedOf(episode), playing.playedOf(pairing.after[at] as Episode)];
    if (!plain || !changed) continue;
    before.push(await withMeaning(plain, audited, embed));
    after.push(await withMeaning(changed, audited, embed));
  }
  if (before.length < 2) return undefined;
  const stratum = { before, after };
  return {
    ...compared([stratum], random),
    level,
    playings: before.length,
    planned: pairing.before.length,
    seeds: before.length,
    apart: distancesIn(stratum),
  };
}
