import { range, ranked } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { cellOf, tallyOf } from "../../opinion/map/counts.ts";
import { heightOf, lengthOf, type Rows } from "../../opinion/map/rows.ts";
import { FEWEST_VOTES, likenessOf, NOISE, PEERS, trialOf, unevennessOf, votesOn } from "./copying.ts";
import { suspectsAmong } from "./suspects.ts";

// Honest allies agree where their whole camp does, and split elsewhere. Copies also share their original's quirks. So
// a group is tested against the people most like it: are its votes better told as noisy copies of one list, or as
// those of members of that camp? The map's small groups (`opinion/map/blocs.ts`) are honest minorities, which
// this must pass over.

export const FEWEST_CLONES = 5;
/** With fewer, there are no honest people to compare a bloc with. */
export const FEWEST_JUDGED = 3 * FEWEST_CLONES;
/** In nats, after paying for the list and for the choice of members. */
const EVIDENCE = 10;
/** Among thousands, a handful will share a habit, and their own votes flatter their list. They must be all but exact. */
const HANDFUL = { fewerThan: 10, noise: 0.03 };
const UNEVEN = 1.8;
/** People who give one answer to everything are alike out of habit. */
const FEWEST_OTHER_ANSWERS = 2;
const ROUNDS = 5;
const MOST_TRIES = 80;

export interface Clones {
  members: number[];
  /** Their common vote on each statement, or 2 where they have none. */
  list: Int8Array;
  /** The share of their votes on the list that follow it, and the same for the nearest outsiders. */
  likeness: number;
  peersLikeness: number;
  /** The statements on which most of the nearest outsiders vote otherwise. */
  quirks: number[];
  listed: number;
  unevenness: number;
  evidence: number;
}

/** Alternates between the list that the members follow and the members who follow the list. */
function grown(rows: Rows, people: readonly number[], first: readonly number[]): Clones | null {
  let [members, trial] = [first, trialOf(rows, people, first, true)];
  for (let round = 0; round < ROUNDS && trial.joining.length >= FEWEST_CLONES; round++) {
    const next = trial.joining.map(({ person }) => person);
    if (round > 0 && next.join() === members.join()) break;
    [members, trial] = [next, trialOf(rows, people, next, false)];
  }
  const { list, listed, peers, likeness, outsiders, joining, prices } = trial;
  if (joining.length < FEWEST_CLONES) return null;
  return {
    members: joining.map(({ person }) => person),
    list,
    likeness,
    peersLikeness: likenessOf(outsiders.filter(({ shared }) => shared >= FEWEST_VOTES).slice(0, PEERS)),
    quirks: listed.filter((at) => 2 * (peers[cellOf(at, list[at] as number)] as number) < votesOn(peers, at)),
    listed: listed.length,
    unevenness: unevennessOf(trial),
    evidence: sum(joining.map(({ gain }) => gain - prices.member)) - prices.list,
  };
}

/**
 * A group that is not all but exact is a camp if it is loose, if its dissent is uneven, if it has no quirk, or if most
 * other people follow some list about as closely.
 */
function isCamp(one: Clones, all: readonly Clones[], judged: number): boolean {
  const noise = 1 - one.likeness;
  if (one.members.length < HANDFUL.fewerThan) return noise > HANDFUL.noise;
  if (noise <= NOISE.beyondDoubt) return false;
  const asClose = all.filter((other) => other !== one && 1 - other.likeness <= 2 * noise);
  const rest = judged - one.members.length;
  const isUsual = 2 * sum(asClose.map(({ members }) => members.length)) > rest || 2 * rest < one.members.length;
  return noise > NOISE.most || one.unevenness > UNEVEN || one.quirks.length === 0 || isUsual;
}

function isOneAnswer({ list, listed }: Clones): boolean {
  const commonest = Math.max(...[-1, 0, 1].map((answer) => list.filter((vote) => vote === answer).length));
  return listed - commonest < FEWEST_OTHER_ANSWERS;
}

/** Leaves out each group that shares a member with an earlier one. */
function apart(groups: readonly Clones[]): Clones[] {
  const taken = new Set<number>();
  return groups.filter(({ members }) => {
    if (members.some((one) => taken.has(one))) return false;
    for (const one of members) taken.add(one);
    return true;
  });
}

/** Groups of accounts that copy one list of votes, the best attested first. No account is in two. */
export function clonesIn(rows: Rows, random: Random): Clones[] {
  const people = range(heightOf(rows));
  const judged = people.filter((person) => lengthOf(rows, person) >= FEWEST_VOTES);
  const [found, seen]: [Clones[], Set<number>] = [[], new Set()];
  let tries = MOST_TRIES;
  for (const { person, neighbours } of suspectsAmong(rows, judged, tallyOf(rows, rows.width), random)) {
    if (tries === 0) break;
    const first = [person, ...neighbours];
    if (seen.has(person) || first.filter((one) => seen.has(one)).length > 2) continue;
    tries--;
    const clones = grown(rows, people, first);
    const isAttested = clones !== null && clones.evidence >= EVIDENCE;
    for (const one of [...first, ...(isAttested ? clones.members : [])]) seen.add(one);
    if (isAttested) found.push(clones);
  }
  const best = ranked(found, ({ evidence }) => evidence);
  const camps = apart(best);
  return apart(best.filter((one) => !isOneAnswer(one) && !isCamp(one, camps, judged.length)));
}
