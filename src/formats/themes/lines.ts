import { numbered } from "../wording.ts";
import { type Listed, parted } from "./listed.ts";

const BULLET = /^\s*(?:[-*+–]\s+(?:\[[ xX]\]\s+)?|[•·▪◦]\s*|\(?\d{1,3}(?:\.\d{1,2})*[.)]\s+)/;
const HEADING = /^#{1,6}\s+/;
const isQuestion = (text: string): boolean => /[?？]$/.test(text);

interface Line {
  text: string;
  number: number;
}

const depthOf = ({ text }: Line): number => HEADING.exec(text)?.[0].trim().length ?? 0;
const isIndented = ({ text }: Line): boolean => /^\s{2}|^\t/.test(text);

/** Tests for the lines that begin a theme, and for those that go on with its description. */
function layoutOf(lines: readonly Line[]): { begins(line: Line): boolean; goesOn(line: Line): boolean } {
  if (lines.some(({ text }) => BULLET.test(text)))
    return { begins: ({ text }) => BULLET.test(text), goesOn: isIndented };
  const deepest = lines.reduce((most, line) => (isQuestion(line.text) ? most : Math.max(most, depthOf(line))), 1);
  const isName = (line: Line): boolean => depthOf(line) === deepest && !isQuestion(line.text);
  // Under a theme's heading is its description. Under a group's, each line is a theme.
  const areAlone = lines.every((line, at) => depthOf(line) > 0 || at === 0 || depthOf(lines[at - 1] as Line) > 0);
  const areProse = lines.every(
    (line) => depthOf(line) > 0 || (/[.!]$/.test(line.text) && !parted(line.text).description),
  );
  if (lines.filter(isName).length > 1 && (areAlone || areProse)) return { begins: isName, goesOn: () => true };
  const goesOn = (line: Line): boolean => isIndented(line) && !isIndented(lines[0] as Line);
  return { begins: (line) => depthOf(line) === 0 && !goesOn(line), goesOn };
}

/**
 * One theme to a line, or to a bullet where there are bullets, or to a heading with its description beneath. A heading
 * that ends in a question mark is the question for the themes below it.
 */
export function themesInLines(whole: string, say: (note: string) => void): Listed[] {
  const lines = whole
    .split("\n")
    .map((text, at) => ({ text: text.trimEnd(), number: at + 1 }))
    .filter(({ text }) => text !== "" && !/^(?:```\w*|[-=*_]{3,})$/.test(text));
  if (/^(?:(?:list of|my|our) )?(?:themes?|topics|codes|categories):?$/i.test(lines[0]?.text ?? "")) lines.shift();
  const { begins, goesOn } = layoutOf(lines);
  const themes: Listed[] = [];
  const skipped: number[] = [];
  let [question, open]: [string?, Listed?] = [];
  for (const line of lines) {
    const words = line.text.replace(HEADING, "").replace(BULLET, "").trim();
    if (begins(line)) {
      open = { place: `line ${line.number}`, ...parted(words), question };
      themes.push(open);
    } else if (open && depthOf(line) === 0 && goesOn(line)) {
      open.description = `${open.description ?? ""} ${words}`;
    } else if (depthOf(line) > 0 || isQuestion(words)) {
      [question, open] = [isQuestion(words) ? words : undefined, undefined];
    } else skipped.push(line.number);
  }
  if (skipped.length > 0) say(`Skipped ${numbered("line", skipped)}, outside the list.`);
  return themes;
}
