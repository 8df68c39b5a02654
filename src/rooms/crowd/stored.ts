import { type Kysely, sql } from "kysely";
import { telling } from "../../store/sql/peers.ts";
import type { Tables } from "../../store/sql/schema.ts";
import type { Parts } from "./parts.ts";
import type { Drawing, Subject } from "./thread.ts";

export type Progress = Pick<Tables["maps"], "holder" | "position" | "edition" | "closed"> & { length: number };

/**
 * The maps in PostgreSQL. An erasure deletes a room's, in its own transaction, and with them every job's right to
 * write. Each write is one statement, so a process that freezes holds no lock.
 */
export class StoredMaps {
  constructor(private readonly database: Kysely<Tables>) {}

  /** It waits for an erasure that is under way, which would not see the new row, nor its job the erasure. */
  async want(id: string, { room, step, key }: Subject): Promise<void> {
    await sql`insert into maps (id, room, step, key, position, edition, closed)
      select ${id}, id, ${step}, ${key}, 0, 0, 0 from records where id = ${room} for share
      on conflict do nothing`.execute(this.database);
  }

  /** How far each is drawn, and how long its record is. Those that are not wanted are left out. */
  async progressOf(ids: string[]): Promise<Map<string, Progress>> {
    const rows = await this.database
      .selectFrom("maps")
      .innerJoin("records", "records.id", "maps.room")
      .select(["maps.id", "holder", "position", "edition", "closed", "length"])
      .where(sql<boolean>`maps.id = any(${ids})`)
      .execute();
    return new Map(rows.map(({ id, ...progress }) => [id, progress]));
  }

  /** The parts that are newer than an edition, as of one moment, and the edition that they make. */
  async since(id: string, edition: number): Promise<{ parts: Parts; edition: number }> {
    const newer = this.database.selectFrom("map_parts").where("map", "=", id).where("edition", ">", edition);
    const rows = await newer.select(["name", "edition", "bytes"]).execute();
    return {
      parts: new Map(rows.map(({ name, bytes }) => [name, bytes])),
      edition: Math.max(edition, ...rows.map((row) => row.edition)),
    };
  }

  /** Ends any earlier holder's right to write. Undefined if the map is no longer wanted. */
  take(id: string, holder: string): Promise<Subject | undefined> {
    const taking = this.database.updateTable("maps").set({ holder }).where("id", "=", id);
    return taking.returning(["room", "step", "key"]).executeTakeFirst();
  }

  /** Tells the servers too. False if another has taken the map, or an erasure has. */
  async save(id: string, holder: string, { parts, position, isClosed }: Drawing): Promise<boolean> {
    const { rows } = await sql`
      with own as (
        update maps set position = ${position}, closed = ${Number(isClosed)},
          edition = case when ${parts.size > 0} then ${position}::integer else edition end
        where id = ${id} and holder = ${holder} and position <= ${position} returning id, edition
      ), written as (
        insert into map_parts (map, name, edition, bytes)
        select own.id, name, own.edition, bytes
        from own, unnest(${[...parts.keys()]}::text[], ${[...parts.values()]}::bytea[]) as part (name, bytes)
        on conflict (map, name) do update set edition = excluded.edition, bytes = excluded.bytes
      )
      select ${parts.size > 0 ? telling("drawn", id) : sql`true`} from own`.execute(this.database);
    return rows.length > 0;
  }
}
