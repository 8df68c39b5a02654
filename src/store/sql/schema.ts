import { type Generated, type Kysely, sql } from "kysely";
import { InputError } from "../../core/errors.ts";
import { inTurn, isPostgres } from "./turns.ts";

/** In PostgreSQL the tables have a schema to themselves, so the database may hold others. */
export const SCHEMA = "folkmoot";

/** Times are ISO strings, and flags are 0 or 1. */
export interface Tables {
  versions: { version: number };
  records: {
    /** What events name it by. */
    number: number;
    /** Null until all that it was made with is there, and always for one that is lent: see `lent.ts`. */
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
  /** What an operator allows of a provider or a model. This and the next two have times in milliseconds. */
  limits: { name: string; per_minute: number | null; at_once: number | null; next: number };
  /** What one process has and wants of a limit, until `expires`. */
  claims: { id: string; name: string; flying: number; waiting: number; urgent: number; since: number; expires: number };
  /** Until when a model's server is left alone by urgent calls, and by the others. */
  holds: { service: string; urgent: number; patient: number };
  /** An experiment that is with the workers. `terms` and `account` are JSON. */
  batches: { id: string; terms: string; account: string };
  /** What it has asked of them. `task` and `outcome` are JSON, and `holder` is the latest to take it. */
  errands: {
    id: string;
    batch: string;
    episode: string | null;
    record: number | null;
    task: string;
    holder: string | null;
    outcome: string | null;
  };
  /** Since when some server has been up without a break, and when one last said so. In milliseconds. */
  vigils: { name: string; since: number; seen: number };
  /** A room's latest job, what it is at as JSON, and how far into the record a job has dealt with. */
  drivers: { room: string; holder: string; work: string | null; position: number };
  /** Those who sign in through a provider. `rules` is JSON: the operator's that they met when they last did. */
  facilitators: {
    id: string;
    issuer: string;
    subject: string;
    name: string | null;
    email: string | null;
    rules: string;
  };
  /** Whose a room or a study is, unless it is the operator's. */
  owners: { id: string; facilitator: string };
  /**
   * A collection's live map, and the latest job to take it. `position` is how many of the record's events it is drawn
   * from, and `edition` what that was when it last changed. This and the next are a cache, and empty in SQLite.
   */
  maps: {
    id: string;
    room: string;
    step: string;
    key: string;
    holder: string | null;
    position: number;
    edition: number;
    closed: number;
  };
  map_parts: { map: string; name: string; edition: number; bytes: Uint8Array };
  /**
   * This and the next two are empty in SQLite, where each study is a folder. `filed` is its `study.json`, and `errand`
   * is JSON while work on it is wanted.
   */
  studies: { id: string; filed: string; errand: string | null };
  /** Its other files. One keeps its `edition` for as long as it only grows. */
  files: { study: string; path: string; edition: string; size: number };
  pieces: { study: string; path: string; start: number; bytes: Uint8Array };
}

/** Maps are drawn again, and studies are copied by way of their folders. */
type Copied = Exclude<keyof Tables, "versions" | "maps" | "map_parts" | "studies" | "files" | "pieces">;

/** Each table's primary key, by which it is copied. */
export const KEYS: { [Table in Copied]: (keyof Tables[Table] & string)[] } = {
  records: ["number"],
  events: ["record", "position"],
  doors: ["record", "door"],
  tokens: ["id"],
  people: ["room", "seat"],
  outbox: ["id"],
  cursors: ["room", "name"],
  revoked: ["link"],
  limits: ["name"],
  claims: ["id"],
  holds: ["service"],
  batches: ["id"],
  errands: ["id"],
  vigils: ["name"],
  drivers: ["room"],
  facilitators: ["id"],
  owners: ["id"],
};

/** A literal, since a partial index is not used for a bound value. */
export const NOT_CROWD = sql<boolean>`crowd = 0`;

/** The statements that lead to each version. SQLite and PostgreSQL run the same. */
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
  [
    "create table limits (name text primary key, per_minute integer, at_once integer, next double precision not null)",
    `create table claims (id text primary key, name text not null, flying integer not null, waiting integer not null,
      urgent integer not null, since double precision not null, expires double precision not null)`,
    "create table holds (service text primary key, urgent double precision not null, patient double precision not null)",
    "create table batches (id text primary key, terms text not null, account text not null)",
    `create table errands (id text primary key, batch text not null, episode text, record integer, task text not null,
      holder text, outcome text)`,
  ],
  [
    "create table vigils (name text primary key, since double precision not null, seen double precision not null)",
    "create table drivers (room text primary key, holder text not null, work text, position integer not null)",
  ],
  [
    `create table facilitators (id text primary key, issuer text not null, subject text not null, name text,
      email text, rules text not null)`,
    "create table owners (id text primary key, facilitator text not null)",
    "create index owners_by_facilitator on owners (facilitator)",
  ],
  [
    `create table maps (id text primary key, room text not null, step text not null, key text not null, holder text,
      position integer not null, edition integer not null, closed integer not null)`,
    `create table map_parts (map text not null references maps on delete cascade, name text not null,
      edition integer not null, bytes bytea not null, primary key (map, name))`,
  ],
  [
    "create table studies (id text primary key, filed text not null, errand text)",
    `create table files (study text not null references studies on delete cascade, path text not null,
      edition text not null, size double precision not null, primary key (study, path))`,
    `create table pieces (study text not null, path text not null, start double precision not null, bytes bytea not null,
      primary key (study, path, start), foreign key (study, path) references files on delete cascade)`,
  ],
];

