import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { InputError } from "../../core/errors.ts";
import { megabyte } from "../limits.ts";
import { type Document, PRINT_AGAIN } from "./document.ts";

// PDF.js has no bounds of its own, and keeps its streams outside the heap. Only a process can be held to a limit.

export interface Bounds {
  /** Of the whole process. */
  megabytes: number;
  /** Processor time, in multiples of what it took to start. So a slow or busy machine allows as much as a fast one. */
  starts: number;
}

export interface Order extends Bounds {
  bytes: Uint8Array;
  file: string;
}

export type Reply = { document: Document } | { refusal: string } | { failure: string } | { past: keyof Bounds };

/** docs/drafting.md states the same figures. */
const boundsFor = (size: number): Bounds => ({ megabytes: 2_000, starts: 200 + (50 * size) / megabyte });

/** A brief often has several PDFs, so the process waits a little for the next. */
const LINGER_MS = 2_000;

const inTurn = pLimit(1);
let waiting: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;

function reader(): ChildProcess {
  const child = waiting?.child;
  clearTimeout(waiting?.timer);
  waiting = undefined;
  if (child?.connected) return child;
  // Node cannot run the source, so from there too the built file is started.
  return fork(fileURLToPath(new URL("../../../dist/formats/documents/main.js", import.meta.url)), {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
}

function replyTo(order: Order): Promise<Reply> {
  const child = reader();
  child.ref();
  child.channel?.ref();
  return new Promise<Reply>((resolve) => {
    child.on("message", resolve);
    child.on("error", ({ message }) => resolve({ failure: message }));
    // V8 aborts when it cannot get memory, and the system kills.
    child.on("exit", (code, signal) =>
      resolve(
        /ABRT|TRAP|KILL/.test(signal ?? "") ? { past: "megabytes" } : { failure: `it ended (${signal ?? code})` },
      ),
    );
    child.send?.(order, () => {});
  }).then((reply) => {
    child.removeAllListeners("message").removeAllListeners("exit").removeAllListeners("error").unref();
    child.channel?.unref();
    const end = (): void => {
      waiting = undefined;
      child.kill("SIGKILL");
    };
    // What a large file left behind would count against the next.
    const isSpent = "past" in reply || "failure" in reply || order.bytes.length > 10 * megabyte;
    if (isSpent) end();
    else waiting = { child, timer: setTimeout(end, LINGER_MS).unref() };
    return reply;
  });
}

/** Reads one PDF at a time, in a process of its own. */
export async function readPdfApart(bytes: Buffer, file: string, bounds = boundsFor(bytes.length)): Promise<Document> {
  const reply = await inTurn(() => replyTo({ bytes, file, ...bounds }));
  if ("document" in reply) return reply.document;
  if ("refusal" in reply) throw new InputError(reply.refusal);
  if ("failure" in reply) throw new Error(`The process that reads PDFs failed on ${file}: ${reply.failure}`);
  const cause =
    reply.past === "megabytes"
      ? `The PDF needs more memory than there is, or than the limit of ${bounds.megabytes.toLocaleString("en")} MB.`
      : "The PDF takes far more work to read than a file of its size should.";
  throw new InputError(cause, { file, fix: PRINT_AGAIN });
}
