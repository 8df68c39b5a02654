import type { ChildProcess } from "node:child_process";
import type { Host } from "../../core/model.ts";
import { forkBehind, hangUp } from "../backstage/forking.ts";
import { FAULTS, type Stock } from "../backstage/line.ts";
import type { Cost, Study } from "../shapes/studies.ts";
import type { Filed, Lodged } from "./home.ts";

// What passes between a server or a worker and the processes that do the work of studies.

export interface Job {
  id: string;
  order: Lodged;
  stock: Stock;
  /** What the facilitator agreed to. Without it, the study is only planned. */
  agreed?: Cost;
}

export type Done = Pick<Filed, "title" | "level" | "cost" | "files" | "shown" | "notes" | "trouble">;

/** With `isSpare`, the process has left nothing under way and holds little memory, so it can take another job. */
export type Word =
  | { word: "progress"; progress: Study["progress"] }
  | { word: "done"; done: Done; isSpare: boolean }
  | { word: "failed"; message: string; fault: keyof typeof FAULTS; isSpare: boolean };

/** Level with the process that drives rooms. */
const NICER_BY = 10;
const LAST_WRITES_MS = 3000;
const SPARE_MS = 120_000;

/** Gives each job a process to itself. One is kept a while, since loading the code is most of a short job's time. */
export class Jobs {
  private spare?: { child: ChildProcess; timer: NodeJS.Timeout };

  constructor(private readonly env: Host["env"]) {}

  /** It settles only once the process is idle or gone, so that nothing more is written to the study's folder. */
  run(job: Job, signal: AbortSignal, onProgress?: (now: Study["progress"]) => void): Promise<Done> {
    signal.throwIfAborted();
    const child = this.takeSpare() ?? forkBehind("studies", NICER_BY, this.env);
    let last: Word | undefined;
    const dismiss = (): void => void hangUp(child, LAST_WRITES_MS);
    return new Promise((resolve, reject) => {
      const end = (how?: unknown, killed?: unknown): void => {
        signal.removeEventListener("abort", dismiss);
        child.off("message", hear).off("error", end).off("exit", end);
        const why = killed ?? (typeof how === "number" ? `exit status ${how}` : how);
        if (last?.word === "done") resolve(last.done);
        else if (signal.aborted) reject(signal.reason);
        else if (last?.word === "failed") reject(new FAULTS[last.fault](last.message));
        else reject(new Error(`Its process ended before the work was done (${why}).`));
      };
      const hear = (word: Word): void => {
        if (word.word !== "progress") last = word;
        if (word.word === "progress") onProgress?.(word.progress);
        else if (!word.isSpare || signal.aborted || this.spare) dismiss();
        else {
          this.spare = { child, timer: setTimeout(() => this.close(), SPARE_MS) };
          end();
        }
      };
      signal.addEventListener("abort", dismiss);
      child.on("message", hear).on("error", end).on("exit", end);
      child.send(job, () => {});
    });
  }

  close(): void {
    this.takeSpare()?.disconnect();
  }

  private takeSpare(): ChildProcess | undefined {
    const { child, timer } = this.spare ?? {};
    this.spare = undefined;
    clearTimeout(timer);
    return child?.connected ? child : undefined;
  }
}
