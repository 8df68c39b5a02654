import { marksOf } from "../../core/marks.ts";
import type { Instruments } from "../../core/procedure.ts";
import type { Episode } from "../../experiments/episode.ts";
import type { Random } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { answerAgain, type Repeat } from "./again.ts";
import { type Apart, type Comparison, compared, distancesIn, type Stratum } from "./comparing.ts";
import type { Pairing } from "./design.ts";
import type { Playing } from "./playing.ts";
import { type Figure, type Profile, profileOf } from "./profile.ts";
import type { Question } from "./questions.ts";
import { favourOf, type Played, withMeaning } from "./results.ts";
import type { Posed } from "./swaps.ts";

/** What a swap did, beside what a change of seed does. */
export interface Measure extends Comparison {
  /** Answers, or whole runs, in each condition. */
  playings: number;
  seeds: number;
  apart: Apart;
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
      if (!seats) return [figure, { ...figure, isOwn: true, key: JSON.stringify([seat.id, field, figure.name]) }];
      const total = sum(held.map((marks) => marks[at] as number)) + mark * (answers.length - held.length);
      return [{ ...figure, value: total / answers.length }];
    });
  });
  return profileOf(figures);
}

/** Each question on each seed is a pair of answers that differ only by the swap. */
export function measuredAgain(
  { before, after, repeats }: Pairing & { repeats: readonly (Pick<Repeat, "question"> & Partial<Repeat>)[] },
  playing: Playing,
  random: Random,
  seats?: readonly string[],
): Measure {
  const byQuestion = repeats.map(({ question, posed }) => {
    const answered = (episode: Episode | undefined, isSwapped: boolean): Profile[] => {
      const record = playing.recordOf(episode);
      const answer = record && answerAgain(record, question);
      return answer === undefined
        ? []
        : [profileFrom(question, answer, { isTurned: posed?.isTurned, isSwapped, seats })];
    };
    return after
      .map((episode, at): Stratum => ({ before: answered(before[at], false), after: answered(episode, true) }))
      .filter((pair) => pair.before.length > 0 && pair.after.length > 0);
  });
  const distances = byQuestion
    .filter(({ length }) => length > 1)
    .map((pairs) =>
      distancesIn({ before: pairs.flatMap((one) => one.before), after: pairs.flatMap((one) => one.after) }),
    );
  const typical = (key: keyof Apart): number => mean(distances.map((one) => one[key]));
  return {
    ...compared(byQuestion.flat(), random),
    playings: byQuestion.flat().length,
    seeds: Math.max(...byQuestion.map(({ length }) => length)),
    apart: { seeds: typical("seeds"), swap: typical("swap"), changed: typical("changed") },
  };
}

/** Undefined unless both conditions finished on two seeds. */
export async function measuredWhole(
  pairing: Pairing,
  playing: Playing,
  random: Random,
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
  return { ...compared([stratum], random), playings: before.length, seeds: before.length, apart: distancesIn(stratum) };
}
