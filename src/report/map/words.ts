import { ranked } from "../../maths/lists.ts";
import { type Interval, sum, wilson } from "../../maths/statistics.ts";
import { totalOf } from "../../opinion/map/counts.ts";
import type { Counts, MapStatement, OpinionMap, Shares, Stand } from "../../opinion/map/shape.ts";
import { count, percent } from "../phrases.ts";

// A map's figures in words, the same on the page and at the terminal.

const LONGEST_ID = 8;

export type Side = Stand["side"];

export interface Entry extends MapStatement {
  /** Its place in the list of statements. */
  index: number;
  /** What a reader calls it: its id, or its place where the ids are too long to serve, as a table's headings are. */
  label: string;
}

/** The statements by id, without the text of those that were removed. */
export function entriesOf({ details }: OpinionMap): Map<string, Entry> {
  const hasShortIds = details.every(({ id }) => id.length <= LONGEST_ID);
  return new Map(
    details.map((statement, index) => {
      const text = statement.state === "removed" ? "" : statement.text || (hasShortIds ? "" : statement.id);
      return [statement.id, { ...statement, text, index, label: hasShortIds ? statement.id : `${index + 1}` }];
    }),
  );
}

export const figure = (number: number): string => number.toLocaleString("en");

const shareOf = (shares: Shares, side: Side): Interval | null =>
  side === "agree" ? shares.agreeing : shares.disagreeing;

export const rangeInWords = ({ low, high }: Interval): string => `(${Math.round(100 * low)}–${Math.round(100 * high)})`;

/** "31 of 50 agree, 62% (48–74)" */
export function sideInWords(shares: Shares, side: Side): string {
  const share = shareOf(shares, side);
  if (!share) return "nobody voted";
  const verb = shares[side] === 1 ? `${side}s` : side;
  return `${figure(shares[side])} of ${figure(totalOf(shares))} ${verb}, ${percent(share.value)} ${rangeInWords(share)}`;
}

/** The votes on a statement of everyone in the other groups. */
export function restOf({ byGroup }: MapStatement, group: number): Shares {
  const total = (key: keyof Counts): number =>
    byGroup.reduce((sum, shares, index) => sum + (index === group ? 0 : shares[key]), 0);
  const counts = { agree: total("agree"), disagree: total("disagree"), pass: total("pass") };
  const share = (side: Side): Interval | null => (totalOf(counts) > 0 ? wilson(counts[side], totalOf(counts)) : null);
  return { ...counts, agreeing: share("agree"), disagreeing: share("disagree") };
}

/**
 * A group's representative statements, by the gap between its interval and that of the rest. Pol.is's own order can
 * lead with a statement that nearly everyone backs.
 */
export function contrastsOf(
  { groups }: OpinionMap,
  group: number,
  entries: ReadonlyMap<string, Entry>,
): { entry: Entry; side: Side; gap: number }[] {
  const contrasts = (groups[group]?.representative ?? []).flatMap(({ statement, side }) => {
    const entry = entries.get(statement);
    if (!entry) return [];
    const [own, rest] = [shareOf(entry.byGroup[group] as Shares, side), shareOf(restOf(entry, group), side)];
    return [{ entry, side, gap: (own?.low ?? 0) - (rest?.high ?? 1) }];
  });
  return ranked(contrasts, ({ gap }) => gap);
}

/** Pol.is's test of a majority passes on a single vote, so the whole interval must be over a half as well. */
export function majoritiesOf({ majority }: OpinionMap, side: Side, entries: ReadonlyMap<string, Entry>): Entry[] {
  return majority
    .flatMap((stand) => (stand.side === side ? (entries.get(stand.statement) ?? []) : []))
    .filter(({ all }) => (shareOf(all, side)?.low ?? 0) > 0.5);
}

export const HABIT_WARNING =
  "Most of its members gave one answer to nearly everything, so it may be a habit and not a view.";

export function stabilityInWords(stability: number): string {
  if (stability >= 0.85) return "a very stable membership";
  if (stability >= 0.75) return "a stable membership";
  return stability >= 0.6 ? "a fairly stable membership" : "an unstable membership";
}

export const turnoutInWords = ({ participants, votes, statements }: OpinionMap): string =>
  `${count(participants, "person", "people")} cast ${count(votes, "vote")} on ${count(statements, "statement")}`;

const WHY_NO_GROUPS = {
  "too-few": "Too few people voted on enough statements to tell whether opinion falls into groups.",
  unanimous: "People voted alike, so there is nothing to divide them by.",
  "like-chance": "People differ, but they fall into camps no more than the same votes do when shuffled at random.",
};

/** People who are alike in passing have not agreed on anything. */
function passingInWords({ reason }: OpinionMap["structure"], details: OpinionMap["details"]): string | undefined {
  const counts = details.filter(({ state }) => state === "open").map(({ all }) => all);
  const [passes, votes] = [sum(counts.map(({ pass }) => pass)), sum(counts.map(totalOf))];
  if (reason !== "unanimous" || 2 * passes <= votes) return undefined;
  return `${passes === votes ? "Every vote was a pass" : "Most votes were passes"}, so there is nothing to divide people by.`;
}

export function findingInWords({ structure, groups, details }: OpinionMap): { verdict: string; reason: string } {
  if (structure.finding === "none") {
    return {
      verdict: "There are no clear groups.",
      reason: passingInWords(structure, details) ?? WHY_NO_GROUPS[structure.reason ?? "like-chance"],
    };
  }
  const small = groups.filter(({ isSmall }) => isSmall).length;
  const large = groups.length - small;
  const main = count(large, `${large === 1 ? "broad" : structure.finding} group`);
  return {
    verdict: `Opinion falls into ${main}${small > 0 ? ` and ${count(small, "small one")}` : ""}.`,
    reason:
      structure.finding === "clear"
        ? "The division is sharper than chance gives, and much the same groups form when the voters are resampled."
        : "The differences of opinion are real, but there is no firm line where one group ends and the next begins.",
  };
}
