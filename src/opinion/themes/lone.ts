import { groupBy, range, ranked } from "../../maths/lists.ts";
import { type Random, shuffled } from "../../maths/random.ts";
import { mean } from "../../maths/statistics.ts";
import { wordsIn } from "../cues.ts";
import { overlaps, type Span } from "../spans.ts";
import { spanAround } from "./codes.ts";
import { type Gravity, gravityIn } from "./gravity.ts";
import type { Leave } from "./naming.ts";
import { breathe, type Pool, type Sentences, stemOf, type Use } from "./pool.ts";
import { type Code, isCoded, type OneOff } from "./shape.ts";
import type { Space } from "./space.ts";
import type { Voices } from "./voices.ts";

/** From these gravities a point is worth a look, is marked as pressing, and is listed though a few others make it. */
const GRAVITY = { faint: 0.1, grave: 0.42, stark: 0.65 };
/** Below this echo nobody else has made a point. */
const ALONE = 0.36;
/** From this cosine two remarks make the same point. */
const SAME = 0.7;
/** A copy's change to a campaign's sentence is a point of its own if it adds this much gravity. */
const GRAVER = 0.1;
/** Names and numbers, which tell one place from another. */
const NAMES = /(?<=\s)\p{Lu}\p{L}+|\p{L}*\d+\p{L}*/gu;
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

/** Among thousands, a few people may well report one thing. */
function rareIn(sentences: Sentences, remark: number): string[] {
  const few = Math.max(NEIGHBOURS, sentences.remarks.length / 2000);
  return (sentences.words[remark] ?? []).filter((word) => sentences.having(stemOf(word)).length < few);
}

/** Whether a remark has a rare word, a name or a number that another lacks. */
function addsTo(sentences: Sentences, remark: number, other: number): boolean {
  const theirs = new Set(wordsIn(sentences.textOf(other)).map(stemOf));
  const names = (sentences.textOf(remark).match(NAMES) ?? []).flatMap(wordsIn);
  return [...rareIn(sentences, remark), ...names].some((word) => !theirs.has(stemOf(word)));
}

async function candidatesIn(
  pool: Pool,
  voices: Voices,
  codes: readonly Code[],
  noted: ReadonlyMap<number, string | null>,
): Promise<Candidate[]> {
  const { sentences } = pool;
  const wordings = groupBy(sentences.uses.flat(), (use) => voices.wordingOf(use));
  const said = [...wordings].filter(([remark]) => sentences.hasSubstance(remark));
  const sure = codes.filter(({ chance }) => chance >= SURE).flatMap((code) => sentences.within(code));
  const themed = new Set(sure.map((use) => voices.wordingOf(use)));
  // Among a few answers most words are rare.
  const telling = Math.min(1, 0.4 + said.length / 1000);
  const gravityOf = await gravityIn(pool);
  return said.flatMap(([remark, uses]): Candidate | [] => {
    const [concern, own] = [noted.get(remark), gravityOf(remark)];
    const isVerbatim = uses.some((use) => voices.isVerbatim(use));
    const models = isVerbatim ? [] : uses.map((use) => voices.remarkFor(use));
    const isSlight = (model: number): boolean => model !== remark && own.gravity < gravityOf(model).gravity + GRAVER;
    // Otherwise a letter that warns of danger would fill the list with its own misspellings.
    if (!noted.has(remark) && models.length > 0 && models.every(isSlight)) return [];
    return {
      ...(concern ? { concern, gravity: 1.2 } : own),
      remark,
      uses,
      voices: new Set(uses.map((use) => voices.of(use))),
      rarity: isVerbatim ? 0 : telling * Math.min(1, rareIn(sentences, remark).length / 3),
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
    const most = Math.max(FINALISTS, Math.ceil(field.length / 4));
    if (to < others.length) field = ranked(field, pressureOf).filter(({ isNoted }, at) => at < most || isNoted);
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
  { noted, leave, random }: { noted: ReadonlyMap<number, string | null>; leave: Leave; random: Random },
): Promise<{ oneOffs: OneOff[]; unlisted: number }> {
  const { sentences, apart: space } = pool;
  const lone = await loneliestOf(await candidatesIn(pool, voices, codes, noted), space, random);
  const themed = new Set(codes.filter(isCoded).map((code) => sentences.placeOf(code)));
  const isBare = ({ answer }: Use): boolean => !themed.has(answer);
  const isFree = (use: Use): boolean => leave(use) === "freely";
  /** Two risks may be told alike and be in two places, and one that may be quoted is worth more than one that may not. */
  const repeats = (one: Candidate, other: Candidate): boolean =>
    space.between(one.remark, other.remark) >= SAME &&
    (other.uses.some(isFree) || !one.uses.some(isFree)) &&
    !((isPressing(one) || one.isNoted) && addsTo(sentences, one.remark, other.remark));
  const isStrange = (one: Candidate): boolean => one.rarity > 0 && !one.isThemed && echoOf(one) < ALONE;
  const isFull = ({ remark }: Candidate): boolean => (sentences.words[remark]?.length ?? 0) >= FULL;
  const room = Math.ceil(2 + Math.sqrt(sentences.answers.length) / 2);

  const listed = new Map<Candidate, Pick<Use, "answer" | "span">>();
  /** Gives how many there was no room for. */
  const list = (some: readonly Candidate[], most: number): number => {
    let count = 0;
    for (const one of some) {
      const use = ranked(one.uses, (own) => 2 * Number(isFree(own)) + Number(isBare(own)))[0] as Use;
      const [from, to] = spanOf(sentences, voices, use, isBare(use));
      const touched = [...listed.values()].find(
        ({ answer, span }) => answer === use.answer && overlaps(span, [from, to]),
      );
      if (touched) touched.span = [Math.min(from, touched.span[0]), Math.max(to, touched.span[1])];
      else if (![...listed.keys()].some((other) => repeats(one, other)) && ++count <= most)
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
    lone.filter((one) => isStrange(one) && one.uses.some(isBare)),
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
