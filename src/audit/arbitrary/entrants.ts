import type { Election, Option } from "../../choice/election.ts";
import { range, ranked } from "../../maths/lists.ts";
import { among, isPickOne, likingIn, type Marks, type Paper, supportIn, withPapers } from "../polls/papers.ts";
import { changeIn, outside, type Poll } from "../polls/poll.ts";
import type { Recounts } from "../polls/recounts.ts";

// What one more option on the ballot does: a loser that was there, or a near copy that might have been.

/** Of the voters who mark an option, the shares that are supposed to prefer its copy. */
const SHARES = [0, 0.05, 0.1, 0.25, 0.5];

export interface Entry {
  /** The loser that is taken off the ballot, or the option that is copied. */
  option: number;
  winners: number[];
}

export interface Copy extends Entry {
  share: number;
}

/** Of several changes the largest, and of those the first. */
const gravest = <T extends Entry>(poll: Poll, entries: readonly T[]): T | undefined =>
  ranked(entries, ({ winners }) => changeIn(poll, winners))[0];

function bySupport({ election, papers, options }: Poll): number[] {
  const support = supportIn(election, papers);
  return ranked(options.keys(), (option) => support[option] as number);
}

/** A loser whose presence changed who won. Only rankings say where its votes would have gone. */
export async function spoilerIn(poll: Poll, recounts: Recounts): Promise<{ tried: number; spoiler?: Entry }> {
  const losers = outside(bySupport(poll), poll.winners).slice(0, recounts.allowed / 2);
  if (poll.election.ballots.kind !== "ranking" || poll.options.length < 3) return { tried: 0 };
  const entries: Entry[] = [];
  for (const option of losers) {
    const kept = range(poll.options.length).filter((other) => other !== option);
    const draw = poll.draw.filter((other) => other !== option).map((other) => other - Number(other > option));
    const found = await recounts.winnersOf(among(poll.election, poll.papers, kept), draw);
    const winners = found?.map((place) => kept[place] as number);
    if (winners && changeIn(poll, winners) > 0) entries.push({ option, winners });
  }
  return { tried: losers.length, spoiler: gravest(poll, entries) };
}

/** Where voters mark each option by itself, a copy takes nothing from its original. */
export const isSplittable = ({ election }: Poll): boolean =>
  isPickOne(election) || !["approval", "score"].includes(election.ballots.kind);

/** A ranking puts the copy next to the original. A ballot that shares out a stock gives one of them all it gave. */
function withCopy(
  { options, marks }: Marks,
  at: number,
  copy: number,
  isPreferred: boolean,
  isRanking: boolean,
): Marks {
  if (!isRanking) return { options: isPreferred ? options.with(at, copy) : options, marks };
  const [original, place] = [options[at] as number, marks[at] as number];
  const end = marks.lastIndexOf(place) + 1;
  const placed = isPreferred ? options.with(at, copy) : options;
  return {
    options: placed.toSpliced(end, 0, isPreferred ? original : copy),
    marks: marks.map((mark) => mark + Number(mark > place)).toSpliced(end, 0, place + 1),
  };
}

/** The voters who prefer the copy are spread evenly from the original's keenest to its coolest. */
function copied({ election, papers }: Pick<Poll, "election" | "papers">, option: number, share: number): Election {
  const [liking, copy, isRanking] = [likingIn(election), election.options.length, election.ballots.kind === "ranking"];
  let owed = 0;
  const changed = ranked(papers, (paper) => liking(paper, option)).flatMap((paper): Paper[] => {
    if (liking(paper, option) <= 0) return [paper];
    owed += share * paper.heads * paper.weight;
    const moved = Math.min(paper.heads, Math.floor(owed / paper.weight + 1e-9));
    owed -= moved * paper.weight;
    return [paper.heads - moved, moved].flatMap((heads, isPreferred) =>
      heads > 0
        ? { ...paper, ...withCopy(paper, paper.options.indexOf(option), copy, isPreferred === 1, isRanking), heads }
        : [],
    );
  });
  let id = "copy";
  while (election.options.some((one) => one.id === id)) id += "'";
  return withPapers(
    { ...election, options: [...election.options, { ...(election.options[option] as Option), id }] },
    changed,
  );
}

/** The copy that needs least support to bring in an option that had lost. A win for a copy counts as its original's. */
export async function copyIn(poll: Poll, recounts: Recounts): Promise<Copy | undefined> {
  const standing = bySupport(poll);
  const copy = poll.options.length;
  const losers = poll.election.ballots.kind === "ranking" ? outside(standing, poll.winners) : [];
  const weakest = standing.filter((option) => poll.winners.includes(option)).reverse();
  const each = Math.max(1, Math.floor((recounts.allowed - recounts.made) / SHARES.length / 2));
  const originals = [...weakest.slice(0, each), ...losers.slice(0, each)];
  for (const share of SHARES) {
    const copies: Copy[] = [];
    for (const option of originals) {
      const draw = poll.draw.flatMap((other) => (other === option ? [option, copy] : other));
      const found = recounts.isSpent ? null : await recounts.winnersOf(copied(poll, option, share), draw);
      const winners = [...new Set(found?.map((winner) => (winner === copy ? option : winner)))];
      if (changeIn(poll, winners) > 0) copies.push({ option, winners, share });
    }
    if (copies.length > 0) return gravest(poll, copies);
  }
  return undefined;
}
