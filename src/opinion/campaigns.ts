import { groupBy, ranked, uniqueBy } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";
import { isFunctionWord } from "./cues.ts";
import { RunIndex, type Runs, tokensIn } from "./runs.ts";
import type { Passage, Written } from "./themes/shape.ts";

// A letter is the runs of words that most of its copies share. Each response is compared with a few others that have
// its runs, and only a letter that three of them bear out is looked for everywhere. So the time is linear.

/** Responses that are copies of one text. */
export interface Campaign {
  /** `c1`, `c2` and so on, the largest first. */
  id: string;
  responses: string[];
  /** Those of them that add or change something. */
  personalised: string[];
  /** The copy that is most like the others. */
  text: Passage;
}

const FEWEST_COPIES = 3;
/** Strangers do write the same few words. A letter has so many in one answer, and so many different ones that tell. */
const LEAST = { words: 10, inOneAnswer: 8, telling: 5 };
/** In words. The shorter a letter, the closer its copies must be. */
const [SHORT, LONG] = [20, 50];
/** Those who are compared with a response: so many for each of its runs, and then the most alike. */
const [WINDOW, NEIGHBOURS] = [8, 12];

interface Response extends Runs {
  id: string;
  answers: Written[];
}

type Letter = ReadonlySet<number>;

/** How a response compares with a letter. */
interface Match {
  response: Response;
  /** For each token, whether it is the letter's. */
  isShared: Uint8Array;
  /** The words of the letter that it has, in all and by answer. */
  words: number;
  byAnswer: number[];
  /** The letter's share of the answers in which it stands. */
  share: number;
}

function matchOf(response: Response, letter: Letter): Match {
  const { runs, ends, weights, starts } = response;
  const isShared = new Uint8Array(weights.length);
  const seen = new Set<number>();
  for (let at = 0; at < runs.length; at++) {
    const run = runs[at] as number;
    // One run alone is a common phrase.
    if (!letter.has(run) || seen.has(run) || !(letter.has(runs[at - 1] ?? -1) || letter.has(runs[at + 1] ?? -1)))
      continue;
    seen.add(run);
    isShared.fill(1, at, ends[at]);
  }
  let around = 0;
  const byAnswer = starts.map((from, answer) => {
    let [shared, all] = [0, 0];
    for (let at = from; at < (starts[answer + 1] ?? weights.length); at++) {
      all += weights[at] as number;
      if (isShared[at]) shared += weights[at] as number;
    }
    if (shared >= Math.min(LEAST.inOneAnswer, all / 2)) around += all;
    return shared;
  });
  const words = sum(byAnswer);
  return { response, isShared, words, byAnswer, share: around && words / around };
}

/** The runs that more than half of the responses have. */
function letterOf(responses: readonly Response[]): Letter {
  const counts = new Map<number, number>();
  for (const { distinct } of responses) for (const run of distinct) counts.set(run, (counts.get(run) ?? 0) + 1);
  return new Set([...counts].flatMap(([run, count]) => (count * 2 > responses.length ? run : [])));
}

/** The copies of a letter among some responses, the most faithful first. None if it is no campaign's. */
function copiesOf(letter: Letter, responses: readonly Response[]): Match[] {
  const all = responses.map((response) => matchOf(response, letter));
  const length = all.reduce((most, { words }) => Math.max(most, words), 0);
  if (length < LEAST.words) return [];
  // A sentence that several quote from the proposal, among their own, is not their letter.
  const close = all.filter(({ words, share }) => words >= 0.75 * length && share >= (length < LONG ? 0.6 : 0.35));
  if (close.length < FEWEST_COPIES) return [];
  const copies = ranked(
    all.filter(({ words, share }) =>
      length < SHORT
        ? words >= 0.75 * length && share >= 0.25
        : words >= (share >= 0.25 || length >= LONG ? 0.6 : 0.9) * length,
    ),
    ({ words, share }) => words * Math.min(share, 1),
  );
  const { response, isShared, byAnswer } = copies[0] as Match;
  const words = response.answers.flatMap(({ text }) => tokensIn(text)).filter((_, at) => isShared[at]);
  const telling = new Set(words.map(([word]) => word.toLowerCase()).filter((word) => !isFunctionWord(word)));
  return telling.size >= LEAST.telling && byAnswer.some((shared) => shared >= LEAST.inOneAnswer) ? copies : [];
}

