import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../core/errors.ts";
import { faultOf } from "../backstage/line.ts";
import type { Job, Word } from "./job.ts";

// The process of a job, and then perhaps of the next. It lives as long as its line to its parent does.

const LAST_WRITES_MS = 1500;
const SPARE_BYTES = 400 * 2 ** 20;

const tell = (word: Word): void => void (process.connected && process.send?.(word, undefined, {}, () => {}));
const isSmall = (): boolean => process.memoryUsage.rss() < SPARE_BYTES;
const stopping = new AbortController();
let working: Promise<void> | undefined;

async function leave(): Promise<void> {
  stopping.abort(new Error("The study was stopped."));
  await Promise.race([working, sleep(LAST_WRITES_MS)]);
  // An ordinary exit waits for llama.cpp's threads.
  process.kill(process.pid, "SIGKILL");
}

process.on("message", (job: Job) => {
  working = import("./work.ts")
    .then(({ work }) => work(job, stopping.signal, (progress) => tell({ word: "progress", progress })))
    .then(
      (done) => tell({ word: "done", done, isSpare: !done.trouble && isSmall() }),
      (error: unknown) => {
        const fault = faultOf(error);
        tell({
          word: "failed",
          message: messageOf(error),
          fault,
          isSpare: fault === "input" && !job.agreed && isSmall(),
        });
      },
    );
});
process.on("disconnect", leave);
// Ctrl-C reaches the whole process group. The parent hangs up when it is ready to.
process.on("SIGINT", () => {});
if (!process.connected) await leave();
