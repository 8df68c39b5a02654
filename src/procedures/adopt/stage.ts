import type { Table } from "../../core/procedure.ts";

/** What the body has closed stays closed. Otherwise one erasure could undo a carried amendment, or end an objection. */
export const stage = <T>(table: Table, key: string, work: (floor: Table) => Promise<T>): Promise<T> =>
  table.step(key, work, { binding: true });
