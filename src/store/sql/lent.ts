import { randomInt } from "node:crypto";
import type { Transaction } from "kysely";
import type { Heading } from "../../core/events.ts";
import { eventOn } from "../chain.ts";
import { appendTo } from "./append.ts";
import type { Tables } from "./schema.ts";

// A record that lives in a folder may be lent to the database, for another machine to drive. It has a number and no
// id, so nothing takes it for a room.

/** Copies a record's lines as they are, and gives its number. They must have been checked against their chain. */
export async function lend(within: Transaction<Tables>, lines: readonly string[]): Promise<number> {
  const [number, now] = [randomInt(1, 2 ** 31), new Date().toISOString()];
  const row = { number, created: now, updated: now, length: 0, head: "", lease: 0 };
  await within.insertInto("records").values(row).execute();
  const entries = lines.map((line) => ({ heading: eventOn(line) as Heading, content: "null" }));
  const [receipts = []] = await appendTo(within, number, [{ entries, lines }]);
  const refused = receipts.findIndex((receipt) => "refused" in receipt);
  if (refused >= 0) throw new Error(`Line ${refused + 1} of a record was refused.`);
  return number;
}

export async function removeLent(within: Transaction<Tables>, number: number): Promise<void> {
  // Its row goes first, which waits for an append that is under way.
  await within.deleteFrom("records").where("number", "=", number).execute();
  for (const table of ["events", "doors"] as const)
    await within.deleteFrom(table).where("record", "=", number).execute();
}
