import { InputError } from "../../core/errors.ts";
import { withoutContacts } from "../contacts.ts";
import type { Row } from "../grid.ts";
import { isUnanswered } from "../opinions.ts";
import type { Profile } from "../profile.ts";
import type { Table } from "../table.ts";
import { quoted } from "../wording.ts";
import { bandsFor } from "./bands.ts";
import { keyOf, spellingsOf } from "./spelling.ts";

export interface Grouping {
  name: string;
  isBanded: boolean;
  /** "" where the row gives none. */
  groupOf(row: Row): string;
}

/** A column to break results down by. `rows` are the respondents'. */
export function groupingBy({ file }: Table, column: Profile, rows: readonly Row[], idColumn?: Profile): Grouping {
  const name = withoutContacts(column.name);
  const cellOf = ({ cells }: Row): string => cells[column.index] ?? "";
  const cells = rows.map(cellOf).filter((cell) => !isUnanswered(cell));
  const isId = column.index === idColumn?.index || (column.idRank > 0 && new Set(cells).size > cells.length / 2);
  if (isId || column.kind === "contact") {
    const cause = `--by ${quoted(name)} holds ${isId ? "ids" : "contact details"}, which would identify people.`;
    const fix = `Name a column that people share, such as a ward or an age.${isId ? " If this is one, name the ids with --id." : ""}`;
    throw new InputError(cause, { file, fix });
  }
  const band = bandsFor(column.name, cells);
  const values = new Map(
    [...new Set(cells)].map((cell) => [cell, withoutContacts(band?.(cell) ?? cell).replaceAll("\n", ", ")]),
  );
  const spellings = spellingsOf(cells.map((cell) => values.get(cell) ?? ""));
  return {
    name,
    isBanded: band !== undefined,
    groupOf: (row) => spellings.get(keyOf(values.get(cellOf(row)) ?? ""))?.label ?? "",
  };
}
