import type { BallotKind, Election } from "../../choice/election.ts";
import { ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";

// Ballots in a shape that is easy to change and count again.

export interface Marks {
  options: readonly number[];
  marks: readonly number[];
}

/** So many ballots that say the same, each of this weight, in the election's units. */
export interface Paper extends Marks {
  heads: number;
  weight: number;
}

export const headsIn = (papers: readonly Pick<Paper, "heads">[]): number => sum(papers.map(({ heads }) => heads));
export const weightIn = (papers: readonly Paper[]): number => sum(papers.map(({ heads, weight }) => heads * weight));

/** Whether no ballot names more than one option, so that none gives a second choice. */
export const isPickOne = ({ ballots: { kind, starts } }: Election): boolean =>
  (kind === "approval" || kind === "ranking") && starts.every((start, at) => start - (starts[at - 1] ?? 0) <= 1);

/** Where no voter is named and every weight is whole, each is a number of voters, as it is in PrefLib's files. */
function headsOn({ ballots: { voters, weights, weightUnit } }: Election, ballot: number): number {
  return voters === null && weightUnit === 1 ? (weights[ballot] as number) : 1;
}

export function papersOf(election: Election): Paper[] {
  const { starts, options, marks, weights } = election.ballots;
  const papers = new Map<string, Paper>();
  for (let ballot = 0; ballot < weights.length; ballot++) {
    const heads = headsOn(election, ballot);
    const paper = {
      options: [] as number[],
      marks: [] as number[],
      heads,
      weight: (weights[ballot] as number) / heads,
    };
    for (let at = starts[ballot] as number; at < (starts[ballot + 1] as number); at++) {
      paper.options.push(options[at] as number);
      paper.marks.push(marks[at] as number);
    }
    const key = `${paper.weight} ${paper.options} ${paper.marks}`;
    const same = papers.get(key);
    if (same) same.heads += heads;
    else papers.set(key, paper);
  }
  return [...papers.values()];
}

/** The same election with these ballots. */
export function withPapers(election: Election, all: readonly Paper[], kind?: BallotKind): Election {
  const papers = all.filter(({ heads }) => heads > 0);
  const starts = new Int32Array(papers.length + 1);
  for (const [at, paper] of papers.entries()) starts[at + 1] = (starts[at] as number) + paper.options.length;
  const size = starts[papers.length] as number;
  const [options, marks, weights] = [new Uint16Array(size), new Float64Array(size), new Float64Array(papers.length)];
  for (let ballot = 0, to = 0; ballot < papers.length; ballot++) {
    const paper = papers[ballot] as Paper;
    weights[ballot] = paper.heads * paper.weight;
    for (let at = 0; at < paper.options.length; at++) {
      options[to] = paper.options[at] as number;
      marks[to++] = paper.marks[at] as number;
    }
  }
  const { ballots } = election;
  return {
    ...election,
    ballots: { ...ballots, kind: kind ?? ballots.kind, starts, options, marks, weights, voters: null },
  };
}

/** What an option that a ballot leaves out is worth, beside its marks. */
export function blankOf({ scale, ballots: { kind, marks, markUnit } }: Election): number {
  if (kind !== "score") return 0;
  if (scale) return Math.round(scale.low * markUnit);
  let lowest = 0;
  for (const mark of marks) lowest = Math.min(lowest, mark);
  return lowest;
}

/** How much a ballot likes an option. For a ranking only the order means anything, and 0 is unranked. */
export function likingIn(election: Election): (paper: Marks, option: number) => number {
  const [blank, isRanking] = [blankOf(election), election.ballots.kind === "ranking"];
  return ({ options, marks }, option) => {
    const at = options.indexOf(option);
    if (at < 0) return 0;
    return isRanking ? 1 / (1 + (marks[at] as number)) : (marks[at] as number) - blank;
  };
}

/** Each option's liking, summed over the voters. */
export function supportIn(election: Election, papers: readonly Paper[]): number[] {
  const liking = likingIn(election);
  const support = election.options.map(() => 0);
  for (const paper of papers)
    for (const option of paper.options)
      (support[option] as number) += paper.heads * paper.weight * liking(paper, option);
  return support;
}

/** The order that each ballot's marks imply. */
export function asRankings(election: Election, papers: readonly Paper[]): Election {
  if (election.ballots.kind === "ranking") return withPapers(election, papers);
  const liking = likingIn(election);
  const all = [...election.options.keys()];
  const rankings = papers.map((paper) => {
    const likes = (option: number): number => liking(paper, option);
    // What is left out comes last on a ranking, so a vote against needs the whole order.
    const isAgainst = paper.options.some((option) => likes(option) < 0);
    const options = ranked(isAgainst ? all : paper.options.filter(likes), likes);
    const values = options.map(likes);
    return { ...paper, options, marks: values.map((value) => values.indexOf(value)) };
  });
  return withPapers(election, rankings, "ranking");
}

/** The election among some of its options, which keep their order. */
export function among(election: Election, papers: readonly Paper[], kept: readonly number[]): Election {
  const places = new Int32Array(election.options.length).fill(-1);
  for (const [place, option] of kept.entries()) places[option] = place;
  const cut = papers.map(({ options, marks, heads, weight }) => {
    const paper = { options: [] as number[], marks: [] as number[], heads, weight };
    for (const [at, option] of options.entries()) {
      if ((places[option] as number) < 0) continue;
      paper.options.push(places[option] as number);
      paper.marks.push(marks[at] as number);
    }
    return paper;
  });
  return withPapers({ ...election, options: kept.flatMap((option) => election.options[option] ?? []) }, cut);
}
