import { groupBy, ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { count, list } from "../phrases.ts";
import { sideOf, type Value } from "../proceedings/matters.ts";
import type { Basis } from "../proceedings/stances.ts";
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

export const signed = (value: number): string =>
  `${value > 0 ? "+" : value < 0 ? "−" : ""}${Math.abs(value).toFixed(1)}`;

export function valueInWords({ ends }: Pick<Topic, "ends">, value: Value): string {
  if (typeof value === "string" || !ends) return String(value);
  if (Math.abs(value) === 1) return ends[Number(value > 0)] as string;
  return `${["Leans against", "In between", "Leans for"][Number(sideOf(value)) + 1]} (${signed(value)})`;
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

/** The map in a few sentences. */
export function findingsIn(map: StakeholderMap): string[] {
  const { parties, matters, ties, alliances, influences, pivots } = map;
  if (parties.length === 0) return ["This record holds no positions that can be shown."];
  const names = (ids: readonly string[]): string =>
    list(
      ids.map((id) => nameOf(map, id)),
      8,
    );
  const conflicts = ranked(
    ties.filter(({ bond }) => bond === "opposed"),
    ({ same, opposite }) => opposite / (same + opposite + 1),
  );
  const [sharpest] = conflicts;
  const [mover] = ranked(
    groupBy(influences, ({ toward }) => toward),
    ([, all]) => sum(all.map(({ weight }) => weight)),
  );
  return [
    `${count(parties.length, "party", "parties")} took positions on ${count(matters.length, "matter")}.`,
    ...alliances.slice(0, 3).map((allies) => `Allied: ${names(allies)}.`),
    ...(sharpest
      ? [
          `${conflicts.length === 1 ? "Opposed" : `${conflicts.length} pairs are opposed, among them`}: ${names(sharpest.between)}.`.replace(
            "them:",
            "them",
          ),
        ]
      : ties.length > 0
        ? ["No two parties were on opposite sides more often than not."]
        : []),
    ...(mover
      ? [
          `By inference, others moved most toward ${nameOf(map, mover[0])}: ${names(mover[1].map(({ moved }) => moved))}.`,
        ]
      : []),
    ...pivots
      .slice(0, 1)
      .map(
        (pivot) => `${pivot.isByRule ? pivot.title : "If it went to a simple majority"}. ${pivotInWords(map, pivot)}`,
      ),
  ];
}
