import { range, ranked } from "../../maths/lists.ts";
import { headsIn, likingIn, type Marks, type Paper, supportIn, withPapers } from "../polls/papers.ts";
import { outside, type Poll } from "../polls/poll.ts";
import type { Recounts } from "../polls/recounts.ts";
import { type Aim, type Tactic, tacticsFor } from "./tactics.ts";

// The search for a few voters who get a result that they prefer by voting otherwise. Finding the fewest is NP-hard
// for most of these rules, so it tries the known tactics, and counts each try again by the poll's own rule.

/** So many of the ballots in the poll's paper `at` are cast otherwise. */
interface Switch {
  at: number;
  heads: number;
  to: Marks;
}

export interface Coalition extends Pick<Aim, "hope" | "foe"> {
  heads: number;
  switches: Switch[];
  winners: number[];
}

const MOST_AIMS = 12;
/** In the last sweep, each size that is tried is this much of the one before. */
const SHRINK = 0.8;

/** Pairs of a loser and a winner, the closest in support first. */
function aimsOf({ election, papers, options, winners }: Poll): Aim[] {
  const support = supportIn(election, papers);
  const standing = ranked(options.keys(), (option) => support[option] as number);
  const pairs = outside(standing, winners).flatMap((hope) => winners.map((foe) => ({ hope, foe })));
  const gap = ({ hope, foe }: (typeof pairs)[number]): number => (support[foe] as number) - (support[hope] as number);
  // In a budget, a loser that is ahead of a winner was passed over for its cost, and more votes seldom help it.
  const distance = (pair: (typeof pairs)[number]): number =>
    election.budget !== undefined && gap(pair) < 0 ? Number.MAX_SAFE_INTEGER : gap(pair);
  return ranked(pairs, (pair) => -distance(pair))
    .slice(0, MOST_AIMS)
    .map(({ hope, foe }) => ({ hope, foe, others: outside(standing, [hope, foe]) }));
}

/** The papers of those who might join, in several orders of who would help most. */
function queuesFor({ election, papers }: Poll, { hope, foe }: Aim): number[][] {
  const liking = likingIn(election);
  const isApproval = election.ballots.kind === "approval";
  // An approval ballot that prefers the hope does all it can already. One that marks both alike may hide a preference.
  const willing = range(papers.length).flatMap((at) => {
    const paper = papers[at] as Paper;
    const [mine, theirs] = [liking(paper, hope), liking(paper, foe)];
    const isWilling = mine > theirs || (isApproval && mine === theirs && paper.options.length > 0);
    return isWilling ? [{ at, mine, theirs, weight: paper.weight }] : [];
  });
  const by = (score: (one: (typeof willing)[number]) => number): number[] =>
    ranked(ranked(willing, score), ({ weight }) => weight).map(({ at }) => at);
  const queues = [
    by(({ mine, theirs }) => (isApproval ? 2 * theirs - mine : theirs - mine)),
    by(({ mine }) => -mine),
    by(({ mine, theirs }) => theirs + mine / 1e6),
    by(({ mine, theirs }) => mine - theirs / 1e6),
  ];
  return [...new Map(queues.map((queue) => [queue.join(), queue])).values()];
}

/** The first so many ballots in the queue that the tactic changes, or all of them. */
function switchesOf(
  { papers }: Poll,
  queue: readonly number[],
  tactic: Tactic,
  most: number,
  isSame: Sameness,
): Switch[] {
  const switches: Switch[] = [];
  let left = most;
  for (const at of queue) {
    if (left === 0) break;
    const paper = papers[at] as Paper;
    const to = tactic(paper);
    if (isSame(paper, to)) continue;
    switches.push({ at, heads: Math.min(left, paper.heads), to });
    left -= Math.min(left, paper.heads);
  }
  return switches;
}

type Sameness = (one: Marks, other: Marks) => boolean;

function samenessIn({ election }: Poll): Sameness {
  const liking = likingIn(election);
  return (one, other) =>
    [one, other].every(({ options }) => options.every((option) => liking(one, option) === liking(other, option)));
}

function switched(papers: readonly Paper[], switches: readonly Switch[]): Paper[] {
  const changes = new Map(switches.map((one) => [one.at, one]));
  const after: Paper[] = [];
  papers.forEach((paper, at) => {
    const change = changes.get(at);
    if (!change) after.push(paper);
    else after.push({ ...paper, heads: paper.heads - change.heads }, { ...paper, ...change.to, heads: change.heads });
  });
  return after;
}

/** The smallest coalition that was found. */
export async function coalitionIn(poll: Poll, recounts: Recounts): Promise<Coalition | null> {
  const [tacticsOf, isSame] = [tacticsFor(poll.election), samenessIn(poll)];
  let best = null as Coalition | null;
  const isOver = (): boolean => recounts.isSpent || best?.heads === 1;

  /** Gives how many took part, and whether they won. */
  async function attempt(aim: Aim, queue: readonly number[], tactic: Tactic, most: number): Promise<[number, boolean]> {
    const switches = switchesOf(poll, queue, tactic, most, isSame);
    const heads = headsIn(switches);
    const winners =
      heads > 0 ? await recounts.winnersOf(withPapers(poll.election, switched(poll.papers, switches))) : null;
    if (!winners?.includes(aim.hope) || winners.includes(aim.foe)) return [heads, false];
    best = { hope: aim.hope, foe: aim.foe, heads, switches, winners };
    return [heads, true];
  }

  /** Tries the most that would beat the best so far, and halves from there. Too many can overshoot, so `sweeps` also tries fewer. */
  async function pursue(aim: Aim, queue: readonly number[], tactic: Tactic, sweeps: boolean): Promise<void> {
    let [high, isWon] = await attempt(aim, queue, tactic, (best?.heads ?? Number.POSITIVE_INFINITY) - 1);
    while (sweeps && !isWon && high > 1 && !isOver())
      [high, isWon] = await attempt(aim, queue, tactic, Math.floor(high * SHRINK));
    for (let low = 0; isWon && high - low > 1 && !isOver(); ) {
      const middle = Math.floor((low + high) / 2);
      if ((await attempt(aim, queue, tactic, middle))[1]) high = middle;
      else low = middle;
    }
  }

  const aims = aimsOf(poll).map((aim) => ({ aim, tactics: tacticsOf(aim), queues: null as number[][] | null }));
  const passes = [
    { tier: 0, sweeps: false },
    { tier: 1, sweeps: false },
    { tier: 0, sweeps: true },
    { tier: 1, sweeps: true },
  ];
  for (const { tier, sweeps } of passes) {
    for (const one of aims) {
      if (isOver()) return best;
      one.queues ??= queuesFor(poll, one.aim);
      for (const tactic of one.tactics[tier] ?? [])
        for (const queue of one.queues) if (!isOver()) await pursue(one.aim, queue, tactic, sweeps);
    }
  }
  return best;
}
