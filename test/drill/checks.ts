import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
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

/** Says where a run's outcome parts from the unbroken one's, if it does. */
export function differenceOf(file: string, unbroken: string): string | undefined {
  const [own, wanted] = [outcomeIn(file).lines, outcomeIn(unbroken).lines];
  if (isDeepStrictEqual(own, wanted)) return undefined;
  const at = [...own, undefined].findIndex((line, index) => line !== wanted[index]);
  return `${own[at]?.slice(0, 300) ?? "nothing"} in the place of ${wanted[at]?.slice(0, 300) ?? "nothing"}`;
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
