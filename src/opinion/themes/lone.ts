import { range, ranked } from "../../maths/lists.ts";
import { type Random, shuffled } from "../../maths/random.ts";
import { mean } from "../../maths/statistics.ts";
import { spanAround } from "./codes.ts";
import { type Gravity, gravityIn } from "./gravity.ts";
import { breathe, type Pool, type Sentences, stemOf, type Use } from "./pool.ts";
import { type Code, isCoded, type OneOff, type Span } from "./shape.ts";
import { centreOf, Space } from "./space.ts";
import type { Voices } from "./voices.ts";

/** From these gravities a point is worth a look, is marked as pressing, and is listed though a few others make it. */
const GRAVITY = { faint: 0.1, grave: 0.42, stark: 0.65 };
/** Below this echo nobody else has made a point. */
const ALONE = 0.36;
/** From this cosine two remarks make the same point. */
const SAME = 0.7;
/** From this chance a theme has taken a sentence in. */
const SURE = 0.85;
/** An answer of up to so many characters that has no theme is given whole. */
const SHORT = 300;
const LEANS = /\b(?:it|there(?! (?:is|are|was|were|will|should))|they|them|this|that one|he|she)\b/i;
/** So many remarks are compared with all the others. */
const FINALISTS = 600;
const FIRST_HEAT = 128;
const NEIGHBOURS = 3;
/** A sentence in an answer that has themes is listed only if it has so many words that carry meaning. */
const FULL = 4;
/** The most points of one kind. */
const MOST_LISTED = 150;

interface Candidate extends Gravity {
  remark: number;
  uses: Use[];
  voices: ReadonlySet<string>;
  /** From 0 to 1: whether it has words that nobody else uses. */
  rarity: number;
  /** A theme is sure to have it. */
  isThemed: boolean;
  /** A model pointed it out. */
  isNoted: boolean;
  /** Its cosines with the nearest that others wrote, highest first. */
  nearest: number[];
}

/** A risk that a few people report, too few for a theme, has nothing but this list to speak for it. */
const isUrgent = ({ gravity, isThemed }: Candidate): boolean => gravity >= (isThemed ? 1 : GRAVITY.stark);

const echoOf = (one: Candidate): number => Math.min(isUrgent(one) ? 0.5 : 1, mean(one.nearest));

/** Above 0, a remark is more likely than not a risk that stands alone. */
const pressureOf = (one: Candidate): number =>
  one.gravity + 0.28 * one.rarity + 0.4 * Number(one.isNoted) - 1.4 * echoOf(one);

const isPressing = (one: Candidate): boolean => one.gravity >= GRAVITY.grave && pressureOf(one) >= 0.05;

