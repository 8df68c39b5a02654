import { ranked } from "../../maths/lists.ts";
import { RARE } from "../../opinion/quality/shuffles.ts";
import { count, list } from "../phrases.ts";
import { sideOf, type Value } from "../proceedings/matters.ts";
import type { Basis } from "../proceedings/stances.ts";
import { amount, named } from "../scenario/words.ts";
import type { Bond, Party, Pivot, StakeholderMap, Tie, Topic } from "./shape.ts";

// A stakeholder map in words, the same on the page and at the terminal.

export const MARKS: Record<Basis, string | undefined> = {
  person: undefined,
  guess: "Estimate",
  simulated: "Simulated",
};

export const BONDS: Record<Bond, string> = { allied: "Allied", opposed: "Opposed", mixed: "Mixed" };

export const partyIn = ({ parties }: Pick<StakeholderMap, "parties">, id: string): Party =>
  parties.find((party) => party.id === id) as Party;

/** Where all are simulated, that is said once and not beside every name. */
export const isAllSimulated = ({ parties }: StakeholderMap): boolean =>
  parties.length > 0 && parties.every(({ basis }) => basis === "simulated");

export function nameOf(map: StakeholderMap, id: string): string {
  const { name, basis } = partyIn(map, id);
  return basis === "person" || isAllSimulated(map)
    ? name
    : `${name} (${basis === "guess" ? "estimated" : "simulated"})`;
}

export function signed(value: number): string {
  const size = Math.abs(value).toFixed(1);
  return `${size === "0.0" ? "" : value > 0 ? "+" : "−"}${size}`;
}

export function valueInWords({ ends, isFate }: Pick<Topic, "ends" | "isFate">, value: Value): string {
  if (typeof value === "string" || !ends) return String(value);
  if (Math.abs(value) === 1) return ends[Number(value > 0)] as string;
  const sides = isFate ? ["Loses", "Little change", "Gains"] : ["Leans against", "In between", "Leans for"];
  return `${sides[Number(sideOf(value)) + 1]} (${signed(value)})`;
}

/** Those who ended otherwise than they began. */
export const shiftsIn = ({ ties }: StakeholderMap): Tie[] =>
  ties.filter(({ course }) => course[0]?.bond !== course.at(-1)?.bond);

export function pivotInWords(map: StakeholderMap, { parties, notes }: Pivot): string {
  if (!parties) return notes[0] ?? "The record cannot show who was pivotal.";
  if (parties.length === 0) return "No party on this map could have changed it alone.";
  return `Pivotal: ${list(
    parties.map(({ party }) => nameOf(map, party)),
    8,
  )}.`;
}

export const SIMULATED = "Every seat on this map was simulated. It is no evidence of what real people think.";

/** Coins would rarely make its weakest pair agree so often, or bind any so many of these parties as closely. */
export function isFirm({ ties, parties }: StakeholderMap, allies: readonly string[]): boolean {
  const within = ties.filter(({ between }) => between.every((id) => allies.includes(id)));
  const weakest = Math.max(...within.map(({ chance }) => chance));
  const ways = allies.reduce((all, _, at) => (all * (parties.length - at)) / (at + 1), 1);
  return weakest <= RARE && ways * weakest ** (allies.length - 1) <= RARE;
}

const namesOf = (map: StakeholderMap, ids: readonly string[]): string =>
  list(
    ids.map((id) => nameOf(map, id)),
    8,
  );

function tiesInWords(map: StakeholderMap): string[] {
  const { ties, alliances } = map;
  const conflicts = ranked(
    ties.filter(({ bond }) => bond === "opposed"),
    ({ chance }) => -chance,
  );
  const [sharpest] = conflicts;
  const shown = alliances.slice(0, 3);
  const lines = shown.map(
    (allies) => `${isFirm(map, allies) ? "Allied" : "On the same side"}: ${namesOf(map, allies)}.`,
  );
  if (sharpest) {
    const lead = conflicts.length === 1 ? "Opposed:" : `${conflicts.length} pairs are opposed, among them`;
    lines.push(`${lead} ${namesOf(map, sharpest.between)}.`);
  } else if (ties.length > 0) lines.push("No two parties were on opposite sides more often than not.");
  const isThin = shown.some((allies) => !isFirm(map, allies));
  return [...lines, ...(isThin ? ["Chance alone could put parties on the same side as often."] : [])];
}

/** Who drew others most, with any whom the record cannot tell apart from them. */
export function pullInWords(map: StakeholderMap): string[] {
  const [first] = map.pulls;
  if (!first || first.weight <= 0 || first.toward <= first.away) return [];
  const alike = map.pulls.filter(({ weight }) => weight >= 0.95 * first.weight).map(({ party }) => party);
  return [
    `Others moved most toward ${namesOf(map, alike)}${alike.length > 1 ? " alike" : ""}: ${first.toward} came nearer after hearing them, and ${first.away} went further away. ` +
      (first.chance <= RARE
        ? "That is more than chance gives, but it does not show why they moved."
        : "Chance alone could give that."),
  ];
}

function effectInWords(map: StakeholderMap): string[] {
  return map.effects.slice(0, 1).map(({ option, by, on, points }) => {
    const size = `${amount(Math.abs(points))} ${Math.abs(points) === 1 ? "point" : "points"}`;
    return `The largest effect of one party on another: under ${named(option)}, the actions of ${nameOf(map, by)} left ${nameOf(map, on)} ${size} ${points > 0 ? "better" : "worse"} off.`;
  });
}

/** The map in a few sentences. */
export function findingsIn(map: StakeholderMap): string[] {
  const { parties, matters, pivots } = map;
  const decided = pivots
    .slice(0, 1)
    .map((pivot) => `${pivot.isByRule ? pivot.title : "Supposing a simple majority"}. ${pivotInWords(map, pivot)}`);
  if (parties.length === 0) return ["This record holds no positions that can be shown.", ...decided];
  return [
    `The map has ${count(parties.length, "party", "parties")} and ${count(matters.length, "matter")}.`,
    ...tiesInWords(map),
    ...pullInWords(map),
    ...effectInWords(map),
    ...decided,
  ];
}
