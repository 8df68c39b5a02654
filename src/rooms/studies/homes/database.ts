import { mkdir } from "node:fs/promises";
import { type Kysely, sql } from "kysely";
import { Turns } from "../../../jobs/turns.ts";
import { Mirror, Overtaken, pathsWithin } from "../../../store/sql/mirror.ts";
import type { Tables } from "../../../store/sql/schema.ts";
import { putStudy } from "../../../store/studies.ts";
import { Cabinet, type Part, type Place } from "../cabinet.ts";
import { type Filed, filedIn, type Home, type Loan, textOf } from "../home.ts";
import { Copies, removeAbandoned } from "./copies.ts";

/** A copy that nobody has read for so long is removed. */
const IDLE_MS = 600_000;
const ABANDONED_MS = 60_000;
/** A process that freezes while it has a study's row loses it after this long. */
const PATIENCE = sql`select set_config('idle_in_transaction_session_timeout', '10s', true)`;

type Row = Tables["studies"];

const fromRow = ({ filed, errand }: Row): Filed => filedIn(filed, errand === null ? undefined : JSON.parse(errand));
const rowOf = (filed: Filed): Row => ({
  id: filed.id,
  filed: textOf(filed),
  errand: filed.errand ? JSON.stringify(filed.errand) : null,
});

/** Nothing else changes it until the transaction ends. */
async function held(within: Kysely<Tables>, id: string): Promise<Filed | undefined> {
  await PATIENCE.execute(within);
  const row = await within.selectFrom("studies").selectAll().where("id", "=", id).forUpdate().executeTakeFirst();
  return row && fromRow(row);
}

/** The studies of a deployment on PostgreSQL. A process copies what it needs of their files, and saves what it changes. */
export class DatabaseHome implements Home {
  readonly cabinet: Cabinet;
  private readonly mirrors = new Map<string, { mirror: Mirror; used: number }>();
  private readonly turns = new Turns();
  private readonly timer = setInterval(() => removeAbandoned().catch(() => {}), ABANDONED_MS).unref();

  private constructor(
    private readonly database: Kysely<Tables>,
    private readonly copies: Copies,
    private readonly release?: (id: string) => Promise<void>,
  ) {
    this.cabinet = new Cabinet(copies.folder);
  }

  /** `release` has this process forget what it read from a study's copy. */
  static async open(database: Kysely<Tables>, release?: (id: string) => Promise<void>): Promise<DatabaseHome> {
    await removeAbandoned();
    return new DatabaseHome(database, await new Copies().ready(), release);
  }

  async find(id: string): Promise<Filed | undefined> {
    const row = await this.database.selectFrom("studies").selectAll().where("id", "=", id).executeTakeFirst();
    return row && fromRow(row);
  }

  async list(only?: "wanted"): Promise<Filed[]> {
    const all = this.database.selectFrom("studies").selectAll();
    return (await (only ? all.where("errand", "is not", null) : all).execute()).map(fromRow);
  }

  async add(filed: Filed, fill: (given: string) => Promise<void>): Promise<void> {
    const copies = await new Copies().ready();
    try {
      const cabinet = new Cabinet(copies.folder);
      await fill(await cabinet.make(filed.id));
      const folder = cabinet.pathOf(filed.id, "");
      await this.database.transaction().execute((within) => putStudy(within, folder, rowOf(filed)));
    } finally {
      await copies.remove();
    }
  }

  change(id: string, how: (filed: Filed) => Partial<Filed> | undefined, dropping?: Place): Promise<Filed | undefined> {
    return this.database.transaction().execute(async (within) => {
      const before = await held(within, id);
      const changes = before && how(before);
      if (!before || !changes) return before;
      const after = { ...before, ...changes };
      const { filed, errand } = rowOf(after);
      await within.updateTable("studies").set({ filed, errand }).where("id", "=", id).execute();
      if (dropping) await within.deleteFrom("files").where("study", "=", id).where(pathsWithin(dropping)).execute();
      return after;
    });
  }

  async remove(id: string, first: () => Promise<unknown>): Promise<void> {
    const gone = await this.database.deleteFrom("studies").where("id", "=", id).returning("id").executeTakeFirst();
    if (gone) await first();
    await this.turns.take(id, () => this.forget(id));
  }

  reading<T>(part: Part, work: () => Promise<T>): Promise<T> {
    return this.mirrored(part, work);
  }

  writing<T>(part: Part, work: () => Promise<T>): Promise<T> {
    return this.mirrored(part, async (mirror) => {
      await mkdir(mirror.folder, { recursive: true, mode: 0o700 });
      try {
        const result = await work();
        await this.save(this.copies, mirror, part);
        return result;
      } catch (error) {
        for (const path of await mirror.changed(part.path)) await mirror.drop(path);
        throw error;
      }
    });
  }

  async lend(id: string, holder: string, { read, written }: Parameters<Home["lend"]>[2]): Promise<Loan> {
    const copies = await new Copies().ready();
    const cabinet = new Cabinet(copies.folder);
    const lent = [...written, ...read].map((part) => ({
      part,
      mirror: new Mirror(cabinet.pathOf(part.id, ""), part.id),
    }));
    try {
      for (const { mirror, part } of lent) await this.fetch(mirror, part);
    } catch (error) {
      await copies.remove();
      throw error;
    }
    const save = async (): Promise<void> => {
      for (const { mirror, part } of lent.slice(0, written.length))
        await this.save(copies, mirror, part, { id, holder });
    };
    return { cabinet, save, close: () => copies.remove() };
  }

  async tidy(): Promise<void> {
    for (const [id, copy] of this.mirrors) {
      // One that is in use is looked at next time.
      if (this.turns.has(id)) continue;
      await this.turns.take(id, async () => {
        if (performance.now() - copy.used > IDLE_MS || !(await this.find(id))) return this.forget(id);
        const outdated = await copy.mirror.outdated(this.database);
        if (outdated.length > 0) await this.release?.(id);
        for (const path of outdated) await copy.mirror.drop(path);
      });
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.turns.settled();
    await this.copies.remove();
  }

  private mirrored<T>(part: Part, work: (mirror: Mirror) => Promise<T>): Promise<T> {
    const { id } = part;
    return this.turns.take(id, async () => {
      const mirror = this.mirrors.get(id)?.mirror ?? new Mirror(this.cabinet.pathOf(id, ""), id);
      this.mirrors.set(id, { mirror, used: performance.now() });
      await this.copies.ready();
      await this.fetch(mirror, part);
      return work(mirror);
    });
  }

  private async forget(id: string): Promise<void> {
    if (!this.mirrors.has(id)) return;
    await this.release?.(id);
    await this.cabinet.remove(id);
    this.mirrors.delete(id);
  }

  private fetch(mirror: Mirror, { path }: Part): Promise<void> {
    const moment = this.database.transaction().setAccessMode("read only").setIsolationLevel("repeatable read");
    return moment.execute((within) => mirror.fetch(within, path));
  }

  /** `by` is the study whose errand this is, which for a mediation is not the one that is written to. */
  private async save(copies: Copies, mirror: Mirror, part: Part, by?: { id: string; holder: string }): Promise<void> {
    const paths = await mirror.changed(part.path);
    if (paths.length === 0) return;
    const committed = await this.database.transaction().execute(async (within) => {
      if (by && (await held(within, by.id))?.errand?.holder !== by.holder) throw new Overtaken();
      if (part.id !== by?.id && !(await held(within, part.id))) throw new Overtaken();
      const saved = await mirror.save(within, part.path, paths);
      if (!copies.isKept()) throw new Overtaken();
      return saved;
    });
    committed();
  }
}
