import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { megabyte } from "../limits.ts";
import type { Order, Reply } from "./apart.ts";

// The process that reads PDFs. A thread does the reading, so that this one is free to watch what it takes.

const WATCH_MS = 20;

function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

let watch: NodeJS.Timeout | undefined;

function reply(message: Reply): void {
  clearInterval(watch);
  // A parent that is busy must not leave the thread to grow.
  if ("past" in message) void thread.terminate();
  process.send?.(message);
}

const thread = new Worker(new URL("./thread.js", import.meta.url));
thread.on("error", (error: NodeJS.ErrnoException) =>
  reply(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? { past: "megabytes" } : { failure: error.message }),
);
const started = once(thread, "message").then(processorTime);

process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("message", async (order: Order) => {
  const deadline = (await started) * order.starts + processorTime();
  watch = setInterval(() => {
    if (process.memoryUsage.rss() > order.megabytes * megabyte) reply({ past: "megabytes" });
    else if (processorTime() > deadline) reply({ past: "starts" });
  }, WATCH_MS);
  thread.once("message", reply).postMessage(order);
});