async function candidatesIn(
  pool: Pool,
  voices: Voices,
  codes: readonly Code[],
  noted: ReadonlyMap<number, string | null>,
): Promise<Candidate[]> {
  const { sentences } = pool;
  const said = [...voices.said()].filter(([remark]) => sentences.hasSubstance(remark));
  const sure = codes.filter(({ chance }) => chance >= SURE).flatMap((code) => sentences.within(code));
  const themed = new Set(sure.map((use) => voices.remarkFor(use)));
  // Among thousands, a few people may well report one thing.
  const few = Math.max(NEIGHBOURS, said.length / 2000);
  // Among a few answers most words are rare.
  const telling = Math.min(1, 0.4 + said.length / 1000);
  const gravityOf = await gravityIn(pool);
  return said.map(([remark, uses]) => {
    const rare = (sentences.words[remark] ?? []).filter((word) => sentences.having(stemOf(word)).length < few);
    const concern = noted.get(remark);
    return {
      ...(concern ? { concern, gravity: 1.2 } : gravityOf(remark)),
      remark,
      uses,
      voices: new Set(uses.map((use) => voices.of(use))),
      rarity: uses.some((use) => voices.isCampaigns(use)) ? 0 : telling * Math.min(1, rare.length / 3),
      isThemed: themed.has(remark),
      isNoted: noted.has(remark),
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
  let field = all.filter((one) => one.voices.size < NEIGHBOURS || isUrgent(one));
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

/** A point with the sentence before it, if it leans on that for what or where. */
function spanOf(sentences: Sentences, voices: Voices, use: Use, isAllThereIs: boolean): Span {
  const all = (sentences.uses[use.answer] ?? []).filter((one) => one === use || !voices.isCampaigns(one));
  const { text } = sentences.answerOf(use);
  const isWhole = all.length === sentences.uses[use.answer]?.length;
  if (isAllThereIs && isWhole && text.length <= SHORT)
    return [all[0]?.span[0] ?? 0, all.at(-1)?.span[1] ?? text.length];
  const before = all[all.indexOf(use) - 1];
  const isNext =
    before && /^ *$/.test(text.slice(before.span[1], use.span[0])) && use.span[1] - before.span[0] <= SHORT;
  const opening = sentences.textOf(use.remark).split(" ").slice(0, 5).join(" ");
  return isNext && LEANS.test(opening) ? [before.span[0], use.span[1]] : spanAround(sentences, use);
}

/**
 * The points that hardly anyone else made, the most pressing first, and how many more were pressing than could be listed.
 * `noted` has the remarks that a model pointed out, with their concern if it named one.
 */
export async function oneOffsIn(
  pool: Pool,
  voices: Voices,
  codes: readonly Code[],
  { noted = new Map(), random }: { noted?: ReadonlyMap<number, string | null>; random: Random },
): Promise<{ oneOffs: OneOff[]; unlisted: number }> {
  const { sentences, vectors, background } = pool;
  const space = new Space(vectors, centreOf(vectors, background));
  const lone = await loneliestOf(await candidatesIn(pool, voices, codes, noted), space, random);
  const themed = new Set(codes.filter(isCoded).map((code) => sentences.placeOf(code)));
  const bareUseOf = ({ uses }: Candidate): Use | undefined => uses.find(({ answer }) => !themed.has(answer));
  const isStrange = (one: Candidate): boolean => one.rarity > 0 && !one.isThemed && echoOf(one) < ALONE;
  const isFull = ({ remark }: Candidate): boolean => (sentences.words[remark]?.length ?? 0) >= FULL;
  const room = Math.ceil(2 + Math.sqrt(sentences.answers.length) / 2);

  const listed = new Map<Candidate, Pick<Use, "answer" | "span">>();
  /** Gives how many there was no room for. */
  const list = (some: readonly Candidate[], most: number): number => {
    let count = 0;
    for (const one of some) {
      const use = bareUseOf(one) ?? (one.uses[0] as Use);
      const [from, to] = spanOf(sentences, voices, use, !themed.has(use.answer));
      const touched = [...listed.values()].find(
        ({ answer, span }) => answer === use.answer && from < span[1] && span[0] < to,
      );
      if (touched) touched.span = [Math.min(from, touched.span[0]), Math.max(to, touched.span[1])];
      else if ([...listed.keys()].every(({ remark }) => space.between(one.remark, remark) < SAME) && ++count <= most)
        listed.set(one, { answer: use.answer, span: [from, to] });
    }
    return Math.max(0, count - most);
  };
  list(lone.filter(isPressing), Math.min(MOST_LISTED, 2 * room + 4));
  list(
    lone.filter(({ isNoted }) => isNoted),
    MOST_LISTED,
  );
  list(
    lone.filter((one) => isStrange(one) && bareUseOf(one)),
    room + 2,
  );
  const isWorrying = (one: Candidate): boolean =>
    one.gravity >= GRAVITY.faint && one.rarity > 0 && pressureOf(one) >= -0.1;
  list(lone.filter(isWorrying), Math.min(MOST_LISTED, Math.ceil(sentences.remarks.length / 50)));
  list(
    lone.filter((one) => isStrange(one) && isFull(one)),
    Math.ceil(room / 2),
  );

  const oneOffs = Array.from(
    listed,
    ([one, place], at): OneOff => ({
      id: `o${at + 1}`,
      ...sentences.passageOf(place),
      concern: isPressing(one) ? one.concern : null,
    }),
  );
  return { oneOffs, unlisted: list(lone.filter(isPressing), 0) };
}
