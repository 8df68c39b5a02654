import { compare, type Fraction, fraction } from "../../maths/fraction.ts";
import { groupBy } from "../../maths/lists.ts";

// How a standards body counts: who speaks for a place, quorum, and majorities.

/** One place on the roster that has a vote. */
export interface Place {
  voter: string;
  /** In the order in which they stand in. */
  alternates: readonly string[];
  /** The same for all the places of one organisation. */
  organisation: string;
}

export interface Counting {
  perOrganisation: boolean;
  /** How many votes must be present. */
  quorum: number;
  silence: "absent" | "consent" | "against";
  abstention: "present" | "absent" | "against";
}

export type Vote = "for" | "against" | "abstain";

export interface Presence {
  present: number;
  needed: number;
  of: number;
  isQuorate: boolean;
}

export interface Count extends Presence, Record<Vote | "silent", number> {
  /** What the votes in favour are a share of. */
  base: number;
  isCarried: boolean;
}

/** "3/4", "75%" or "0.75", exactly. */
export function shareIn(text: string): Fraction | null {
  const [, top, bottom] = /^(\d{1,6}) ?\/ ?([1-9]\d{0,5})$/.exec(text) ?? [];
  if (top && bottom) return fraction(BigInt(top), BigInt(bottom));
  const [, whole, decimals = "", percent] = /^(\d{1,3})(?:\.(\d{1,6}))? ?(%)?$/.exec(text) ?? [];
  return whole ? fraction(BigInt(whole + decimals), 10 ** (decimals.length + (percent ? 2 : 0))) : null;
}

/** How many of so many votes a quorum is: "majority", a number of votes, or a share. Null if it is none of those. */
export function quorumOf(text: string, votes: number): number | null {
  if (text === "majority") return Math.floor(votes / 2) + 1;
  if (/^\d{1,6}$/.test(text)) return Number(text) || null;
  const share = shareIn(text);
  if (!share || share.top === 0n || share.top > share.bottom) return null;
  return Math.max(1, Number((share.top * BigInt(votes) + share.bottom - 1n) / share.bottom));
}

/** The places behind each vote. */
export function delegationsOf(places: readonly Place[], perOrganisation: boolean): Place[][] {
  return [...groupBy(places, (place) => (perOrganisation ? place.organisation : place.voter)).values()];
}

/** The voter if they answered, and otherwise the first of their alternates who did. */
export function speakerFor({ voter, alternates }: Place, answers: ReadonlyMap<string, unknown>): string | undefined {
  return [voter, ...alternates].find((seat) => answers.has(seat));
}

function answersBehind<T>(places: readonly Place[], answers: ReadonlyMap<string, T>, rules: Counting): T[][] {
  return delegationsOf(places, rules.perOrganisation).map((delegation) =>
    delegation.flatMap((place) => {
      const seat = speakerFor(place, answers);
      return seat === undefined ? [] : [answers.get(seat) as T];
    }),
  );
}

/** The quorum of a review, given whether each seat that took a position stood aside. Silence alone is never one. */
export function attendance(places: readonly Place[], isAside: ReadonlyMap<string, boolean>, rules: Counting): Presence {
  const all = answersBehind(places, isAside, rules);
  const given = all.filter((own) => own.some((aside) => !aside || rules.abstention !== "absent")).length;
  const silent = all.filter((own) => own.length === 0).length;
  const present = given + (rules.silence === "consent" && given > 0 ? silent : 0);
  return { present, needed: rules.quorum, of: all.length, isQuorate: present >= rules.quorum };
}

/** An organisation votes as more of its people do, for or against, and abstains if they are evenly split. */
function voteOf(own: readonly Vote[]): Vote | "silent" {
  const lead = own.filter((vote) => vote === "for").length - own.filter((vote) => vote === "against").length;
  return own.length === 0 ? "silent" : lead > 0 ? "for" : lead < 0 ? "against" : "abstain";
}

/** Carried with a quorum and at least the share given or, with no share, more than half. */
export function countVotes(
  places: readonly Place[],
  ballots: ReadonlyMap<string, Vote>,
  rules: Counting,
  share?: Fraction,
): Count {
  const votes = answersBehind(places, ballots, rules).map(voteOf);
  const totals = { for: 0, against: 0, abstain: 0, silent: 0 };
  for (const vote of votes) totals[vote]++;
  const cast = totals.for + totals.against;
  const present = cast + (rules.abstention === "absent" ? 0 : totals.abstain);
  const base =
    cast + (rules.abstention === "against" ? totals.abstain : 0) + (rules.silence === "against" ? totals.silent : 0);
  const isQuorate = present >= rules.quorum;
  const isEnough = totals.for > 0 && (share ? compare(fraction(totals.for, base), share) >= 0 : 2 * totals.for > base);
  return {
    ...totals,
    base,
    present,
    needed: rules.quorum,
    of: votes.length,
    isQuorate,
    isCarried: isQuorate && isEnough,
  };
}
