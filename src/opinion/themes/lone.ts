import { groupBy, range, ranked } from "../../maths/lists.ts";
import { type Random, shuffled } from "../../maths/random.ts";
import { mean, ramp } from "../../maths/statistics.ts";
import { spanAround } from "./codes.ts";
import { CONCERNS, type Concern } from "./examples.ts";
import { breathe, type Pool, type Use } from "./pool.ts";
import { type Code, isCoded, type OneOff } from "./shape.ts";
import { Space } from "./space.ts";
import type { Voices } from "./voices.ts";

export const TUNE = { concern: 0.3, rare: 0.1, grave: 0.35, common: 0.7, strange: 0.33 };

/** So many remarks are compared with all the others. */
const FINALISTS = 400;
const FIRST_HEAT = 128;
const NEIGHBOURS = 3;
/** A sentence in an answer that has themes is listed only if it has so many words that carry meaning. */
const FULL = 4;
/** The most answers listed for having no theme. */
const MOST_UNTHEMED = 150;

interface Candidate {
  remark: number;
  uses: Use[];
  voices: ReadonlySet<string>;
  concern: Concern;
  /** From 0 to 1. */
  gravity: number;
  /** From 0 to 1: whether it has words that nobody else uses. */
  rarity: number;
  /** Its cosines with the nearest that others wrote, highest first. */
  nearest: number[];
}

const echoOf = ({ nearest }: Candidate): number => mean(nearest);
const pressureOf = (one: Candidate): number => TUNE.concern * one.gravity + TUNE.rare * one.rarity - echoOf(one);
const stemOf = (word: string): string => word.slice(0, 6).replace(/s$/, "");

async function candidatesIn(
  { sentences, embed }: Pool,
  voices: Voices,
  space: Space,
  noted: ReadonlyMap<number, string | null>,
): Promise<Candidate[]> {
  const said = [...voices.said()].filter(([remark]) => sentences.hasSubstance(remark));
  const users = new Map<string, Set<string>>();
  for (const [remark, uses] of said) {
    for (const stem of (sentences.words[remark] ?? []).map(stemOf)) {
      const known = users.get(stem) ?? new Set();
      for (const use of uses) if (known.size <= NEIGHBOURS) known.add(voices.of(use));
      users.set(stem, known);
    }
  }
  const likes = await Promise.all(
    CONCERNS.map(async ({ examples }) =>
      (await embed(examples)).map((vector) => space.toward(space.directionOf(vector))),
    ),
  );
  return said.map(([remark, uses]) => {
    const gravities = CONCERNS.map(({ name, words, weight }, at) => {
      const likeness = ramp(Math.max(...(likes[at] ?? []).map((like) => like(remark))), 0.15, 0.5);
      const own = 0.65 * likeness + 0.35 * Number(words.test(sentences.textOf(remark)));
      return weight * (noted.get(remark) === name ? 1.2 : own);
    });
    const gravity = Math.max(...gravities);
    const rare = (sentences.words[remark] ?? []).filter((word) => (users.get(stemOf(word))?.size ?? 0) < NEIGHBOURS);
    return {
      remark,
      uses,
      voices: new Set(uses.map((use) => voices.of(use))),
      concern: CONCERNS[gravities.indexOf(gravity)] as Concern,
      gravity,
      rarity: noted.has(remark) ? 2 : Math.min(1, rare.length / 3),
      nearest: range(NEIGHBOURS).map(() => 0),
    };
  });
}

/**
 * Finds the neighbours of those that may have few. Each heat compares the field with more of the remarks, and keeps
 * those that still look most alone, so the work is nearly linear.
 */
