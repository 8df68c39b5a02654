import { InputError } from "../../core/errors.ts";
import { forkBehind } from "../backstage/forking.ts";
import type { Stock } from "../backstage/line.ts";
import type { Cost, Study } from "../shapes/studies.ts";
import type { Filed, Lodged } from "./cabinet.ts";

// What passes between a server and the process that does one job of one study.

export interface Job {
  id: string;
  order: Lodged;
  stock: Stock;
  /** What the facilitator agreed to. Without it, the study is only planned. */
  agreed?: Cost;
}

export type Done = Pick<Filed, "title" | "level" | "cost" | "files" | "shown" | "notes" | "trouble">;

export type Word =
  | { word: "progress"; progress: Study["progress"] }
  | { word: "done"; done: Done }
  | { word: "failed"; message: string; isInput: boolean };

/** Someone waits for a plan. The long work is level with the process that drives rooms. */
const NICER_BY = { planning: 5, working: 10 };
const LAST_WRITES_MS = 3000;

/** It settles only once the process has gone, so that nothing more is written to the study's folder. */
export function runJob(job: Job, signal: AbortSignal, onProgress?: (now: Study["progress"]) => void): Promise<Done> {
  signal.throwIfAborted();
  const child = forkBehind("studies", job.agreed ? NICER_BY.working : NICER_BY.planning, process.env);
  let last: Word | undefined;
  let timer: NodeJS.Timeout | undefined;
  const hangUp = (): void => {
    if (child.connected) child.disconnect();
    // A long count hears nothing until it is over.
    timer ??= setTimeout(() => child.kill("SIGKILL"), LAST_WRITES_MS);
  };
  signal.addEventListener("abort", hangUp);
  child.on("message", (word: Word) => {
    if (word.word === "progress") return onProgress?.(word.progress);
    last = word;
    hangUp();
  });
  child.send(job, () => {});
  return new Promise((resolve, reject) => {
    const end = (how: unknown): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", hangUp);
      if (last?.word === "done") resolve(last.done);
      else if (signal.aborted) reject(signal.reason);
      else if (last?.word === "failed") reject(new (last.isInput ? InputError : Error)(last.message));
      else reject(new Error(`Its process ended before the work was done (${how}).`));
    };
    child.on("error", end).on("exit", (code, killed) => end(killed ?? `exit status ${code}`));
  });
}
