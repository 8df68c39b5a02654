import { InputError } from "../../core/errors.ts";
import { groupBy } from "../../maths/lists.ts";
import { withoutContacts } from "../contacts.ts";
import type { Row } from "../grid.ts";
import { isUnanswered, previewTest } from "../opinions.ts";
import type { Profile } from "../profile.ts";
import { findColumn, placesOf, type Table } from "../table.ts";
import { plain, quoted } from "../wording.ts";
import { isTick, isUnticked, keyOf } from "./spelling.ts";

interface Rule {
  column?: Profile;
  /** It holds nobody's words or contact details. */
  reason: string;
  test(row: Row): boolean;
}

/** A heading may itself hold `=`. */
export function partsOf({ columns }: Table, given: string): [column: string, value?: string] {
  const isHeading = (text: string): boolean => columns.some(({ name }) => name === text.trim());
  const signs = Array.from(given.matchAll(/=/g), ({ index }) => index);
  const at = signs.findLast((index) => isHeading(given.slice(0, index))) ?? signs[0];
  if (at === undefined || isHeading(given)) return [given];
  return [
    given.slice(0, at).trim(),
    given
      .slice(at + 1)
      .trim()
      .replace(/^"(.*)"$/, "$1"),
  ];
}

function ruleFor(table: Table, profiles: readonly Profile[], given: string): Rule {
  const [wanted, value] = partsOf(table, given);
  const column = profiles[findColumn(table, wanted, "--exclude")] as Profile;
  const heading = quoted(withoutContacts(column.name));
  const cellOf = ({ cells }: Row): string => cells[column.index] ?? "";
  if (value === undefined) {
    const test = (row: Row): boolean => !isUnanswered(cellOf(row)) && !isUnticked(cellOf(row));
    return { column, reason: `marked in ${heading}`, test };
  }
  const key = keyOf(value);
  const isPrivate = ["contact", "text", "short"].includes(column.kind) || withoutContacts(value) !== value;
  const reason =
    value === "" ? `nothing in ${heading}` : `${isPrivate ? "an excluded value" : quoted(value)} in ${heading}`;
  const isMeant = (cell: string): boolean =>
    keyOf(cell) === key || (isTick(value) && isTick(cell)) || (isUnticked(value) && isUnticked(cell));
  const test = (row: Row): boolean =>
    value === "" ? isUnanswered(cellOf(row)) : isMeant(cellOf(row)) || cellOf(row).split("\n").some(isMeant);
  return { reason, test };
}

function previews(table: Table): Rule {
  const isPreview = previewTest(table);
  const statuses = table.columns.flatMap(({ name }, index) =>
    /^(?:status|response type|distribution channel)$/.test(plain(name)) ? index : [],
  );
  const isMarked = (cell = ""): boolean => /^(?:(?:survey )?(?:preview|test)|spam)$/i.test(cell);
  return {
    reason: "marked as a preview, a test or spam",
    test: (row) => isPreview(row) || statuses.some((index) => isMarked(row.cells[index])),
  };
}

/** Why each row that is not to be counted is not, and the columns that do nothing but mark them. */
export function exclusionsIn(
  table: Table,
  profiles: readonly Profile[],
  given: readonly string[],
): { excluded: Map<Row, string>; columns: Profile[]; notes: string[] } {
  const { file, rows, unit } = table;
  const own = given.map((each) => ruleFor(table, profiles, each));
  const rules = [previews(table), ...own];
  const excluded = new Map<Row, string>();
  for (const row of rows) {
    const rule = rules.find(({ test }) => test(row));
    if (rule) excluded.set(row, rule.reason);
  }
  const byReason = groupBy(excluded.keys(), (row) => excluded.get(row));
  if (excluded.size === rows.length) {
    const fix = own.length > 0 ? "Give --exclude as COLUMN=VALUE." : "Export the real responses.";
    throw new InputError(`Every ${unit} is excluded: ${[...byReason.keys()].join("; ")}.`, { file, fix });
  }
  const notes = [
    ...[...byReason].map(([reason, some]) => `Excluded ${placesOf(unit, some)}: ${reason}.`),
    ...own.flatMap(({ reason, test }) => (rows.some(test) ? [] : `--exclude fits no ${unit}: ${reason}.`)),
  ];
  return { excluded, columns: own.flatMap(({ column }) => column ?? []), notes };
}
