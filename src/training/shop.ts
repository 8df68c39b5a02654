import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { RunStopped } from "../core/errors.ts";
import { Batch, type BatchOptions } from "../experiments/batch.ts";
import type { Ended, Episode } from "../experiments/episode.ts";
import type { Tuning } from "../formats/training.ts";
import { range } from "../maths/lists.ts";
import { count } from "../report/phrases.ts";
import type { Learning } from "../report/training/shape.ts";
import { makeFolder, replace } from "../run/folder.ts";
import type { Status } from "../run/progress.ts";
import type { Attendant } from "../run/sitting.ts";
import type { Base } from "./course.ts";
import type { Room } from "./memory.ts";
import type { Environment } from "./trainer/environment.ts";
import { runTrainer, type TrainerEvent } from "./trainer/process.ts";

// Where a course is carried out: its folder, its episodes and its trainer. What is finished there is not done again.

export interface Means {
  base: Base;
  seed: number;
  tuning: Tuning;
  caps: Pick<BatchOptions, "concurrency" | "maxCalls" | "maxCost">;
  /** Absent if nothing is to be trained. */
  trainer?: { environment: Environment; room: Room };
  /** Told whenever the trainer has taken a step. */
  onStep(learning: Learning): Promise<void>;
}

export interface Job {
  /** A module in the trainer's `methods`. */
  method: string;
  rows: readonly object[];
  /** The tokens of the longest row. */
  tokens: number;
  /** What that method's job has beyond the common keys. */
  more?: object;
  /** Plays a step's episodes, for a method that asks for them. */
  play?(step: number, policy: string): Promise<{ reply: unknown; reward: number }>;
}

const linesOf = (rows: readonly object[]): string[] => rows.map((row) => `${JSON.stringify(row)}\n`);

export class Shop {
  /** The folders of the exported data sets, and of the result. */
  readonly data: string;
  readonly model: string;
  readonly notes = new Set<string>();
  learning: Learning | null = null;
  status: () => Status = () => ({ doing: "Preparing", share: null, secondsLeft: null, calls: 0 });
  private isTraining = false;

  constructor(
    readonly folder: string,
    readonly attendant: Attendant,
    readonly means: Means,
  ) {
    this.data = join(folder, "data");
    this.model = resolve(folder, "model");
  }

  /** A place among what is kept only to carry on from. */
  work(name: string): string {
    return resolve(this.folder, "work", name);
  }

  /** Shows work that has a count of its own, and gives the way to say how far it is. */
  begin(doing: string, total: number, from = 0): (done: number, detail?: string) => void {
    const started = performance.now();
    let now: Status = { doing, share: null, secondsLeft: null, calls: 0 };
    this.status = () => now;
    return (done, detail) => {
      const secondsLeft = (((performance.now() - started) / 1000) * (total - done)) / (done - from);
      now = { ...now, detail, share: done / total, secondsLeft };
    };
  }

  /** The JSON that is kept under this name, if any is. */
  private async kept<T>(name: string): Promise<T | undefined> {
    const file = this.work(`${name}.json`);
    return existsSync(file) ? JSON.parse(await readFile(file, "utf8")) : undefined;
  }

  /** Does some work once, and keeps its JSON under this name. */
  async once<T>(name: string, work: () => Promise<T>): Promise<T> {
    const kept = await this.kept<T>(name);
    if (kept !== undefined) return kept;
    const value = await work();
    await replace(this.work(`${name}.json`), JSON.stringify(value));
    return value;
  }

  async export(name: string, rows: readonly object[]): Promise<string> {
    await makeFolder(this.data);
    await replace(join(this.data, name), linesOf(rows));
    return `data/${name}`;
  }

