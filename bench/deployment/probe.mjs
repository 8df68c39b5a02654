// Loaded into each process under test. On SIGUSR2 each of its threads collects its garbage and notes what is left.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { BroadcastChannel, isMainThread, threadId } from "node:worker_threads";

const file = join(process.env.PROBE_FOLDER, `${process.pid}-${threadId}`);
const channel = new BroadcastChannel("probe");

function note() {
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  writeFileSync(file, `${Date.now()} ${heapUsed + arrayBuffers}`);
}

let gc;
function collect() {
  if (!gc) setFlagsFromString("--expose-gc");
  gc ??= runInNewContext("gc");
  gc();
  note();
}

channel.onmessage = collect;
channel.unref();
if (isMainThread) {
  process.on("SIGUSR2", () => {
    channel.postMessage(null);
    collect();
  });
}
process.on("exit", () => rmSync(file, { force: true }));
note();
