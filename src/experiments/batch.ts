import { setMaxListeners } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { InputError, isDiskFull, ModelError, messageOf, RunStopped } from "../core/errors.ts";
import { listed } from "../formats/wording.ts";
import { uniqueBy } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";
import { count } from "../report/phrases.ts";
import type { Setup } from "../report/setup.ts";
import { loadRecord, makeFolder, publishRecord } from "../run/folder.ts";
import type { Status } from "../run/progress.ts";
import type { Attendant } from "../run/sitting.ts";
import { takeLease } from "../store/lease.ts";
import type { Caps } from "./account.ts";
import { unpriced } from "./cashier.ts";
import { begin, type Ended, type Episode, episodeIn, type Scenario } from "./episode.ts";
import { Here } from "./here.ts";
import { Ledger } from "./ledger.ts";
import { playAll, type Scout } from "./scouting.ts";
import type { Booking, Venue } from "./venue.ts";

// Many episodes in one folder, run together under common limits. It knows nothing of grids or measures.

/** With more episodes than this, their own pages are left for `folkmoot report` to write. */
export const MOST_REPORTS = 100;

export interface BatchOptions extends Caps {
  /** Calls to hosted models at a time, over all episodes, or on each worker. */
  concurrency?: number;
  /** Has `folkmoot worker` processes play the episodes, through the database in DATABASE_URL. */
  workers?: boolean;
  /** False leaves the episodes' own pages to the caller. */
  withReports?: boolean;
  /** Asked when an episode's turn comes. One that may not begin is left unfinished, and that is no fault. */
  mayBegin?(episode: Episode): boolean;
  /** What the user knows it as, if not an experiment. */
  nouns?: typeof NOUNS;
}

const NOUNS = { whole: "an experiment", doing: "Running", one: "episode" };

export interface Fate<Kept> {
  status: "finished" | "failed" | "unfinished";
  /** Why it failed. */
  reason: string | null;
  /** It had finished in an earlier sitting. */
  cached: boolean;
  /** From its record as it stands. Null if it has none that can be read. */
  kept: Kept | null;
}

export const episodeFolder = ({ id }: Pick<Episode, "id">): string => `episodes/${id}`;

export class Batch<Kept> {
  readonly ledger: Ledger;
  /** By episode id. */
  readonly fates = new Map<string, Fate<Kept>>();
  private readonly episodes: Episode[];
  private readonly file: string;
  private readonly running = new Map<Episode, () => Status>();
  private stopped: string | null = null;
  private outage: string | null = null;

  /** Episodes begin in the order given. `keep` takes what is wanted from each, since their records are too many to hold. */
  constructor(
    private readonly folder: string,
    episodes: readonly Episode[],
    private readonly options: BatchOptions,
    private readonly keep: (ended: Ended, episode: Episode) => Kept,
  ) {
    this.file = join(folder, "spending.jsonl");
    const isOther = (name: string): boolean => !name.startsWith("spending.jsonl");
    if (
      existsSync(folder) &&
      !existsSync(this.file) &&
      (!statSync(folder).isDirectory() || readdirSync(folder).some(isOther))
    ) {
      throw new InputError(
        `This holds something other than ${(options.nouns ?? NOUNS).whole}, and is never overwritten.`,
        {
          file: folder,
          fix: "Give another --out.",
        },
      );
    }
    this.episodes = uniqueBy(episodes, ({ id }) => id);
    this.ledger = new Ledger(this.file, options);
  }

  /** Finds what earlier sittings left, and gives the episodes that are still to run. */
  async survey(signal?: AbortSignal): Promise<Episode[]> {
    await pLimit(4).map(this.episodes, async (episode) => {
      signal?.throwIfAborted();
      await this.note(episode, null);
    });
    if (this.ledger.caps.maxCost !== undefined) {
      const unknown = this.scenarios.flatMap(({ models }) => models).find(({ price }) => !price);
      if (unknown) throw unpriced(unknown);
    }
    return this.pending;
  }

  /** Runs what `survey` found, then calls `finish`, with the reason if it ended early, while the folder is still held. */
  async run<T>(given: Attendant, finish: (stopped: string | null) => Promise<T>, scout?: Scout<Kept>): Promise<T> {
    const said = new Set<string>();
    const attendant = { ...given, say: (note: string) => said.has(note) || (said.add(note) && given.say(note)) };
    if (given.signal) setMaxListeners(0, given.signal);
    const { pending } = this;
    const venue = await this.venueFor(pending, attendant);
    try {
      await venue.check();
      await makeFolder(this.folder);
      const lease = takeLease(this.file);
      try {
        this.ledger.open();
        try {
          await this.playAt(venue, pending, attendant, scout);
        } finally {
          await venue.leave?.();
        }
        return await finish(this.stopped ?? this.outage);
      } finally {
        lease.release();
      }
    } finally {
      await venue.close();
    }
  }

  private get pending(): Episode[] {
    return this.episodes.filter(({ id }) => this.fates.get(id)?.status !== "finished");
  }

