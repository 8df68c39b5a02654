import { rounded } from "../../maths/statistics.ts";
import { disclosable } from "../../opinion/disclosure.ts";
import { totalOf } from "../../opinion/map/counts.ts";
import { commonGroundOf } from "../../opinion/map/findings.ts";
import type { LiveMap } from "../../opinion/map/live.ts";
import type { Counts, MapStatement, OpinionMap } from "../../opinion/map/shape.ts";
import type { Picture } from "../shapes/seat.ts";

/** No group, and no group's votes on a statement, are broken down if they are fewer than this. */
export const FEWEST_SHOWN = 5;
const DOTS = 400;
const LISTED = 5;

/** A statement's votes, by its item. Counts that are withheld are all 0. */
export interface Finding {
  item: string;
  all: Counts;
  byGroup: Counts[];
}

/** What anyone in the room may see of a map, but for the statements' texts. */
export interface Outline extends Pick<Picture, "people" | "votes" | "finding" | "dots"> {
  groups: (Omit<Picture["groups"][number], "stands"> & { stands: (Finding & { side: "agree" | "disagree" })[] })[];
  common: Finding[];
  divisive: Finding[];
}

/** All of a map that does not go with the number of people, as JSON. */
export interface Summary {
  outline: Outline;
  /** Whether each of its groups is a small one. */
  small: boolean[];
  /** By item. */
  tallies: Record<string, Counts>;
  priorities: [item: string, priority: number][];
  agents: [seat: string, votes: number][];
}

/** A map at one moment. */
export interface Snapshot {
  summary: Summary;
  everyone: ReturnType<LiveMap["everyone"]>;
}

const countsIn = ({ agree, disagree, pass }: Counts): Counts => ({ agree, disagree, pass });

export function findingOf({ id, all, byGroup }: Pick<MapStatement, "id"> & Omit<Finding, "item">): Finding {
  const shown = disclosable(byGroup.map(totalOf), totalOf(all), FEWEST_SHOWN);
  return {
    item: id,
    all: countsIn(all),
    byGroup: byGroup.map((counts, at) => (shown.has(at) ? countsIn(counts) : { agree: 0, disagree: 0, pass: 0 })),
  };
}

/** Evenly spread over the voters, and in the order of the places, which says nothing of who they are. */
function dotsOf({ people: { x, y, groups } }: OpinionMap): Outline["dots"] {
  if (x.length < FEWEST_SHOWN) return [];
  const golden = (Math.sqrt(5) - 1) / 2;
  return x
    .flatMap((across, at): Outline["dots"] =>
      (at * golden) % 1 < DOTS / x.length ? [[rounded(across, 2), rounded(y[at] ?? 0, 2), groups[at] ?? -1]] : [],
    )
    .slice(0, DOTS)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

export function outlineOf(map: OpinionMap): Outline {
  const details = new Map(map.details.map((detail) => [detail.id, detail]));
  const found = (id: string): Finding => findingOf(details.get(id) as MapStatement);
  return {
    people: map.participants,
    votes: map.votes,
    finding: map.structure.finding,
    groups: map.groups.map(({ name, members, centre, representative }, group) => ({
      name,
      size: members.length,
      centre,
      stands: representative
        .map(({ statement, side }) => ({ ...found(statement), side }))
        .filter(({ byGroup }) => totalOf(byGroup[group] as Counts) > 0),
    })),
    dots: dotsOf(map),
    common: commonGroundOf(map).slice(0, LISTED).map(found),
    divisive: map.divisive.slice(0, LISTED).map(found),
  };
}
