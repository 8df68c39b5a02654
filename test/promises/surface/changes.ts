import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const SNAPSHOT = fileURLToPath(new URL("../surface.txt", import.meta.url));

export const promised = (): string[] => readFileSync(SNAPSHOT, "utf8").split("\n").filter(Boolean);

export interface Changes {
  added: string[];
  /** Lines that have gone, with `-`, and new conditions on what was already there, with `+`. */
  broken: string[];
}

const subjectOf = (line: string): string => line.slice(0, line.indexOf(": "));
/** The subject itself, and all that it is a part of. */
const wholesOf = (subject: string): string[] =>
  Array.from(subject.matchAll(/[ .[({<]|$/g), ({ index }) => subject.slice(0, index));
const isCondition = (line: string): boolean => /^: (?:needs|may be) /.test(line.slice(line.indexOf(": ")));

export function changesBetween(before: readonly string[], now: readonly string[]): Changes {
  const [was, is, subjects] = [new Set(before), new Set(now), new Set(before.map(subjectOf).flatMap(wholesOf))];
  const fresh = now.filter((line) => !was.has(line));
  const breaks = (line: string): boolean => isCondition(line) && subjects.has(subjectOf(line));
  return {
    added: fresh.filter((line) => !breaks(line)),
    broken: [
      ...before.filter((line) => !is.has(line)).map((line) => `- ${line}`),
      ...fresh.filter(breaks).map((line) => `+ ${line}`),
    ],
  };
}

/** Empty if there are none. */
export function inWords({ added, broken }: Changes): string {
  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [title, ...lines, ""] : []);
  return [
    ...section("These would break users' programs or files:", broken),
    ...section(
      "These are new:",
      added.map((line) => `+ ${line}`),
    ),
  ].join("\n");
}