/** Text is compared by its bytes, as in SQLite, whatever language the database was made for. */
const forPostgres = (statement: string): string => statement.replace(/\btext\b/g, 'text collate "C"');

async function prepareSchema(within: Kysely<Tables>, file: string): Promise<void> {
  const facts = sql<{
    encoding: string;
    schema: string | null;
  }>`select current_setting('server_encoding') as encoding, current_schema() as schema`;
  const [{ encoding, schema } = {}] = (await facts.execute(within)).rows;
  if (encoding !== "UTF8") {
    throw new InputError(`Its encoding is ${encoding}, which cannot hold everyone's words.`, {
      file,
      fix: "Make it with: createdb -E UTF8 -T template0",
    });
  }
  // Asking first spares a user who was given the schema from needing the right to make one.
  if (schema === null) await sql`create schema ${sql.id(SCHEMA)}`.execute(within);
}

/** Version 1 gained a column while in use, so the first SQLite files lack it. */
async function completeFirstVersion(within: Kysely<Tables>): Promise<void> {
  const { rows } = await sql<{ name: string }>`select name from pragma_table_info('people')`.execute(within);
  if (rows.length === 0 || rows.some(({ name }) => name === "listed")) return;
  await sql`alter table people add column listed integer not null default 0`.execute(within);
}

async function versionOf(database: Kysely<Tables>, file: string): Promise<number> {
  const version = (await database.selectFrom("versions").select("version").execute()).length;
  if (version <= MIGRATIONS.length) return version;
  throw new InputError(`A newer Folkmoot wrote this database (version ${version}, not ${MIGRATIONS.length}).`, {
    file,
    fix: "Upgrade Folkmoot, or use another database.",
  });
}

/** All the way or not at all, however many processes begin at once. Only tests stop at an earlier version. */
export async function migrate(database: Kysely<Tables>, file: string, upTo = MIGRATIONS.length): Promise<void> {
  // Most openings find it done, and then wait for no writer.
  if ((await versionOf(database, file).catch(() => 0)) === upTo) return;
  await inTurn(database, "migrating", async (within) => {
    if (isPostgres(within)) await prepareSchema(within, file);
    else await completeFirstVersion(within);
    await sql`create table if not exists versions (version integer primary key)`.execute(within);
    for (let version = await versionOf(within, file); version < upTo; version++) {
      for (const statement of MIGRATIONS[version] ?? []) {
        await sql.raw(isPostgres(within) ? forPostgres(statement) : statement).execute(within);
      }
      await within
        .insertInto("versions")
        .values({ version: version + 1 })
        .execute();
    }
  });
}
