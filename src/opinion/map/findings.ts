import { ranked } from "../../maths/lists.ts";
import { type Interval, wilson } from "../../maths/statistics.ts";
import type { Statement } from "../votes/conversation.ts";
import { type Axes, placeOfStatement } from "./axes.ts";
import { countsOf, type Tally, totalOf, votedOn, without } from "./counts.ts";
import type { Counts, MapGroup, MapStatement, OpinionMap, Shares } from "./shape.ts";
import { chanceOf, groupAwareConsensusOf, majorityOf, priorityOf, representativeOf } from "./stands.ts";

/** The votes of everyone who is not set aside, of those who are placed, of each group, and of those who wrote. */
export interface Tallies {
  all: Tally;
  placed: Tally;
  groups: Tally[];
  writers: Tally;
}

export interface Findings
  extends Pick<OpinionMap, "details" | "majority" | "groupAware" | "divisive" | "bridging" | "quietMajorities"> {
  /** For each group. */
  representative: MapGroup["representative"][];
}

const LISTED = 10;
/** A statement divides people only if its smaller side has this share of those who took one. */
const LEAST_MINORITY = 0.2;
const WIDE_AGREEMENT = 0.6;

function shareOf(part: number, whole: number): Interval | null {
  return whole === 0 ? null : wilson(part, whole);
}

function sharesOf(counts: Counts): Shares {
  const { agree, disagree, pass } = counts;
  const total = totalOf(counts);
  return { agree, disagree, pass, agreeing: shareOf(agree, total), disagreeing: shareOf(disagree, total) };
}

const idsOf = (details: readonly MapStatement[]): string[] => details.map(({ id }) => id);

/** By Pol.is's measure, the distance from the centre. Without groups the axes mean nothing, so evenness decides. */
function divisiveOf(open: readonly MapStatement[]): string[] {
  const minority = ({ all }: MapStatement): number => wilson(Math.min(all.agree, all.disagree), totalOf(all)).low;
  const split = open.filter(({ all: { agree, disagree } }) => {
    return Math.min(agree, disagree) >= Math.max(2, LEAST_MINORITY * (agree + disagree));
  });
  return idsOf(ranked(split, (each) => (each.byGroup.length > 0 ? each.extremity : minority(each))).slice(0, LISTED));
}

function groupAwareOf(open: readonly MapStatement[]): string[] {
  const unopposed = open.filter(
    ({ all, byGroup }) =>
      byGroup.length > 0 && chanceOf(all, "agree") > 0.5 && byGroup.every(({ agree, disagree }) => agree >= disagree),
  );
  return idsOf(ranked(unopposed, ({ groupAwareConsensus }) => groupAwareConsensus).slice(0, LISTED));
}

function bridgingOf(open: readonly MapStatement[]): string[] {
  const weakest = ({ byGroup }: MapStatement): number => Math.min(...byGroup.map(({ agreeing }) => agreeing?.low ?? 0));
  const bridges = open.filter((each) => each.byGroup.length > 0 && weakest(each) > 0.5);
  return idsOf(ranked(bridges, weakest));
}

/** Those that the writers back least come first, since reading the statements alone would hide them. */
function quietMajoritiesOf(open: readonly MapStatement[], writers: readonly Counts[]): Findings["quietMajorities"] {
  const wide = open
    .map(({ id, all }, at) => {
      const theirs = writers[at] as Counts;
      return { statement: id, quiet: sharesOf(without(all, theirs)), writers: sharesOf(theirs) };
    })
    .filter(({ quiet }) => (quiet.agreeing?.low ?? 0) >= WIDE_AGREEMENT);
  const lead = ({ quiet, writers }: (typeof wide)[number]): number =>
    (quiet.agreeing?.low ?? 0) - (writers.agreeing?.high ?? 1);
  return ranked(wide, lead).slice(0, LISTED);
}

/** All that is said about the statements. It reads counts, so its time does not depend on the number of votes. */
export function findingsOf(statements: readonly Statement[], axes: Axes, tallies: Tallies): Findings {
  const voted = votedOn(statements, tallies.all);
  const details = statements.map(({ id, text, author, moderated, isMeta }, at): MapStatement => {
    const place = placeOfStatement(axes, at, voted);
    const extremity = Math.hypot(...place);
    const all = sharesOf(countsOf(tallies.all, at));
    const byGroup = tallies.groups.map((tally) => sharesOf(countsOf(tally, at)));
    const state = moderated === -1 ? "removed" : isMeta ? "meta" : "open";
    const groupAwareConsensus = groupAwareConsensusOf(byGroup.length > 0 ? byGroup : [all]);
    const priority = state === "removed" ? 0 : priorityOf(countsOf(tallies.placed, at), extremity, isMeta);
    return { id, text, author, state, all, byGroup, place, extremity, groupAwareConsensus, priority };
  });
  const open = voted.inPlay.map((at) => details[at] as MapStatement);
  const inPlay = (tally: Tally): Counts[] => voted.inPlay.map((at) => countsOf(tally, at));
  const placed = inPlay(tallies.placed);
  const representative = tallies.groups.map((_, group) =>
    representativeOf(
      open.map(({ id, byGroup }, at) => ({ id, inside: byGroup[group] as Counts, allGroups: placed[at] as Counts })),
    ),
  );
  const areWritersKnown = statements.some(({ author }) => author !== null);
  return {
    details,
    representative,
    majority: majorityOf(open.map(({ id, all }) => ({ id, counts: all }))),
    groupAware: groupAwareOf(open),
    divisive: divisiveOf(open),
    bridging: bridgingOf(open),
    quietMajorities: areWritersKnown ? quietMajoritiesOf(open, inPlay(tallies.writers)) : [],
  };
}

/** Statement ids, the strongest first. Without groups, common ground is what most people surely agree with. */
export function commonGroundOf({ groups, bridging, groupAware, majority, details }: OpinionMap<unknown>): string[] {
  if (groups.length > 0) return [...new Set([...bridging, ...groupAware])];
  const sure = new Set(details.flatMap(({ id, all }) => ((all.agreeing?.low ?? 0) > 0.5 ? [id] : [])));
  return majority.flatMap(({ statement }) => (sure.has(statement) ? [statement] : []));
}
