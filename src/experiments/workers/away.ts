import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import pLimit from "p-limit";
import { InputError, ModelError, messageOf, RunStopped } from "../../core/errors.ts";
import { Queues } from "../../jobs/queues.ts";
import type { Setup } from "../../report/setup.ts";
import { needsOf } from "../../run/equipment.ts";
import { type Database, openDatabase } from "../../store/sql/database.ts";
import { databaseUrlFor } from "../../store/sql/location.ts";
import { episodeFolder } from "../batch.ts";
import type { Scenario } from "../episode.ts";
import type { Booking, Fixture, Venue } from "../venue.ts";
import { SharedBook } from "./book.ts";
import { extend, linesIn } from "./carrying.ts";
import type { Errand, Outcome, Task } from "./errands.ts";
import { Marker, VERSION } from "./marks.ts";
import { Post } from "./post.ts";

/**
 * For each worker, the episodes that wait in the queue. More are handed over only as those are taken, so a second
 * experiment gets its share at once, and little is left behind by a command that is killed.
 */
const BACKLOG = { usual: 4, wary: 1 };
const PREPARED_AT_ONCE = 32;
const GONE =
  "What the last run left with the workers is not in this database. Those episodes are played again, and what was spent on them after it stopped is not counted.";

function errorOf({ kind, message }: NonNullable<Outcome["fault"]>): Error {
  return kind === "lacking" || kind === "stopped" ? new RunStopped(message) : new ModelError(kind, message);
}

/** Has `folkmoot worker` processes play episodes. Each record is lent to the database, and collected when it ends. */
export class Away implements Venue {
  private readonly marker = new Marker();
  private readonly limit = pLimit(1);
  /** By episode id, what a command that was killed had handed over. */
  private readonly left = new Map<string, Errand>();
  private line: { book: SharedBook; post: Post } | undefined;

  private constructor(
    private readonly booking: Booking,
    private readonly database: Database,
    private readonly queues: Queues,
  ) {}

  static async open(booking: Booking): Promise<Away> {
    const url = databaseUrlFor("--workers", booking.attendant.env);
    const database = await openDatabase(url);
    try {
      return new Away(booking, database, await Queues.open(url));
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  async check(): Promise<void> {
    if (this.booking.scenarios.some(({ sit }) => sit)) throw new Error("Workers play only what a brief's agenda says.");
  }

  async open(): Promise<Map<Scenario, Setup>> {
    const { ledger, attendant, concurrency, episodes, isWary } = this.booking;
    const wasAway = ledger.away !== null;
    const batch = ledger.away?.batch ?? randomUUID();
    ledger.lend(batch);
    const [book, post] = [
      new SharedBook(this.database.sql, batch),
      new Post(this.database, this.queues, batch, attendant),
    ];
    this.line = { book, post };
    const where = { folder: resolve(this.booking.folder), host: hostname() };
    const terms = { sitting: randomUUID(), version: VERSION, concurrency, ...where };
    if (!(await post.patiently(() => book.open(ledger, terms))) && wasAway) attendant.say(GONE);
    const wanted = new Set(episodes.map(({ id }) => id));
    for (const errand of await post.outstanding()) {
      if (errand.episode !== null && wanted.has(errand.episode)) this.left.set(errand.episode, errand);
      else await this.collect(errand);
    }
    post.watch({
      busy: (workers, taken) => {
        this.limit.concurrency = taken + Math.max(1, workers * BACKLOG[isWary ? "wary" : "usual"]);
      },
      tick: () => Promise.all([book.copyTo(ledger), book.beat()]),
    });
    return this.prepare();
  }

  inTurn(work: () => Promise<void>): Promise<void> {
    return this.limit(work);
  }

  async play({ episode: { id }, folder, setup, changes }: Fixture): Promise<void> {
    const left = this.left.get(id);
    this.left.delete(id);
    // What stopped it in an earlier sitting, such as a lower cap, may no longer hold.
    if (left && !(await this.playOut(left, id))) return;
    const task = { marks: this.marker.marksOf(setup), changes };
    const error = await this.playOut(await this.post.put(task, { id, lines: await linesIn(folder) }), id);
    if (error) throw error;
  }

  async leave(): Promise<void> {
    if (!this.line) return;
    const { book, post } = this.line;
    const { ledger, attendant } = this.booking;
    await post.close();
    try {
      for (const errand of await post.outstanding()) await this.collect(errand);
      await book.close(ledger);
      ledger.lend(null);
    } catch (error) {
      attendant.say(`${messageOf(error)} The next run with --workers collects what is left in the database.`);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.queues.close(), this.database.close()]);
  }

  private get post(): Post {
    return this.line?.post as Post;
  }

  /** The keys and the endpoints are the workers', so one of them opens the models. Many scenarios need the same. */
  private async prepare(): Promise<Map<Scenario, Setup>> {
    const asked = new Map<string, Promise<Setup>>();
    const limit = pLimit(PREPARED_AT_ONCE);
    const setups = this.booking.scenarios.map(async (scenario): Promise<[Scenario, Setup]> => {
      const { record, setup } = scenario.outset;
      const task: Task = {
        marks: this.marker.marksOf(setup),
        setup: { ...setup, agenda: setup.agenda.map((step) => ({ ...step, settings: {} })), notes: [] },
        needs: needsOf(record, setup, scenario.outlook),
      };
      const key = JSON.stringify(task);
      if (!asked.has(key))
        asked.set(
          key,
          limit(() => this.provided(task)),
        );
      const ready = await (asked.get(key) as Promise<Setup>);
      for (const note of ready.notes) this.booking.attendant.say(note);
      return [
        scenario,
        { ...setup, ...ready, agenda: setup.agenda, notes: [...new Set([...setup.notes, ...ready.notes])] },
      ];
    });
    try {
      return new Map(await Promise.all(setups));
    } catch (error) {
      await this.post.close();
      await Promise.allSettled(setups);
      throw error;
    }
  }

  private async provided(task: Task): Promise<Setup> {
    const errand = await this.post.put(task);
    const { setup, fault } = await this.post.outcomeOf(errand);
    await this.post.remove(errand);
    if (fault) throw fault.kind === "lacking" ? new InputError(fault.message) : errorOf(fault);
    return setup as Setup;
  }

  /** Gives why the folder's record is not finished, if it is not. */
  private async playOut(errand: Errand, episode: string): Promise<Error | null> {
    const { seconds, fault } = await this.post.outcomeOf(errand).catch(async (error: unknown) => {
      await this.collect(errand);
      throw error;
    });
    const isCollected = await this.collect(errand);
    this.booking.ledger.clock(episode, seconds);
    if (fault) return errorOf(fault);
    return isCollected ? null : new Error("Its record was changed while a worker had it.");
  }

  /** It leaves the database only once the folder has it on disk. */
  private async collect(errand: Errand): Promise<boolean> {
    const { episode: id } = errand;
    const lines = await this.post.recall(errand);
    const isCollected = id !== null && (await extend(join(this.booking.folder, episodeFolder({ id })), lines));
    await this.post.remove(errand);
    return isCollected;
  }
}
