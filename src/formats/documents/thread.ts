import { parentPort } from "node:worker_threads";
import { getResolvedPDFJS } from "unpdf";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Order, Reply } from "./apart.ts";
import { readPdf } from "./pdf.ts";

async function replyTo({ bytes, file }: Order): Promise<Reply> {
  try {
    return { document: await readPdf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), file) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    return error instanceof RangeError ? { past: "megabytes" } : { failure: messageOf(error) };
  }
}

// PDF.js leaves promises of its own behind when it gives up on a page.
process.on("unhandledRejection", () => {});

await getResolvedPDFJS();
parentPort?.on("message", async (order: Order) => parentPort?.postMessage(await replyTo(order)));
parentPort?.postMessage("ready");