async function loneliestOf(all: readonly Candidate[], space: Space, random: Random): Promise<Candidate[]> {
  const others = shuffled(all, random);
  let field = all.filter(({ voices }) => voices.size < NEIGHBOURS);
  for (let [from, to] = [0, FIRST_HEAT]; from < others.length; [from, to] = [to, 4 * to]) {
    const heat = others.slice(from, to);
    for (const [count, one] of field.entries()) {
      const [voice] = one.voices;
      const { nearest } = one;
      for (const other of heat) {
        const cosine = space.between(one.remark, other.remark);
        if (cosine <= (nearest[NEIGHBOURS - 1] as number) || other === one) continue;
        if (other.voices.size === 1 && other.voices.has(voice as string)) continue;
        nearest.push(...range(Math.min(other.voices.size, NEIGHBOURS)).map(() => cosine));
        nearest.sort((a, b) => b - a).length = NEIGHBOURS;
      }
      if ((count * heat.length) % 500_000 < heat.length) await breathe();
    }
    if (to < others.length)
      field = ranked(field, pressureOf).slice(0, Math.max(FINALISTS, Math.ceil(field.length / 4)));
  }
  return ranked(field, pressureOf);
}

/**
 * The points that hardly anyone else made, the most pressing first, and how many answers with substance have neither
 * one of them nor a theme. `noted` has the remarks that a model pointed out, with their concern if it named one.
 */
export async function oneOffsIn(
  pool: Pool,
  voices: Voices,
  codes: readonly Code[],
  { noted = new Map(), random }: { noted?: ReadonlyMap<number, string | null>; random: Random },
): Promise<{ oneOffs: OneOff[]; unlisted: number }> {
  const { sentences, vectors, background } = pool;
  const space = new Space(vectors, background);
  const all = await candidatesIn(pool, voices, space, noted);
  const lone = await loneliestOf(all, space, random);
  const coded = codes.filter(isCoded);
  const themed = new Set(coded.map((code) => sentences.placeOf(code)));
  const quoted = new Set(coded.flatMap((code) => sentences.within(code)).map((use) => voices.remarkFor(use)));
  const room = Math.ceil(4 + Math.sqrt(sentences.answers.length));

  const isGrave = (one: Candidate): boolean => one.gravity >= TUNE.grave;
  const isFull = ({ remark }: Candidate): boolean => (sentences.words[remark]?.length ?? 0) >= FULL;
  const grave = lone.filter((one) => isGrave(one) && echoOf(one) < TUNE.common).slice(0, room);
  const strange = lone
    .filter((one) => !grave.includes(one) && !quoted.has(one.remark))
    .filter((one) => noted.has(one.remark) || (isFull(one) && one.rarity > 0 && echoOf(one) < TUNE.strange))
    .slice(0, Math.ceil(room / 2));

  const listed = new Map([...grave, ...strange].map((one) => [one, one.uses[0] as Use]));
  const heard = new Set([...listed.keys()].flatMap(({ uses }) => uses.map(({ answer }) => answer)));
  const finalists = new Set(lone);
  const unthemed = groupBy(
    all.flatMap((one) =>
      one.uses.filter(({ answer }) => !themed.has(answer) && !heard.has(answer)).map((use) => ({ one, use })),
    ),
    ({ use }) => use.answer,
  );
  const worth = ({ one }: { one: Candidate }): number =>
    pressureOf(one) + Number(finalists.has(one)) + Number(isFull(one));
  const bests = Array.from(unthemed.values(), (own) => ranked(own, worth)[0] as (typeof own)[number]);
  const same = [...groupBy(ranked(bests, worth), ({ one }) => one)];
  for (const [one, [first]] of same.slice(0, MOST_UNTHEMED)) if (first) listed.set(one, first.use);

  const oneOffs = ranked(
    listed,
    ([one]) => pressureOf(one) + 4 * Number(grave.includes(one)) + Number(finalists.has(one)),
  ).map(
    ([one, use], at): OneOff => ({
      id: `o${at + 1}`,
      ...sentences.passageOf({ ...use, span: spanAround(sentences, use) }),
      concern: isGrave(one) ? one.concern.name : null,
    }),
  );
  return { oneOffs, unlisted: same.slice(MOST_UNTHEMED).flatMap(([, answers]) => answers).length };
}
