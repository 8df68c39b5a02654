import { randomBytes } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import Sqlite from "libsql";
import { isDiskFull, messageOf, Unavailable } from "../../core/errors.ts";

// All that is particular to SQLite.

const BUSY_TIMEOUT_MS = 30_000;
const KEPT_STATEMENTS = 300;
const TRIAL_BYTES = 250_000;
const PRAGMAS = ["journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "cache_size = -32000"];

/** Moves the log into the file and empties it, so that no earlier copy of a page is left. */
export async function scrub<Tables>(database: Kysely<Tables>): Promise<void> {
  for (let waited = 0; waited < BUSY_TIMEOUT_MS; waited += 10) {
    const { rows } = await database.executeQuery<{ busy: number }>(
      CompiledQuery.raw("pragma wal_checkpoint(truncate)"),
    );
    if (rows[0]?.busy === 0) return;
    await sleep(10);
  }
  throw new Error("Another program is reading the database, so its log still holds what was erased. Erase again.");
}

export async function hasRoomBeside(file: string): Promise<boolean> {
  const trial = `${file}.room`;
  try {
    await writeFile(trial, randomBytes(TRIAL_BYTES));
    return true;
  } catch (error) {
    if (isDiskFull(error)) return false;
    throw error;
  } finally {
    await rm(trial, { force: true });
  }
}

/** A full or failing disk is an outage, as it is with PostgreSQL. Only for lack of room can the log's index not grow. */
function outageOr(error: unknown): unknown {
  const code = String(Object(error).code);
  if (!/^SQLITE_(?:FULL|IOERR)/.test(code)) return error;
  const isFull = ["SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"].includes(code);
  return new Unavailable(isFull ? "The database's disk is full." : messageOf(error), { cause: error });
}

const isBusy = (error: unknown): boolean => /^SQLITE_BUSY/.test(String((error as { code?: unknown }).code));

/** libsql ends the process if it is given a value of a kind that it cannot bind. */
function bound(value: unknown): unknown {
  if (value === null || value instanceof Uint8Array || ["string", "number", "bigint"].includes(typeof value)) {
    return value;
  }
  throw new TypeError(`SQLite cannot store a value of type ${typeof value}.`);
}

class Connection implements DatabaseConnection {
  private readonly statements = new Map<string, { statement: Sqlite.Statement; reads: boolean }>();

  constructor(readonly sqlite: Sqlite.Database) {}

  /** SQLite's own busy timeout would put the whole thread to sleep, so the waiting is done here. */
  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    for (let waited = 0; ; ) {
      try {
        return this.attempt(query);
      } catch (error) {
        if (!isBusy(error) || waited > BUSY_TIMEOUT_MS) throw outageOr(error);
        const pause = 1 + Math.min(waited / 20, 20);
        waited += pause;
        await sleep(pause);
      }
    }
  }

  private attempt<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    let kept = this.statements.get(sql);
    if (!kept) {
      if (this.statements.size >= KEPT_STATEMENTS) this.statements.clear();
      const statement = this.sqlite.prepare(sql);
      kept = { statement, reads: statement.columns().length > 0 };
      this.statements.set(sql, kept);
    }
    const values = parameters.map(bound);
    if (kept.reads) return { rows: kept.statement.all(values) as Row[] };
    return { rows: [], numAffectedRows: BigInt(kept.statement.run(values).changes) };
  }

  streamQuery(): never {
    throw new Error("A stream would hold the only connection. Read in pages.");
  }

  async run(sql: string): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(sql));
  }

  close(): void {
    this.statements.clear();
    this.sqlite.close();
  }
}

function driverFor(file: string): Driver {
  let connection: Connection;
  let free: Promise<void> = Promise.resolve();
  let release = (): void => {};
  const acquireConnection = async (): Promise<Connection> => {
    const before = free;
    let mine = (): void => {};
    free = new Promise((resolve) => {
      mine = resolve;
    });
    await before;
    release = mine;
    return connection;
  };
  return {
    async init() {
      // It holds private answers, so it is for its owner's eyes. SQLite gives the log the same mode.
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      // Closing any descriptor of a file drops the locks that this process has on it.
      if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
      connection = new Connection(new Sqlite(file));
      for (const pragma of PRAGMAS) await connection.run(`pragma ${pragma}`);
    },
    acquireConnection,
    releaseConnection: async () => release(),
    // The write lock is taken at once: a transaction that read first could not wait for it.
    beginTransaction: (_, { accessMode }) => connection.run(accessMode === "read only" ? "begin" : "begin immediate"),
    commitTransaction: () => connection.run("commit"),
    async rollbackTransaction() {
      if (connection.sqlite.inTransaction) await connection.run("rollback");
    },
    async destroy() {
      (await acquireConnection()).close();
      release();
    },
  };
}

/** One connection, which queries and transactions take in turn. */
export function sqliteAt(file: string): Dialect {
  return {
    createDriver: () => driverFor(file),
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (database) => new SqliteIntrospector(database),
  };
}