  private get scenarios(): Scenario[] {
    return [...new Set(this.pending.map(({ scenario }) => scenario))];
  }

  private async venueFor(episodes: Episode[], attendant: Attendant): Promise<Venue> {
    const { folder, ledger, scenarios, options } = this;
    const { concurrency, workers, mayBegin } = options;
    const isWary = mayBegin !== undefined || Object.keys(ledger.caps).length > 0;
    const booking: Booking = { folder, episodes, scenarios, ledger, attendant, concurrency, isWary };
    for (const note of scenarios.flatMap(({ outset }) => outset.setup.notes)) attendant.say(note);
    if (ledger.away && !workers)
      attendant.say("An earlier run left work with the workers. Only a run with --workers collects and counts it.");
    return workers ? (await import("./workers/away.ts")).Away.open(booking) : new Here(booking);
  }

  private async playAt(venue: Venue, pending: Episode[], attendant: Attendant, scout?: Scout<Kept>): Promise<void> {
    const setups = await venue.open();
    const recipients = [...new Set([...setups.values()].flatMap((setup) => setup.recipients))];
    if (recipients.length > 0) attendant.say(`People's words go to ${listed(recipients)}.`);
    if (pending.length > 0) attendant.began?.(this.folder, this.watching(pending));
    const play = async (episode: Episode): Promise<void> => {
      await this.play(episode, setups.get(episode.scenario) as Setup, venue, attendant);
      const { status, kept } = this.fates.get(episode.id) as Fate<Kept>;
      if (status === "finished" && kept) scout?.learn(episode, kept);
      this.stopped ??= scout?.fault?.message ?? null;
    };
    await playAll(pending, (episode) => venue.inTurn(() => play(episode)), scout);
  }

  private async play(episode: Episode, setup: Setup, venue: Venue, attendant: Attendant): Promise<void> {
    if (attendant.signal?.aborted) this.stopped ??= messageOf(attendant.signal.reason);
    if (this.stopped || this.options.mayBegin?.(episode) === false) return;
    const withReport = this.options.withReports ?? this.episodes.length <= MOST_REPORTS;
    try {
      const folder = join(this.folder, episodeFolder(episode));
      const changes = await begin(episode, folder, setup);
      await venue.play({ episode, folder, setup, changes, began: (_, status) => this.running.set(episode, status) });
      const record = await loadRecord(folder);
      const ended = { record, result: await publishRecord(folder, record, { withReport }) };
      this.fates.set(episode.id, { status: "finished", reason: null, cached: false, kept: this.keep(ended, episode) });
    } catch (error) {
      // Every later episode would be paid for and then meet the same full disk.
      const isStop =
        error instanceof RunStopped ||
        (!(error instanceof ModelError) && isDiskFull(error)) ||
        attendant.signal?.aborted;
      if (isStop) this.stopped ??= messageOf(attendant.signal?.reason ?? error);
      else if (error instanceof ModelError && error.fault === "unavailable") this.outage ??= error.message;
      await this.note(episode, isStop ? null : messageOf(error));
    } finally {
      this.running.delete(episode);
    }
  }

  private async note(episode: Episode, reason: string | null): Promise<void> {
    try {
      const folder = join(this.folder, episodeFolder(episode));
      const ended = await episodeIn(folder);
      // One that was killed between its record's end and its result is run again, which costs nothing.
      const cached = reason === null && ended?.result.finished === true && existsSync(join(folder, "result.json"));
      const status = cached ? "finished" : reason === null ? "unfinished" : "failed";
      this.fates.set(episode.id, { status, reason, cached, kept: ended && this.keep(ended, episode) });
    } catch (error) {
      this.fates.set(episode.id, { status: "failed", reason: reason ?? messageOf(error), cached: false, kept: null });
    }
  }

  /** Episodes count by their estimated time, so that cheap conditions do not flatter the time left. */
  private watching(pending: readonly Episode[]): () => Status {
    const started = performance.now();
    const before = new Map(this.fates);
    const weightOf = ({ scenario }: Episode): number => scenario.estimate.seconds + 1;
    const whole = sum(pending.map(weightOf));
    const reached = new WeakMap<Episode, number>();
    // A step that gives no plan has no share, and must not take back what its episode has done.
    const shareOf = (episode: Episode, { share }: Status): number => {
      reached.set(episode, share ?? reached.get(episode) ?? 0);
      return reached.get(episode) as number;
    };
    return () => {
      const ended = pending.filter((episode) => this.fates.get(episode.id) !== before.get(episode.id));
      const underWay = Array.from(this.running, ([episode, status]) => weightOf(episode) * shareOf(episode, status()));
      const share = (sum(ended.map(weightOf)) + sum(underWay)) / (whole || 1);
      const secondsLeft = (((performance.now() - started) / 1000) * (1 - share)) / share;
      const { doing, one } = this.options.nouns ?? NOUNS;
      return {
        doing: `${doing} ${count(pending.length, one)}`,
        calls: this.ledger.spent.calls,
        ...(share > 0 ? { share, secondsLeft } : { share: null, secondsLeft: null }),
      };
    };
  }
}
