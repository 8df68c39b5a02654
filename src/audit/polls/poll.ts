import { decide, RULES } from "../../choice/decision.ts";
import type { Election, Option } from "../../choice/election.ts";
import { figure } from "../../choice/figures.ts";
import type { Outcome, Rule, Terms } from "../../choice/outcome.ts";
import type { Event, Source } from "../../core/events.ts";
import { listed, quoted } from "../../formats/wording.ts";
import { sum } from "../../maths/statistics.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { type Found, notChecked } from "../examiner.ts";
import { type Paper, papersOf, withPapers } from "./papers.ts";

/** What is known of a ballot, even if it cannot be counted again. */
export interface Billing {
  about?: string;
  options: readonly Option[];
  /** What a reader must know beside any finding: that the rule was assumed, or that models voted. */
  cautions: string[];
  isSimulated: boolean;
  /** In a record: each answer that is a ballot, in the order of the election's. A secret one has no content. */
  cast?: Cast[];
  nameOf?(option: Option): string;
}

export interface Cast {
  event: Event<"answered">;
  source: Source;
  isProxy: boolean;
}

/** A ballot whose recount gives its result. */
export interface Poll extends Billing, Terms {
  /** With delegated weight where it came to rest, and a budget only if the rule spends it. */
  election: Election;
  papers: Paper[];
  rule: Rule;
  outcome: Outcome;
  winners: number[];
}

/** A ballot that cannot be counted again. Its record may still give the head-to-head totals. */
export interface Sealed extends Billing {
  lack: string;
  winners: number[];
  preferred?: number[][];
}

export const isSealed = (poll: Poll | Sealed): poll is Sealed => "lack" in poll;

export const ruleCalled = (name: string): Rule => RULES.find((rule) => rule.name === name) as Rule;

export const positionsOf = (options: readonly Option[], ids: readonly string[]): number[] => {
  const places = new Map(options.map(({ id }, at) => [id, at]));
  return ids.map((id) => places.get(id) as number);
};

export function nameIn(poll: Billing, position: number): string {
  const option = poll.options[position] as Option;
  return poll.nameOf?.(option) ?? quoted(option.name || option.id);
}

export const namesIn = (poll: Billing, options: readonly number[]): string =>
  listed(
    options.map((option) => nameIn(poll, option)),
    5,
  ) || "nothing";

export const idsIn = (poll: Billing, options: readonly number[]): string[] =>
  options.map((option) => (poll.options[option] as Option).id);

export const isSingle = ({ seats, election }: Poll): boolean => seats === 1 && election.budget === undefined;

export const outside = (some: readonly number[], others: readonly number[]): number[] =>
  some.filter((option) => !others.includes(option));

export const isSame = (some: readonly number[], others: readonly number[]): boolean =>
  some.length === others.length && outside(some, others).length === 0;

/** Such as `"B" would win` or `"B" would win in place of "C"`. */
export function changeInWords(poll: Poll, winners: readonly number[]): string {
  const [gained, lost] = [outside(winners, poll.winners), outside(poll.winners, winners)];
  if (gained.length === 0) return `${namesIn(poll, lost)} would lose`;
  const instead = lost.length === 0 ? " as well" : isSingle(poll) ? "" : ` in place of ${namesIn(poll, lost)}`;
  return `${namesIn(poll, gained)} would win${instead}`;
}

/** A smaller change of the result is reported, and never flagged: some last seat or small project is always close. */
export const MATERIAL = 0.1;

/** The share of the seats, or of the money spent, that passes from the winners to others. */
export function changeIn({ election, winners: before }: Poll, after: readonly number[]): number {
  const sizeOf = (options: readonly number[]): number =>
    election.budget === undefined ? options.length : sum(options.map((at) => election.options[at]?.cost ?? 0));
  return Math.min(sizeOf(outside(before, after)), sizeOf(outside(after, before))) / (sizeOf(before) || 1);
}

/** Such as " (25% of the seats)". With one winner there is nothing to say. */
export const extentInWords = (poll: Poll, after: readonly number[]): string =>
  isSingle(poll)
    ? ""
    : ` (${shareInWords(changeIn(poll, after))} of the ${poll.election.budget === undefined ? "seats" : "spending"})`;

export const shareInWords = (share: number): string =>
  share > 0 && share < 0.001 ? "under 0.1%" : `${figure(100 * share, share < 0.1 ? 1 : 0)}%`;

/** Counts an election. Ties go by `draw`, which lists ids, or else by the seed as they do in `tally`. */
export async function pollOf(
  billing: Billing,
  given: Election,
  rule: Rule,
  conduct: { seats?: number; seed?: number; draw?: readonly string[] },
): Promise<Poll> {
  const isBudget = rule.chooses.includes("budget") && (conduct.seats === undefined || !rule.chooses.includes("seats"));
  const election = { ...given, budget: isBudget ? given.budget : undefined };
  const fills = election.budget === undefined && rule.chooses.includes("seats");
  const seats = conduct.seats ?? (fills ? given.seats : 1) ?? 1;
  const papers = papersOf(election);
  const merged = withPapers(election, papers);
  const isDrawn = conduct.draw !== undefined && merged.ballots.options.length > 0;
  const decision = isDrawn ? undefined : await decide(merged, rule, conduct);
  const draw = positionsOf(election.options, conduct.draw ?? decision?.draw ?? []);
  const outcome = decision ?? (await rule.count(merged, { seats, draw }));
  const winners = positionsOf(election.options, outcome.winners);
  return { ...billing, election, papers, rule, seats, draw, outcome, winners };
}

/** Puts a poll's name and cautions on a finding about it. */
export function verdictOn({ about, cautions, isSimulated }: Billing, check: string, found: Found): Verdict {
  if (found.flagged === null) return notChecked(check, found.evidence, about);
  return {
    check,
    ...found,
    evidence: [found.evidence, ...cautions].join(" "),
    ...(about !== undefined && { about }),
    ...(isSimulated && { basis: "simulated" }),
  };
}
