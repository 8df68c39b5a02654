import { type Kysely, sql } from "kysely";
import type { Tables } from "../store/sql/schema.ts";
import { NOW } from "../store/sql/turns.ts";

/** Says that this server is up, and gives the time since which people have been able to answer without a break. */
export type Vigil = () => number | Promise<number>;

/** A longer gap between two ticks means that the machine slept, which counts as an outage. */
const ASLEEP = 30_000;
/** A server that could not reach the database counts an outage if no other has for so long. */
const UNREACHED = 3000;

export function loneVigil(): Vigil {
  let [since, last] = [Date.now(), Date.now()];
  return () => {
    const now = Date.now();
    if (now - last > ASLEEP) since = now;
    last = now;
    return since;
  };
}

/** All the servers keep one, so there is an outage only while none of them is up, or the database is not. */
export function sharedVigil(database: Kysely<Tables>, isFirst: boolean): Vigil {
  let allowed = isFirst ? 0 : UNREACHED;
  let underWay: Promise<number> | undefined;
  async function beat(): Promise<number> {
    const gap = allowed;
    allowed = Math.min(gap, UNREACHED);
    const { since, seen } = await database
      .insertInto("vigils")
      .values({ name: "servers", since: NOW, seen: NOW })
      .onConflict((clash) =>
        clash.column("name").doUpdateSet({
          since: sql`case when ${NOW} - vigils.seen > ${gap} then ${NOW} else vigils.since end`,
          seen: NOW,
        }),
      )
      .returningAll()
      .executeTakeFirstOrThrow();
    allowed = ASLEEP;
    return Date.now() - (seen - since);
  }
  return () =>
    (underWay ??= beat().finally(() => {
      underWay = undefined;
    }));
}
