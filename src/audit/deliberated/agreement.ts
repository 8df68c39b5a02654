import { groupBy, range, ranked } from "../../maths/lists.ts";
import { sample, seeded } from "../../maths/random.ts";
import { mean } from "../../maths/statistics.ts";
import { agreementOf, shiftOf } from "../../opinion/agreement.ts";
import { FEWEST } from "../../procedures/ground/agreement.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { count, people, percent } from "../../report/phrases.ts";
import { coursesOf, type Moment, type Stance } from "../../report/proceedings/stances.ts";
import { notChecked } from "../examiner.ts";
import { howOften, sentences } from "../phrases.ts";
import { basisIf, type Hearing, realFirst, SIMULATED } from "./hearing.ts";

/** With fewer, no fall could be told from chance. */
const TELLING = 6;
/** Ratings that are compared. Beyond so many, people are sampled. */
const MOST_RATINGS = 2000;
/** In a large crowd a trifling change is beyond chance too. */
const A_FALL = 0.05;
const SWAPS = 200;

/** Each holder's first and last stance on some matters that were asked at the same two moments. */
function verdictOn(all: readonly Stance[][], seed: number): Verdict[] {
  const [first, last] = [all[0]?.[0], all[0]?.at(-1)] as [Stance, Stance];
  const matters = new Set(all.map(([one]) => one?.matter.id)).size;
  const whole = [...groupBy(all, ([one]) => one?.holder).values()].filter(({ length }) => length === matters);
  if (whole.length < FEWEST) return [];
  const random = seeded("agreement", seed);
  const compared = sample(whole, Math.max(50, Math.floor(MOST_RATINGS / matters)), random);
  const [before, after] = [0, -1].map((at) =>
    compared.map((courses) => courses.map((course) => 2 + 2 * Number(course.at(at)?.value))),
  ) as [number[][], number[][]];
  const shift = shiftOf(before, after, random);
  const swapped = (): number => agreementOf(before.map((own, at) => (random() < 0.5 ? own : (after[at] as number[]))));
  // One rating cannot be shuffled among matters.
  const mixed = matters === 1 ? mean(range(SWAPS).map(swapped)) : undefined;
  const shuffled = { before: mixed ?? shift.before.shuffled, after: mixed ?? shift.after.shuffled };
  const isSimulated = first.basis === "simulated";
  const who = isSimulated ? count(compared.length, "seat") : people(compared.length);
  const evidence = sentences(
    `Among ${who} who answered twice on ${count(matters, "matter")}${compared.length < whole.length ? `, drawn from ${whole.length}` : ""}, two took the same side ${percent(shift.before.value)} of the time before, and ${percent(shift.after.value)} after.`,
    mixed === undefined
      ? `With each one's answers shuffled among the matters it is ${percent(shuffled.before)} and ${percent(shuffled.after)}.`
      : `With each one's two answers swapped by lot it is ${percent(mixed)} both times.`,
    `Chance gives as large a change ${howOften(shift.chance)}.`,
    first.wording !== last.wording && "The text was changed in between.",
    isSimulated && SIMULATED,
  );
  const about = [...new Set([first, last].map(({ moment }) => moment.step || "the start"))].join(" to ");
  const [from, to] = [shift.before.value, shift.after.value];
  if (compared.length < TELLING && to < from)
    return [notChecked("agreement", `It takes ${TELLING} to tell a fall from chance. ${evidence}`, about)];
  return [
    {
      check: "agreement",
      flagged: shift.change === "fell" && from - to >= A_FALL,
      about,
      ...basisIf(isSimulated),
      evidence,
      figures: { before: from, after: to, shuffled, chance: shift.chance, count: Math.round(100 * to), of: 100 },
    },
  ];
}

/** For each set of matters that were asked twice. A ballot on drafts is no such set, as its rivals change. */
export function agreementIn({ stances }: Hearing, seed: number): Verdict[] {
  const scaled = stances.filter(
    ({ value, asked }) => typeof value === "number" && !(asked?.key === "ballot" && asked.step.includes("/round-")),
  );
  const spans = new Map<string, Stance[][]>();
  for (const matter of groupBy(scaled, (one) => one.matter.id).values()) {
    const own = realFirst(matter);
    const moments = ranked(new Set(own.map(({ moment }) => moment)), ({ position }) => -position);
    const ends = [moments[0], moments.at(-1)] as [Moment, Moment];
    const courses = coursesOf(own.filter(({ moment }) => ends.includes(moment))).filter(({ length }) => length === 2);
    if (courses.length === 0) continue;
    const key = `${ends[0].position} ${ends[1].position} ${own[0]?.basis}`;
    spans.set(key, [...(spans.get(key) ?? []), ...courses]);
  }
  return [...spans.values()].flatMap((courses) => verdictOn(courses, seed));
}
