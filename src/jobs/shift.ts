import { setTimeout as sleep } from "node:timers/promises";
import { DelayedError, type Job, WaitingError, Worker } from "bullmq";
import { messageOf, RunStopped } from "../core/errors.ts";
import { type Handler, type Kind, queuesOf } from "./kind.ts";
import type { Queues } from "./queues.ts";

// One worker's work on one kind of job.

export const TAKEOVER_SECONDS = 8;
const RETRY_MS = 500;
const LONGEST_PAUSE_MS = 30_000;

interface ShiftOptions {
  slots: number;
  /** How long a worker may be silent before its jobs pass to another. */
  takeoverMs: number;
  say(message: string): void;
}

/** BullMQ pauses after a refused connection, but would spin on any other fault, such as a full disk. */
class PatientWorker extends Worker {
  protected override async moveToActive(token: string, name?: string): Promise<Job> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(RETRY_MS);
      throw error;
    }
  }
}

class Lane<Data> {
  private readonly worker: Worker;
  /** By job id. A job that this worker lost and took again has its latest run here. */
  private readonly running = new Map<string | undefined, AbortController>();
  private stopping: RunStopped | undefined;

  constructor(
    queues: Queues,
    private readonly name: string,
    private readonly handler: Handler<Data>,
    private readonly options: ShiftOptions,
  ) {
    const { slots, takeoverMs, say } = options;
    const settings = {
      concurrency: slots,
      lockDuration: takeoverMs,
      lockRenewTime: takeoverMs / 3,
      stalledInterval: Math.ceil(takeoverMs / 8),
      maxStalledCount: 2 ** 31 - 1,
      runRetryDelay: RETRY_MS,
    };
    this.worker = new PatientWorker(name, (job, token) => this.take(job, token), ...queues.wiring(settings));
    this.worker.on("error", (error) => say(`The queue of ${name}: ${messageOf(error) || Object(error).code}`));
    this.worker.on("lockRenewalFailed", (ids) => {
      for (const id of ids) this.lose(id);
    });
  }

  async stop(): Promise<void> {
    const closed = this.worker.close();
    this.stopping = new RunStopped("The worker is stopping.");
    for (const run of this.running.values()) run.abort(this.stopping);
    await closed;
  }

  private lose(id: string | undefined): void {
    this.running.get(id)?.abort(new RunStopped("The job has passed to another worker."));
  }

  private async take(job: Job, token?: string): Promise<void> {
    const run = new AbortController();
    this.lose(job.id);
    this.running.set(job.id, run);
    try {
      if (this.stopping) run.abort(this.stopping);
      else await this.handler.run(job.data, run.signal);
      if (!run.signal.aborted) return;
    } catch (error) {
      if (!run.signal.aborted) return await this.postpone(job, token, error);
    } finally {
      if (this.running.get(job.id) === run) this.running.delete(job.id);
    }
    // Where a move fails the lock runs out, which comes to the same.
    await job.moveToWait(token).catch(() => {});
    throw new WaitingError();
  }

  /** BullMQ's own retries would put the error's text in the database. */
  private async postpone(job: Job, token: string | undefined, error: unknown): Promise<never> {
    const pauseMs = Math.min(LONGEST_PAUSE_MS, RETRY_MS * 2 ** (job.attemptsStarted - 1));
    this.options.say(
      `A job in ${this.name} failed, and will be tried again: ${messageOf(error) || Object(error).code}`,
    );
    await job.moveToDelayed(Date.now() + pauseMs, token).catch(() => {});
    throw new DelayedError();
  }
}

export interface Shift {
  /** Takes no more jobs, and hands back those that are unfinished as soon as they have let go. */
  stop(): Promise<void>;
}

export function startShift<Data>(
  queues: Queues,
  kind: Kind<Data>,
  handler: Handler<Data>,
  options: ShiftOptions,
): Shift {
  const lanes = queuesOf(kind).map(({ name }) => new Lane(queues, name, handler, options));
  return {
    async stop() {
      await Promise.all(lanes.map((lane) => lane.stop()));
      await handler.close?.();
    },
  };
}
