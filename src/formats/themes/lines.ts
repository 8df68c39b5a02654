import { numbered } from "../wording.ts";
import { fieldAmong, type Listed, parted } from "./listed.ts";

const BULLET = /^\s*(?:[-*+–]\s+(?:\[[ xX]\]\s+)?|[•·▪◦]\s*|\(?\d{1,3}(?:\.\d{1,2})*[.)]\s+)/;
const HEADING = /^#{1,6}\s+/;
const isQuestion = (text: string): boolean => /[?？]$/.test(text);

/**
 * One theme to a line, or to a bullet where there are bullets, or else to a heading with its description beneath.
 * A heading that ends in a question mark is the question for the themes below it.
 */
export function themesInLines(text: string, say: (note: string) => void): Listed[] {
  const lines = text
    .split("\n")
    .map((line, at) => ({ line: line.trimEnd(), number: at + 1 }))
    .filter(({ line }) => line !== "" && !/^(?:```\w*|[-=*_]{3,})$/.test(line));
  const hasBullets = lines.some(({ line }) => BULLET.test(line));
  const depthOf = (line: string): number => HEADING.exec(line)?.[0].trim().length ?? 0;
  const depths = lines.map(({ line }) => (isQuestion(line) ? 0 : depthOf(line))).filter(Boolean);
  const deepest = depths.reduce((most, depth) => Math.max(most, depth), 0);
  const areHeadings =
    !hasBullets &&
    depths.filter((depth) => depth === deepest).length > 1 &&
    lines.every(
      ({ line }, at) =>
        depthOf(line) > 0 ||
        (!parted(line).description && (at === 0 || depthOf(lines[at - 1]?.line ?? "") > 0 || /[.!]$/.test(line))),
    );
  const themes: Listed[] = [];
  const skipped: number[] = [];
  let [question, open]: [string?, Listed?] = [];
  for (const [at, { line, number }] of lines.entries()) {
    const words = line.replace(HEADING, "").replace(BULLET, "").trim();
    const isHeading = HEADING.test(line) || (!BULLET.test(line) && isQuestion(line) && hasBullets && !/^\s/.test(line));
    const isTitle =
      at === 0 && lines.length > 1 && fieldAmong([words.replace(/^(?:list of|my|our) /i, "")], "name") === 0;
    if (isHeading && !(areHeadings && depthOf(line) === deepest && !isQuestion(line))) {
      [question, open] = [isQuestion(words) ? words : undefined, undefined];
    } else if (
      isHeading ||
      BULLET.test(line) ||
      (!hasBullets && !areHeadings && !isTitle && !(open && /^\s{2}/.test(line) && !/^\s/.test(lines[0]?.line ?? "")))
    ) {
      open = { place: `line ${number}`, ...parted(words), question };
      themes.push(open);
    } else if (open && (areHeadings || /^\s/.test(line))) {
      open.description = `${open.description ?? ""} ${words}`;
    } else if (!isTitle) skipped.push(number);
  }
  if (skipped.length > 0) say(`Skipped ${numbered("line", skipped)}, outside the list.`);
  return themes;
}
