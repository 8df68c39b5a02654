import { range } from "../../maths/lists.ts";
import { withoutContacts } from "../contacts.ts";
import { isNumber, isSentence } from "../header.ts";
import { wordCount } from "../wording.ts";
import { bandsFor } from "./bands.ts";
import { inOrder, isAside, isOther, OTHER, placeOf, stepOf } from "./order.ts";
import { keyOf, type Spelling, spellingsOf } from "./spelling.ts";
import { allowsSeveral, ticksIn } from "./ticks.ts";

/** A column read as a closed question, whether or not it is one. */
export interface Choices {
  /** In the order to show them. */
  options: string[];
  isMultiple: boolean;
  /** People put the options in order, and only the first is counted. */
  isRanking?: boolean;
  /** For each distinct cell: its options, and the words in it that are no option and were counted as "Other". */
  cells: Map<string, { ticked: string[]; writeIn: string }>;
  /** The options that several people chose or that are points of a scale, the commonest first. */
  common: Spelling[];
  /** What was counted as "Other" without saying so. */
  rare: Spelling[];
}

export const isOnScale = (value: string): boolean =>
  stepOf(value) !== undefined || isAside(value) || (isNumber(value) && value.length < 6);

/** Longer than any option, or in several sentences. */
export const isLetter = (value: string): boolean =>
  wordCount(value) > 25 || (wordCount(value) > 12 && /\p{Ll}{3}[.!?]\s+\p{Lu}|[。！].|\n/u.test(value));

/** How many must give an answer for it to be an option. The more people, the more who write the same by chance. */
const fewestAmong = (people: number): number => (people < 100 ? 2 : people < 1000 ? 3 : 5);
/** Among so few, an option may well be chosen once. */
const HANDFUL = 20;

/** Whether an answer that few gave is an option all the same, going by the others. */
function isLikeOptions(label: string, common: readonly Spelling[], people: number): boolean {
  if (/\b(?:I|[Mm]y|[Mm]e|[Ww]e|[Oo]ur)\b/.test(label) && !common.some((one) => /^I\b/.test(one.label))) return false;
  const [stem, last = ""] = label.split(/ (?=\S+$)/);
  if (last.length <= 2 && last !== "" && common.some((one) => one.label.startsWith(`${stem} `))) return true;
  if (common.length === 0) return people <= HANDFUL && wordCount(label) <= 4;
  const longest = Math.max(...common.map((one) => wordCount(one.label)));
  if (placeOf(label) !== undefined && common.every((one) => placeOf(one.label) !== undefined || isAside(one.label)))
    return wordCount(label) <= longest + 2;
  const isAlike = !isSentence(label) || common.some((one) => isSentence(one.label));
  return (
    people <= HANDFUL && isAlike && wordCount(label) <= longest + 1 && !common.every((one) => isOnScale(one.label))
  );
}

/** The points of a scale of whole numbers that nobody chose, between those that someone did. */
function unchosen(labels: readonly string[]): string[] {
  const points = labels.filter((label) => label !== OTHER && !isAside(label));
  if (points.length < 3 || !points.every((label) => /^(?:10|\d)$/.test(label))) return [];
  const low = Math.min(...points.map(Number));
  return range(Math.max(...points.map(Number)) - low).map((at) => String(low + at));
}

/** `cells` are the answered ones. `offered` are the options, where the headings of spread columns gave them. */
export function choicesIn(heading: string, cells: readonly string[], offered?: readonly string[]): Choices {
  const band = offered ? undefined : bandsFor(heading, cells);
  const whole = new Map(cells.map((cell) => [cell, [band?.(cell) ?? cell.replace(/;$/, "")]]));
  if (offered) return tally(cells, new Map(cells.map((cell) => [cell, cell.split("\n")])), heading, offered);
  const single = tally(cells, whole, heading, band && [...new Set([...whole.values()].flat())].filter(isBand));
  if (band) return single;
  const several = tally(cells, ticksIn(cells, heading), heading);
  if (!several.isMultiple) return single;
  if (!isRanking(heading, several)) return several;
  const firsts = new Map([...several.cells].map(([cell, { ticked }]) => [cell, ticked.slice(0, 1)]));
  return { ...tally(cells, firsts, "", several.options), isRanking: true };
}

/** Everyone gave every option, in orders that differ; or the heading asks for an order. */
function isRanking(heading: string, { options, cells }: Choices): boolean {
  if (/\b(?:rank|in order of)\b/i.test(heading)) return true;
  const orders = [...cells.values()].map(({ ticked }) => ticked);
  return orders.every(({ length }) => length === options.length) && new Set(orders.map(String)).size > 1;
}

const isBand = (label: string): boolean =>
  /^(?:Under )?-?\d[\d.,/-]*s?(?: (?:and over|to (?:under )?[-\d.,]+))?$/.test(label);

function tally(
  cells: readonly string[],
  ticks: ReadonlyMap<string, string[]>,
  heading: string,
  offered: readonly string[] = [],
): Choices {
  const spellings = spellingsOf(cells.flatMap((cell) => ticks.get(cell) ?? []));
  const named = [...spellings].filter(([, { label }]) => !isOther(label) || offered.includes(label));
  const isCommon = ({ label, count }: Spelling): boolean =>
    offered.includes(label) || isOnScale(label) || count >= fewestAmong(cells.length);
  const common = named.map(([, spelling]) => spelling).filter(isCommon);
  const isOption = (spelling: Spelling): boolean =>
    offered.includes(spelling.label) ||
    ((isCommon(spelling) || isLikeOptions(spelling.label, common.slice(0, 50), cells.length)) &&
      !isLetter(spelling.label) &&
      withoutContacts(spelling.label) === spelling.label);
  const labels = new Map(named.flatMap(([key, spelling]) => (isOption(spelling) ? [[key, spelling.label]] : [])));

  const read: Choices["cells"] = new Map();
  for (const [cell, own] of ticks) {
    const ticked = [...new Set(own.map((tick) => labels.get(keyOf(tick)) ?? OTHER))];
    read.set(cell, { ticked, writeIn: own.filter((tick) => !labels.has(keyOf(tick))).join(", ") });
  }
  const answers = [...read.values()];
  const chosen = [...labels.values(), ...(answers.some(({ writeIn }) => writeIn !== "") ? [OTHER] : [])];
  const isMultiple = answers.some(({ ticked }) => ticked.filter((one) => one !== OTHER).length > 1);
  return {
    options: inOrder([...new Set([...chosen, ...offered, ...unchosen(chosen)])]),
    isMultiple:
      isMultiple || allowsSeveral(heading) || (offered.length > 0 && answers.some(({ ticked }) => ticked.length > 1)),
    cells: read,
    common,
    rare: named.map(([, spelling]) => spelling).filter((spelling) => !isCommon(spelling)),
  };
}
