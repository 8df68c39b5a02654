import { setImmediate } from "node:timers/promises";
import { Zip, ZipDeflate } from "fflate";
import type { PolisFiles } from "../../formats/votes/write.ts";
import { decisionOf, polisOf, publishedResult, reportOf, resultText } from "../../run/papers.ts";
import { copyFor } from "../../store/copies.ts";
import type { Download } from "../ports.ts";
import type { FileName } from "../shapes/basics.ts";
import { filesOf } from "./files.ts";
import type { Shelved } from "./shelf.ts";

const MEDIA_TYPES: Record<FileName, string> = {
  "report.html": "text/html; charset=utf-8",
  "record.jsonl": "application/x-ndjson",
  "result.json": "application/json",
  "polis.zip": "application/zip",
  "decision.md": "text/markdown; charset=utf-8",
};

async function* zipped(files: PolisFiles): AsyncGenerator<Uint8Array> {
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed.push(bytes);
  });
  for (const [name, pieces] of Object.entries(files)) {
    const entry = new ZipDeflate(name, { level: 3 });
    zip.add(entry);
    for (const piece of pieces) {
      entry.push(Buffer.from(piece));
      yield* packed.splice(0);
      await setImmediate();
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* packed;
}

async function bodyOf(run: Shelved, name: FileName, seat?: string): Promise<Download["body"] | null> {
  const { record } = run;
  switch (name) {
    case "report.html":
      return reportOf(record);
    case "result.json":
      return resultText(publishedResult(record));
    case "decision.md":
      return decisionOf(record);
    case "polis.zip": {
      const files = await polisOf(record, run.source);
      return files && zipped(files);
    }
    case "record.jsonl":
      return copyFor(run.lines, seat);
  }
}

/** For a participant, or with no seat for the facilitator. */
export async function downloadOf(run: Shelved, name: FileName, seat?: string): Promise<Download | null> {
  if (seat !== undefined && (run.origin !== "room" || !run.record.seats.has(seat))) return null;
  const body = filesOf(run.record, seat !== undefined).includes(name) ? await bodyOf(run, name, seat) : null;
  return body === null ? null : { name, mediaType: MEDIA_TYPES[name], body };
}
