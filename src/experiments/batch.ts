import { setMaxListeners } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { InputError, ModelError, messageOf, RunStopped } from "../core/errors.ts";
import { listed } from "../formats/wording.ts";
import { uniqueBy } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";
import { count } from "../report/phrases.ts";
import type { Setup } from "../report/setup.ts";
import type { Shared } from "../run/equipment.ts";
import { makeFolder } from "../run/folder.ts";
import { Encoders } from "../run/instruments.ts";
import { Models } from "../run/models.ts";
import { CONCURRENCY } from "../run/outset.ts";
import type { Status } from "../run/progress.ts";
import type { Attendant } from "../run/sitting.ts";
import { takeLease } from "../store/lease.ts";
import { type Ended, type Episode, episodeIn, prepare, runEpisode, type Scenario } from "./episode.ts";
import { type Caps, Ledger, unpriced } from "./ledger.ts";
import { playAll, type Scout } from "./scouting.ts";

// Many episodes in one folder, run together under common limits. It knows nothing of grids or measures.

/** With more episodes than this, their own pages are left for `folkmoot report` to write. */
export const MOST_REPORTS = 100;
/** A model that is down fails its own episodes, and is left alone for as long as a timer can run. */
const LEFT_ALONE_MS = 2 ** 31 - 1;

export interface BatchOptions extends Caps {
  /** Calls to hosted models at a time, over all episodes. */
  concurrency?: number;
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
    const shared = { models: new Models(attendant, LEFT_ALONE_MS, this.ledger), encoders: new Encoders(attendant) };
    shared.models.limit(this.options.concurrency ?? CONCURRENCY, null, 0);
    try {
      const setups = await this.prepareAll(attendant, shared);
      await makeFolder(this.folder);
      const lease = takeLease(this.file);
      try {
        this.ledger.open();
        const { pending } = this;
        if (pending.length > 0) given.began?.(this.folder, this.watching(pending));
        const width = this.widthFor([...setups.values()]);
        let left = pending.length;
        const limit = pLimit(width(left));
        const play = async (episode: Episode): Promise<void> => {
          limit.concurrency = width(--left);
          await this.play(episode, setups.get(episode.scenario) as Setup, attendant, shared);
          const { status, kept } = this.fates.get(episode.id) as Fate<Kept>;
          if (status === "finished" && kept) scout?.learn(episode, kept);
          this.stopped ??= scout?.fault?.message ?? null;
        };
        await playAll(pending, (episode) => limit(play, episode), scout);
        return await finish(this.stopped ?? this.outage);
      } finally {
        lease.release();
      }
    } finally {
      await Promise.all([shared.models.close(), shared.encoders.close()]);
    }
  }

  private get pending(): Episode[] {
    return this.episodes.filter(({ id }) => this.fates.get(id)?.status !== "finished");
  }

  private get scenarios(): Scenario[] {
    return [...new Set(this.pending.map(({ scenario }) => scenario))];
  }

  /** A key or a model that the last episode lacks is found before the first is paid for. */
  private async prepareAll(attendant: Attendant, shared: Shared): Promise<Map<Scenario, Setup>> {
    const setups = new Map<Scenario, Setup>();
    for (const scenario of this.scenarios) {
      for (const note of scenario.outset.setup.notes) attendant.say(note);
      setups.set(scenario, await prepare(scenario, attendant, shared));
    }
    const recipients = [...new Set([...setups.values()].flatMap((setup) => setup.recipients))];
    if (recipients.length > 0) attendant.say(`People's words go to ${listed(recipients)}.`);
    return setups;
  }

  /**
   * Episodes at a time, given how many are yet to begin. A model on this machine answers one call at a time, and is
   * quickest when each prompt follows on from the last.
   *
   * An episode may make one call at a time, and none while it is set up and written out, so twice the calls allowed
   * keep them all in flight. The last begin together, or they would run on alone. There are fewer under a cap, since
   * those that it stops have been paid for and show nothing, and under a deadline, which they would overrun.
   */
  private widthFor(setups: readonly Setup[]): (left: number) => number {
    const { concurrency, mayBegin } = this.options;
    const asks = this.scenarios.some(({ estimate }) => estimate.calls > 0);
    if (asks && setups.every(({ recipients }) => recipients.length === 0)) return () => concurrency ?? 1;
    const calls = concurrency ?? CONCURRENCY;
    if (!asks || mayBegin || Object.keys(this.ledger.caps).length > 0) return () => Math.ceil(1.25 * calls);
    return (left) => (left <= 2 * (calls - 1) ? 4 : 2) * calls;
  }

  private async play(episode: Episode, setup: Setup, attendant: Attendant, shared: Shared): Promise<void> {
    if (attendant.signal?.aborted) this.stopped ??= messageOf(attendant.signal.reason);
    if (this.stopped || this.options.mayBegin?.(episode) === false) return;
    const started = performance.now();
    const began: Attendant["began"] = (_, status) => void this.running.set(episode, status);
    const withReport = this.options.withReports ?? this.episodes.length <= MOST_REPORTS;
    try {
      const folder = join(this.folder, episodeFolder(episode));
      const ended = await runEpisode(episode, folder, {
        setup,
        attendant: { ...attendant, began },
        shared,
        withReport,
      });
      this.fates.set(episode.id, { status: "finished", reason: null, cached: false, kept: this.keep(ended, episode) });
    } catch (error) {
      const isStop = error instanceof RunStopped || attendant.signal?.aborted;
      if (isStop) this.stopped ??= messageOf(attendant.signal?.reason ?? error);
      else if (error instanceof ModelError && error.fault === "unavailable") this.outage ??= error.message;
      await this.note(episode, isStop ? null : messageOf(error));
    } finally {
      this.running.delete(episode);
      this.ledger.clock(episode.id, (performance.now() - started) / 1000);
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
    return () => {
      const ended = pending.filter((episode) => this.fates.get(episode.id) !== before.get(episode.id));
      const underWay = Array.from(this.running, ([episode, status]) => weightOf(episode) * (status().share ?? 0));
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
