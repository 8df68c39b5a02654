import { groupBy } from "../../maths/lists.ts";
import { isNumber } from "../header.ts";
import { anyOf, plain, share } from "../wording.ts";
import { stepOf } from "./order.ts";
import { keyOf } from "./spelling.ts";

const severalAllowed =
  anyOf(`(all|any|those) (that|which) apply, (tick|select|check|choose|mark|pick) (all|up to|any|as many),
  multiple answers, mehrfach\\S*, plusieurs (reponses|choix), todas las que, meerdere antwoorden, 多选, 多選, 複数`);

export const allowsSeveral = (heading: string): boolean => severalAllowed.test(plain(heading.slice(0, 500)));

/** Survey tools' separators, the surest first. A comma in brackets or within a number is part of an option. */
const COMMA = /,(?![^()]{0,200}\))(?!\d{3}(?!\d))/;
const SEPARATORS = [/┋/, /\|/, /[;；](?![^()]{0,200}\))/, /\n/, /[、，]/, COMMA];

/** The options in each cell, were it to hold several. */
export function ticksIn(cells: readonly string[], heading: string): Map<string, string[]> {
  const distinct = [...new Set(cells)];
  const having = (pattern: RegExp): number => distinct.filter((cell) => pattern.test(cell)).length;
  const most = Math.max(...SEPARATORS.map(having));
  // One person's own words may hold a semicolon, in a column that commas part.
  const separator = SEPARATORS.find((pattern) => having(pattern) > most / 3);
  const areDecimals =
    share(distinct, isNumber) > 0.8 &&
    !allowsSeveral(heading) &&
    !distinct.some((cell) => /^\d\d?(,\d\d?){2,}$/.test(cell));
  if (!separator || areDecimals) return new Map(distinct.map((cell) => [cell, [cell]]));
  const parted = new Map(distinct.map((cell) => [cell, cell.split(separator).filter((part) => part.trim() !== "")]));
  const isJoined = separator === COMMA ? joinTest(cells.map((cell) => parted.get(cell) ?? [])) : () => false;
  return new Map(
    [...parted].map(([cell, parts]) => {
      const ticks: string[] = [];
      for (const [at, part] of parts.entries())
        ticks.push(at > 0 && isJoined(parts[at - 1] as string, part) ? `${ticks.pop()},${part}` : part);
      return [cell, ticks.map((tick) => tick.trim())];
    }),
  );
}

/** Whether two pieces around a comma are one option, as in "Parks, gardens and trees", going by what the others show. */
function joinTest(cells: readonly string[][]): (first: string, second: string) => boolean {
  const pieces = cells.flatMap((parts) => parts.map((part, at) => ({ key: keyOf(part), before: parts[at - 1] })));
  const seen = new Map(
    [...groupBy(pieces, ({ key }) => key)].map(([key, same]) => {
      const before = new Set(same.map((piece) => (piece.before === undefined ? undefined : keyOf(piece.before))));
      return [key, { count: same.length, before }];
    }),
  );
  const areCapitalised = share(cells, ([first = ""]) => /^\P{Ll}/u.test(first)) > 0.8;
  return (first, second) => {
    const [one, other] = [seen.get(keyOf(first)), seen.get(keyOf(second))];
    if (!one || !other || other.before.has(undefined)) return false;
    const goesOn = areCapitalised && /^\s+(?:\p{Ll}|I\b)/u.test(second);
    if (goesOn && stepOf(first.trim()) !== undefined) return true;
    return (
      other.before.size === 1 && (one.count === other.count ? other.count > 1 || goesOn : goesOn && other.count > 1)
    );
  };
}
