import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { Host } from "../../core/model.ts";
import { TRAINER } from "./environment.ts";

// One run of the trainer, which tells what it does in lines of JSON.

export type TrainerEvent =
  | { event: "began"; device: string; step: number; steps: number }
  | { event: "step"; step: number; loss: number }
  | { event: "play"; step: number; policy: string }
  | { event: "listening"; port: number }
  | { event: "failed"; cause: string; isMemory: boolean }
  | { event: "done" };

export interface Errand {
  python: string;
  /** A module in the trainer's `methods`. */
  method: string;
  job: string;
  log: string;
  /** What it gives, if anything, goes back to the trainer. */
  hear(event: TrainerEvent): unknown;
}

const LESS_MEMORY = 'Give "gigabytes" a lower figure, so that less is learnt at once, or choose a smaller model.';

/** The trainer reads only folders, and so needs no network. */
function trainerEnv(env: Host["env"]): Host["env"] {
  return {
    // Threads that spin while they wait crawl as soon as another program takes a core.
    OMP_WAIT_POLICY: "PASSIVE",
    ...(env.FOLKMOOT_THREADS && { OMP_NUM_THREADS: env.FOLKMOOT_THREADS }),
    ...env,
    PYTHONPATH: TRAINER,
    PYTHONSAFEPATH: "1",
    HF_HUB_OFFLINE: "1",
    HF_HUB_DISABLE_TELEMETRY: "1",
    HF_HUB_DISABLE_PROGRESS_BARS: "1",
  };
}

export async function runTrainer({ python, method, job, log, hear }: Errand, { env, signal }: Host): Promise<void> {
  signal?.throwIfAborted();
  const errors = openSync(log, "a");
  const child = spawn(python, ["-m", "folkmoot_trainer", method, job], {
    env: trainerEnv(env),
    stdio: ["pipe", "pipe", errors],
  });
  closeSync(errors);
  const [input, output] = [(child.stdin as Writable).on("error", () => {}), child.stdout as Readable];
  const stop = (): void => void child.kill("SIGKILL");
  const ended = once(child, "close").catch((error: unknown) => [error]);
  signal?.addEventListener("abort", stop);
  let last: TrainerEvent | undefined;
  try {
    for await (const line of createInterface({ input: output })) {
      last = JSON.parse(line) as TrainerEvent;
      const reply = await hear(last);
      if (reply !== undefined) input.write(`${JSON.stringify(reply)}\n`);
    }
    const [status, killedBy] = await ended;
    signal?.throwIfAborted();
    if (last?.event === "done") return;
    const cause =
      last?.event === "failed"
        ? `${last.isMemory ? `It ran out of memory. ${LESS_MEMORY}` : last.cause}`
        : killedBy === "SIGKILL"
          ? `It was killed, as happens when memory runs out. ${LESS_MEMORY}`
          : `It ended with ${killedBy ?? status}.`;
    throw new Error(`The trainer failed. ${cause} Its log is ${log}.`);
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
    await ended;
  }
}
