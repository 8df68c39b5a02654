import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Picture } from "../../src/rooms/shapes/seat.ts";
import { verifyRecord } from "../../src/store/verify.ts";
import type { Acknowledged } from "./people.ts";

// What must hold afterwards. Each check gives a line for every breach.

export const eventsIn = (file: string) =>
  readFileSync(file, "utf8")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** Every answer, whoever gave it, and every outcome. The order in which answers came is no part of it. */
export function outcomeIn(file: string): { seed: number; lines: string[]; hasFailure: boolean } {
  const events = eventsIn(file);
  const lines = events.flatMap(({ type, step, key, seat, content }) => {
    if (type === "answered") return JSON.stringify([step, key, seat, content]);
    return type === "finished" ? JSON.stringify([step, key, content.outcome]) : [];
  });
  const hasFailure = events.some(({ type, content }) => type === "answered" && "failure" in content);
  return { seed: events[0].content.seed, lines: lines.sort(), hasFailure };
}

/** Says where a list parts from the one that was wanted, if it does. */
export function partingOf(own: readonly string[], wanted: readonly string[]): string | undefined {
  if (isDeepStrictEqual(own, wanted)) return undefined;
  const at = [...own, undefined].findIndex((line, index) => line !== wanted[index]);
  return `${own[at]?.slice(0, 300) ?? "nothing"} in the place of ${wanted[at]?.slice(0, 300) ?? "nothing"}`;
}

export const differenceOf = (file: string, unbroken: string): string | undefined =>
  partingOf(outcomeIn(file).lines, outcomeIn(unbroken).lines);

/** Every server must show the same map, with everyone on it and each one's last acknowledged votes. */
export function differenceOfMaps(
  maps: readonly Picture[],
  wanted: Required<Pick<Picture, "people" | "tallies">>,
): string | undefined {
  const [first] = maps as [Picture];
  if (!maps.every((map) => isDeepStrictEqual(map, first))) return `The servers' maps differ: ${JSON.stringify(maps)}`;
  const tallies = Object.fromEntries(Object.keys(wanted.tallies).map((item) => [item, first.tallies?.[item]]));
  const shown = { people: first.people, tallies };
  return isDeepStrictEqual(shown, wanted)
    ? undefined
    : `The map has ${JSON.stringify(shown)}, and not ${JSON.stringify(wanted)}.`;
}

export async function checkRecord(file: string, acknowledged: readonly Acknowledged[]) {
  const { firstBad } = await verifyRecord(file);
  const events = eventsIn(file);
  const lost = acknowledged.filter(({ position, hash, request, value }) => {
    const event = events[position];
    return !isDeepStrictEqual([event?.hash, event?.request, event?.content?.value], [hash, request, value]);
  });
  // People send each answer until it is acknowledged, so any other of theirs is a second copy.
  const places = new Set(acknowledged.map(({ position }) => position));
  const seen = new Set<string>();
  const twice = events.filter(({ type, step, key, seat, source, item, position }) => {
    if (type !== "answered" || seat === undefined) return false;
    const id = JSON.stringify([step, key, seat, item]);
    return source === "person" ? !places.has(position) : seen.has(id) || !seen.add(id);
  });
  return {
    lost: lost.map(({ request }) => `${request} is not in ${file} as it was acknowledged.`),
    twice: twice.map(({ position }) => `Event ${position} of ${file} is an answer too many.`),
    broken: firstBad ? [`${file}, line ${firstBad.line}: ${firstBad.reason}`] : [],
  };
}