/** The letter's part of the answer that holds most of it. */
function passageOf({ response, isShared, byAnswer }: Match): Passage {
  const at = byAnswer.indexOf(Math.max(...byAnswer));
  const { text, ...answer } = response.answers[at] as Written;
  const tokens = tokensIn(text).filter((_, token) => isShared[(response.starts[at] as number) + token]);
  const [first, last] = [tokens[0], tokens.at(-1)] as [RegExpExecArray, RegExpExecArray];
  const end = last.index + last[0].length;
  const from = /[\p{L}\p{N}]/u.test(text.slice(0, first.index)) ? first.index : 0;
  return { ...answer, span: [from, end + (/^\p{P}*/u.exec(text.slice(end, end + 5))?.[0].length ?? 0)] };
}

/** Groups of responses that copy one letter, exactly or nearly, under one question or several. Nobody is in two. */
export function campaignsIn(answers: readonly Written[]): Campaign[] {
  const index = new RunIndex();
  const responses = [...groupBy(answers, ({ response }) => response)].map(([id, all]): Response => {
    // "I agree" under each of ten questions is no letter, and a letter under each of them is only one.
    const own = uniqueBy(all, ({ text }) => text.toLowerCase()).filter(
      ({ text }) => tokensIn(text.slice(0, 200)).length > 3,
    );
    return { id, answers: own, ...index.add(own.map(({ text }) => text)) };
  });
  const free = new Set(responses);
  const freeAmong = (counts: Map<number, number>, least: number): [Response, number][] =>
    [...counts].flatMap(([at, count]) => {
      const response = responses[at] as Response;
      return count >= least && free.has(response) ? [[response, count]] : [];
    });
  const everywhere = (letter: Letter): Match[] =>
    copiesOf(
      letter,
      freeAmong(index.holdersOf(letter), letter.size / 4).map(([response]) => response),
    );

  const found: { copies: Match[]; letter: Letter }[] = [];
  // The purest copy of the largest campaign comes first.
  for (const seed of ranked(responses, (response) => index.commonness(response))) {
    if (!free.has(seed)) continue;
    const near = ranked(freeAmong(index.near(seed, WINDOW), 5), ([, count]) => count).slice(0, NEIGHBOURS);
    const least = (near[FEWEST_COPIES - 2]?.[1] ?? Number.POSITIVE_INFINITY) / 2;
    const group = [seed, ...near.flatMap(([response, count]) => (count >= least ? response : []))];
    if (group.length < FEWEST_COPIES) continue;
    const guess = letterOf(group);
    const first = copiesOf(guess, group).length > 0 ? everywhere(guess) : [];
    if (first.length === 0) continue;
    const letter = letterOf(first.map(({ response }) => response));
    const isSettled = letter.size === guess.size && [...letter].every((run) => guess.has(run));
    const second = isSettled ? [] : everywhere(letter);
    const best = second.length >= first.length ? { copies: second, letter } : { copies: first, letter: guess };
    for (const { response } of best.copies) free.delete(response);
    found.push(best);
  }
  return ranked(found, ({ copies }) => copies.length).map(({ copies, letter }, at) => {
    const members = copies.map(({ response }) => response).sort((a, b) => a.position - b.position);
    const isExact = ({ distinct }: Response): boolean =>
      distinct.length === letter.size && distinct.every((run) => letter.has(run));
    return {
      id: `c${at + 1}`,
      responses: members.map(({ id }) => id),
      personalised: members.flatMap((member) => (isExact(member) ? [] : member.id)),
      text: passageOf(copies[0] as Match),
    };
  });
}
