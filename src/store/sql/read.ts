import { setImmediate as nextTurn } from "node:timers/promises";
import type { Kysely } from "kysely";
import type { Selection } from "../../core/store.ts";
import { pagesOf, seatPrefix } from "./rows.ts";
import { NOT_CROWD, type Tables } from "./schema.ts";

const PAGE = 500;

/**
 * Pages of lines in order, among which are all those selected, up to where the record ended when reading began.
 * Each page is one short query by an index, and other work gets a turn between pages.
 */
export async function* pagesIn(sql: Kysely<Tables>, record: number, only: Selection = {}): AsyncGenerator<string[]> {
  const { from = 0, seat, crowd } = only;
  const events = sql.selectFrom("events").where("record", "=", record);
  const lines = events.select(["position", "line"]).orderBy("position");

  if (seat !== undefined) {
    const prefix = seatPrefix(seat);
    const own = await events.select("position").where("name", ">", prefix).where("name", "<", `${prefix}g`).execute();
    const positions = own.map(({ position }) => position).filter((position) => position >= from);
    for (const page of pagesOf(positions.sort((a, b) => a - b))) {
      yield (await lines.where("position", "in", page).execute()).map(({ line }) => line);
      if (page.at(-1) !== positions.at(-1)) await nextTurn();
    }
    return;
  }

  const { length } = await sql
    .selectFrom("records")
    .select("length")
    .where("number", "=", record)
    .executeTakeFirstOrThrow();
  const wanted = (crowd === false ? lines.where(NOT_CROWD) : lines).where("position", "<", length).limit(PAGE);
  for (let next = from; next < length; ) {
    const rows = await wanted.where("position", ">=", next).execute();
    yield rows.map(({ line }) => line);
    if (rows.length < PAGE) return;
    next = (rows.at(-1)?.position ?? length) + 1;
    await nextTurn();
  }
}
