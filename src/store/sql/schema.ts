import { type Generated, type Kysely, sql } from "kysely";
import { InputError } from "../../core/errors.ts";

/** Times are ISO strings, and flags are 0 or 1. */
export interface Tables {
  versions: { version: number };
  records: {
    /** What events name it by. */
    number: number;
    /** Null until all that it was made with is there. */
    id: string | null;
    parent: string | null;
    created: string;
    updated: string;
    length: number;
    head: string;
    /** Counts the leases given. Only the latest holds. */
    lease: number;
  };
  events: {
    record: number;
    position: number;
    /** See `nameOf`. */
    name: string;
    type: string;
    step: string;
    crowd: number;
    /** Exactly as it stands in `record.jsonl`. */
    line: string;
  };
  doors: { record: number; door: string; open: number };
  tokens: {
    id: string;
    hash: string;
    kind: "sign-in" | "facilitator" | "open" | "personal";
    room: string | null;
    seat: string | null;
    created: string;
    expires: string | null;
  };
  /** `seen` is how far into the room's record they have caught up. `listed` says that the address is the roster's. */
  people: { room: string; seat: string; email: string | null; seen: Generated<number>; listed: Generated<number> };
  outbox: {
    id: string;
    room: string;
    seat: string | null;
    channel: string;
    /** JSON. */
    payload: string;
    due: string;
    attempts: Generated<number>;
  };
  cursors: { room: string; name: string; position: number };
  /** The links that were revoked, so that a repeat of the request that made one does not bring it back. */
  revoked: { link: string };
}

/** A literal, since a partial index is not used for a bound value. */
export const NOT_CROWD = sql<boolean>`crowd = 0`;

/** The statements that lead to each version. They are run as written by SQLite and PostgreSQL alike. */
const MIGRATIONS: readonly (readonly string[])[] = [
  [
    `create table records (number integer primary key, id text unique, parent text, created text not null,
      updated text not null, length integer not null, head text not null, lease integer not null)`,
    `create table events (record integer not null, position integer not null, name text not null, type text not null,
      step text not null, crowd integer not null, line text not null, primary key (record, position))`,
    "create unique index events_by_name on events (record, name)",
    "create index events_but_crowds on events (record, crowd, position) where crowd = 0",
    "create index events_by_type on events (record, crowd, type, step) where crowd = 0",
    "create table doors (record integer not null, door text not null, open integer not null, primary key (record, door))",
    `create table tokens (id text primary key, hash text not null unique, kind text not null, room text, seat text,
      created text not null, expires text)`,
    "create index tokens_by_seat on tokens (room, seat)",
    `create table people (room text not null, seat text not null, email text, seen integer not null default 0,
      listed integer not null default 0, primary key (room, seat))`,
    `create table outbox (id text primary key, room text not null, seat text, channel text not null,
      payload text not null, due text not null, attempts integer not null default 0)`,
    "create index outbox_by_due on outbox (due)",
    "create table cursors (room text not null, name text not null, position integer not null, primary key (room, name))",
  ],
  ["create table revoked (link text primary key)"],
];

export async function migrate(database: Kysely<Tables>, file: string): Promise<void> {
  const versionOf = async (from: Kysely<Tables>): Promise<number> => {
    const version = (await from.selectFrom("versions").select("version").execute()).length;
    if (version <= MIGRATIONS.length) return version;
    throw new InputError(`A newer Folkmoot wrote this database (version ${version}, not ${MIGRATIONS.length}).`, {
      file,
      fix: "Upgrade Folkmoot, or use another data folder.",
    });
  };
  await sql`create table if not exists versions (version integer primary key)`.execute(database);
  if ((await versionOf(database)) === MIGRATIONS.length) return;
  await database.transaction().execute(async (within) => {
    for (let version = await versionOf(within); version < MIGRATIONS.length; version++) {
      for (const statement of MIGRATIONS[version] ?? []) await sql.raw(statement).execute(within);
      await within
        .insertInto("versions")
        .values({ version: version + 1 })
        .execute();
    }
  });
}
