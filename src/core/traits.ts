import type { Seat } from "./events.ts";
import type { Table } from "./procedure.ts";

/** What is known of a seat from a roster or a table, row by row as it stands on the record. */
export function traitsIn(record: Pick<Table, "brought" | "spell">, seat: Seat): [trait: string, value: string][] {
  const [table] = record.spell(record.brought(seat, "traits")?.parts ?? []);
  return table?.kind === "table" ? table.rows.map(([trait, value = ""]) => [String(trait), String(value)]) : [];
}
