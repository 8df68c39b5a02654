// Loaded into each process under test. On SIGUSR2 each of its threads collects its garbage and notes what is left.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { BroadcastChannel, isMainThread, threadId } from "node:worker_threads";

const file = join(process.env.PROBE_FOLDER, `${process.pid}-${threadId}`);
const channel = new BroadcastChannel("probe");

function note() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  writeFileSync(file, String(heapUsed + arrayBuffers));
}

channel.onmessage = note;
channel.unref();
if (isMainThread) {
  process.on("SIGUSR2", () => {
    channel.postMessage(null);
    note();
  });
}
writeFileSync(file, "");
