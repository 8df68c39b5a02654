import type { Event, Purpose } from "../core/events.ts";
import { sum } from "../maths/statistics.ts";
import type { Estimate } from "./estimate.ts";

export interface Status {
  doing: string;
  /** A figure that changes as it goes, such as a loss. */
  detail?: string;
  /** From 0 to 1. Null, like `secondsLeft`, for a procedure that gives no plan. */
  share: number | null;
  secondsLeft: number | null;
  calls: number;
}

interface Task {
  step: string;
  key: string;
  doing: string;
  seconds: number;
  units: number;
  done: number;
  purpose?: Purpose;
  /** Embeddings and comparisons in one derivation, by which it shows progress before it ends. */
  pieces: number;
}

/** The estimate's own pace counts for as much as this many seconds of the real one. */
const PRIOR_SECONDS = 20;

/** Follows a run's events against its estimate. */
export class Progress {
  private readonly tasks: Task[] = [];
  private readonly started = performance.now();
  private readonly before: number;
  private current: Task | undefined;
  private step = "";
  private calls = 0;

  /** `past` is what a resumed run had already done. */
  constructor({ work }: Estimate, past: readonly Event[]) {
    for (const one of work) {
      const units = "answers" in one ? one.answers : one.derivations;
      const pieces = "answers" in one ? 0 : one.embeds + one.compares;
      const same = this.tasks.find(({ step, key }) => step === one.step && key === one.key);
      if (same) Object.assign(same, { seconds: same.seconds + one.seconds, units: same.units + units });
      else if (units > 0) this.tasks.push({ ...one, units, pieces, done: 0 });
    }
    for (const event of past) this.see(event);
    this.before = this.secondsDone();
  }

  see(event: Event): void {
    if (event.type === "derived" && event.content && "call" in event.content) this.calls++;
    if (event.step === "" && event.type === "started") {
      this.step = event.key;
      this.current = this.tasks.find(({ step }) => step === event.key);
    }
    if (event.step === "" && event.type === "finished") {
      for (const task of this.tasks) if (task.step === event.key) task.done = task.units;
    }
    const key = event.key.replace(/-\d+$/, "");
    const task = this.tasks.find((one) => one.step === this.step && one.key === key);
    if (!task) return;
    if (event.type === "asked") this.current = task;
    // A game's plan counts only what models answer.
    const isPlanned = event.type === "answered" && (!task.purpose || event.source === "model");
    if (isPlanned || event.type === "derived") task.done = Math.floor(task.done) + 1;
    if (event.type === "closed" || event.type === "derived") {
      const next = this.tasks.slice(this.tasks.indexOf(task) + 1).find(({ done, units }) => done < units);
      if (next?.pieces) this.current = next;
    }
  }

  /** Some embeddings or comparisons were made. */
  worked(count: number): void {
    const task = this.current;
    if (task?.pieces) task.done = Math.min(task.done + count / task.pieces, Math.floor(task.done) + 0.95);
  }

  get status(): Status {
    const { current, calls } = this;
    if (!current) return { doing: `Running ${this.step || "the agenda"}`, share: null, secondsLeft: null, calls };
    const done = this.secondsDone();
    const total = sum(this.tasks.map(({ seconds }) => seconds));
    const pace = ((performance.now() - this.started) / 1000 + PRIOR_SECONDS) / (done - this.before + PRIOR_SECONDS);
    return { doing: current.doing, share: done / (total || 1), secondsLeft: (total - done) * pace, calls };
  }

  private secondsDone(): number {
    return sum(this.tasks.map(({ seconds, done, units }) => seconds * Math.min(1, done / units)));
  }
}
