import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { InputError, ModelError, messageOf, RunStopped } from "../../core/errors.ts";
import { Journal } from "../../core/journal.ts";
import type { Host } from "../../core/model.ts";
import type { Store } from "../../core/store.ts";
import type { Handler } from "../../jobs/kind.ts";
import { pacedHost } from "../../jobs/pace.ts";
import { type Setup, setupOf } from "../../report/setup.ts";
import { Equipment } from "../../run/equipment.ts";
import { outlookOf, sitAt } from "../../run/sitting.ts";
import type { Database } from "../../store/sql/database.ts";
import { type Sharing, sharing } from "../sharing.ts";
import { SharedBook, type Terms, Unreachable } from "./book.ts";
import { Errands, type Outcome, type Taken } from "./errands.ts";
import { Marker, VERSION } from "./marks.ts";

// A worker's side of an experiment.

/** How soon it notices that an episode was called back. */
const WATCH_MS = 1000;
/** A sitting's models stay open for so long after its last episode. */
const LINGER_MS = 30_000;

/** What one sitting's episodes share on this worker. */
interface Kit {
  shared: Sharing;
  marker: Marker;
  users: number;
  idle?: NodeJS.Timeout;
}

class Lacking extends Error {}

/** Bad input before an episode has begun is this machine's, since the command has checked the rest. */
async function setUp<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Lacking(`The worker on ${hostname()} cannot play this. ${error.message}`);
  }
}

function faultOf(error: unknown): Outcome["fault"] {
  const message = messageOf(error);
  if (error instanceof Lacking) return { kind: "lacking", message };
  if (error instanceof RunStopped) return { kind: "stopped", message };
  return { kind: error instanceof ModelError ? error.fault : "failed", message };
}

/** Ends the run at the store's first fault, which is then never taken for the episode's own. */
function guarded(store: Store, run: AbortController): Store {
  const fail = (error: unknown): never => {
    run.abort(new Unreachable(`The record could not be kept: ${messageOf(error)}`));
    throw run.signal.reason;
  };
  return {
    append: (entries) => store.append(entries).catch(fail),
    async *read(only) {
      try {
        yield* store.read(only);
      } catch (error) {
        fail(error);
      }
    },
    close: () => store.close(),
  };
}

export class Player implements Handler<{ errand: string }> {
  private readonly host: Host;
  private readonly errands: Errands;
  /** By sitting. */
  private readonly kits = new Map<string, Kit>();

  constructor(
    host: Host,
    private readonly database: Database,
  ) {
    this.host = pacedHost(host, database);
    this.errands = new Errands(database.sql);
  }

  async run({ errand: id }: { errand: string }, given: AbortSignal): Promise<void> {
    const errand = await this.errands.take(id);
    if (!errand) return;
    const book = new SharedBook(this.database.sql, errand.batch);
    const terms = (await book.read())?.terms;
    if (!terms) return;
    const run = new AbortController();
    const signal = AbortSignal.any([given, run.signal]);
    setMaxListeners(0, signal);
    const store = errand.record === null ? null : guarded(await this.database.records.lease(errand.record), run);
    const letGo = (isMine: boolean): unknown => isMine || run.abort(new RunStopped("The episode was called back."));
    const watch = setInterval(() => errand.isStillMine().then(letGo, () => {}), WATCH_MS);
    const kit = this.kitFor(terms, book);
    const started = performance.now();
    let outcome: Omit<Outcome, "seconds">;
    try {
      outcome = await this.carryOut(errand, store, terms, kit, { ...this.host, signal });
    } catch (error) {
      if (signal.aborted || error instanceof Unreachable) {
        if (await errand.isStillMine()) throw signal.reason ?? error;
        return;
      }
      outcome = { fault: faultOf(error) };
    } finally {
      clearInterval(watch);
      this.release(terms, kit);
    }
    await errand.answer({ ...outcome, seconds: (performance.now() - started) / 1000 });
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.kits.keys(), (sitting) => this.drop(sitting)));
  }

  private async carryOut(
    { task }: Taken,
    store: Store | null,
    { version }: Terms,
    { shared, marker }: Kit,
    host: Host,
  ): Promise<{ setup?: Setup }> {
    await setUp(async () => {
      if (version !== VERSION) throw new InputError(`It runs Folkmoot ${VERSION}, and the command runs ${version}.`);
      marker.check(task.marks);
    });
    if ("needs" in task) {
      return { setup: await setUp(() => new Equipment(task.setup, host, shared).provide(task.setup, task.needs)) };
    }
    const journal = await Journal.open(store as Store);
    const { record } = journal;
    // Whoever received its words before stays on the record, beside this worker's own endpoints.
    const setup = { ...setupOf(record), ...task.changes, recipients: setupOf(record).recipients };
    const equipment = new Equipment(setup, host, shared);
    const outlook = await setUp(() => outlookOf(record, setup, host));
    const ready = await setUp(() => equipment.prepare(record, setup, outlook));
    await sitAt({ journal }, outlook, equipment, host, JSON.parse(JSON.stringify(ready)));
    return {};
  }

  private kitFor({ sitting, concurrency }: Terms, book: SharedBook): Kit {
    const kit = this.kits.get(sitting) ?? {
      shared: sharing(this.host, book, concurrency),
      marker: new Marker(),
      users: 0,
    };
    this.kits.set(sitting, kit);
    clearTimeout(kit.idle);
    kit.users++;
    return kit;
  }

  private release({ sitting }: Terms, kit: Kit): void {
    if (--kit.users === 0) kit.idle = setTimeout(() => this.drop(sitting), LINGER_MS).unref();
  }

  private async drop(sitting: string): Promise<void> {
    const kit = this.kits.get(sitting);
    this.kits.delete(sitting);
    clearTimeout(kit?.idle);
    await kit?.shared.close();
  }
}