  /** What `keep` takes from each episode, or null for one that failed. `doing` is as in "Testing the base on". */
  async play<Kept>(
    doing: string,
    episodes: readonly Episode[],
    keep: (ended: Ended, episode: Episode, index: number) => Kept,
  ): Promise<(Kept | null)[]> {
    const options = { ...this.means.caps, withReports: false, nouns: { whole: "episodes", doing, one: "episode" } };
    const places = new Map(episodes.map(({ id }, index) => [id, index]));
    const batch = new Batch(join(this.folder, "runs"), episodes, options, (ended, episode) =>
      ended.result.finished ? keep(ended, episode, places.get(episode.id) as number) : null,
    );
    await batch.survey(this.attendant.signal);
    const began: Attendant["began"] = (_, status) => {
      if (!this.isTraining) this.status = status;
    };
    const stopped = await batch.run({ ...this.attendant, began }, async (reason) => reason);
    if (stopped !== null) throw new RunStopped(stopped);
    const fates = episodes.map(({ id }) => batch.fates.get(id));
    const reasons = fates.flatMap((fate) => fate?.reason ?? []);
    if (reasons.length > 0 && reasons.length === fates.length) throw new Error(`Every episode failed. ${reasons[0]}`);
    if (reasons.length > 0) {
      this.notes.add(`${doing} ${count(fates.length, "episode")}: ${reasons.length} failed. ${reasons[0]}`);
    }
    return fates.map((fate) => (fate?.status === "finished" ? fate.kept : null));
  }

  /** Has the trainer fill `model`. It carries on from its last checkpoint. */
  async train(job: Job): Promise<void> {
    if (!existsSync(this.model)) await rm(this.work("trained.json"), { force: true });
    this.learning = await this.once("trained", async () => {
      const { base, seed, tuning, trainer } = this.means;
      if (!trainer) throw new RangeError("This shop has no trainer.");
      const fitting = trainer.room.tokens(job.tokens) / job.tokens;
      const atOnce = range(tuning.batch + 1).findLast((size) => size <= fitting && tuning.batch % size === 0);
      const places = {
        base: await base.folder(this.attendant),
        out: this.model,
        checkpoints: this.work("checkpoints"),
        data: await replace(this.work("rows.jsonl"), linesOf(job.rows)),
      };
      const file = await replace(
        this.work("job.json"),
        JSON.stringify({ ...places, ...tuning, seed, atOnce, ...job.more }),
      );
      const python = await trainer.environment.python();
      this.begin("Starting the trainer", 1);
      this.isTraining = true;
      const [learning, hear] = this.following(job);
      const errand = { python, method: job.method, job: file, log: this.work("trainer.log"), hear };
      await runTrainer(errand, this.attendant).finally(() => {
        this.isTraining = false;
        this.begin("Loading the result", 1);
      });
      return learning;
    });
  }

  private following({ play }: Job): [Learning, (event: TrainerEvent) => Promise<unknown>] {
    const learning: Learning = { device: "", steps: 0, losses: [], rewards: [] };
    let [from, advance] = [0, (_done: number, _detail: string): void => {}];
    const hear = async (told: TrainerEvent): Promise<unknown> => {
      if (told.event === "began") {
        Object.assign(learning, { device: told.device, steps: told.steps });
        from = told.step;
        if (from > 0) this.attendant.say(`Carrying on from the checkpoint at step ${from} of ${told.steps}.`);
        advance = this.begin(`Training on the ${told.device === "cpu" ? "CPU" : "GPU"}`, told.steps, from);
      } else if (told.event === "step") {
        learning.losses[told.step - 1] = told.loss;
        const reward = play && (await this.kept<number | null>(`reward-${told.step}`));
        if (typeof reward === "number") learning.rewards[told.step - 1] = reward;
        const figure = typeof reward === "number" ? `reward ${reward.toFixed(3)}` : `loss ${told.loss.toFixed(3)}`;
        if (told.step > from) advance(told.step, `step ${told.step} of ${learning.steps}, ${figure}`);
        await this.means.onStep(learning);
      } else if (told.event === "play" && play) {
        const { reply, reward } = await play(told.step, told.policy);
        await replace(this.work(`reward-${told.step + 1}.json`), JSON.stringify(reward));
        return reply;
      }
      return undefined;
    };
    return [learning, hear];
  }
}
