import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { InputError } from "../core/errors.ts";
import type { StoredEvent } from "../core/events.ts";
import { isJson } from "../core/json.ts";
import { type Entry, isSelected, type Receipt, type Store } from "../core/store.ts";
import { type BadEvent, Chain, seal } from "./chain.ts";
import { Gate } from "./gate.ts";
import { takeLease } from "./lease.ts";

const NEWLINE = 10;

interface Line {
  text: string;
  /** The byte at which it starts. */
  start: number;
  /** Whether a line break ends it. */
  ended: boolean;
}

export async function* linesOf(file: string): AsyncGenerator<Line> {
  let pieces: Buffer[] = [];
  let start = 0;
  const take = (ended: boolean): Line => {
    const bytes = Buffer.concat(pieces);
    // Decoding reads many faulty bytes as one character, which would hide a change from the digest.
    const text = isUtf8(bytes) ? bytes.toString("utf8") : "";
    // Git and editors on Windows may add a carriage return, which is no part of the event.
    const line = { text: text.replace(/\r$/, ""), start, ended };
    start += bytes.length + 1;
    pieces = [];
    return line;
  };
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
      pieces.push(chunk.subarray(from, end));
      yield take(true);
      from = end + 1;
    }
    if (from < chunk.length) pieces.push(chunk.subarray(from));
  }
  if (pieces.length > 0) yield take(false);
}

export class BrokenRecord extends Error {
  override readonly name = "BrokenRecord";

  constructor(
    file: string,
    readonly bad: BadEvent,
  ) {
    super(`${file}, line ${bad.position + 1}: This event fails its check. ${bad.reason} Use an unchanged copy.`);
  }
}

/**
 * Every event of a record file, each checked against the chain. A last line with no line break was being written
 * when its process died, or still is: it was never acknowledged, and goes to `onUnended`.
 */
export async function* readRecord(
  file: string,
  chain = new Chain(),
  onUnended?: (start: number, whole: boolean) => void,
): AsyncGenerator<StoredEvent> {
  try {
    for await (const { text, start, ended } of linesOf(file)) {
      const event = chain.follow(text);
      const whole = typeof event !== "string";
      if (!ended && (whole || !isJson(text))) onUnended?.(start, whole);
      if (whole) yield event;
      else if (ended || isJson(text)) throw new BrokenRecord(file, { position: chain.length, reason: event });
    }
  } catch (error) {
    if (!["ENOENT", "ENOTDIR", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    throw new InputError("There is no record here.", { file, fix: "Name the folder that a run wrote to." });
  }
  const blank = chain.unexplainedBlank();
  if (blank) throw new BrokenRecord(file, blank);
}

/** The reading half of a store, which needs no lease. */
export function fileSource(file: string): Pick<Store, "read"> {
  return {
    async *read(only = {}) {
      for await (const event of readRecord(file)) if (isSelected(event, only)) yield event;
    },
  };
}

/** Opens a record for appending, making it if it is not there. Only one process at a time may. */
export async function openFileStore(file: string): Promise<Store> {
  const lease = takeLease(file);
  const chain = new Chain();
  const gate = new Gate();
  // A record holds private facts and prompts, so it is for its owner's eyes until they share it.
  const handle = await open(file, "a", 0o600).catch((error: unknown) => {
    lease.release();
    throw error;
  });
  const close = async (): Promise<void> => {
    await handle.close();
    lease.release();
  };
  try {
    let mend: (() => Promise<unknown>) | undefined;
    const onUnended = (start: number, whole: boolean): void => {
      mend = () => (whole ? handle.appendFile("\n") : handle.truncate(start));
    };
    for await (const event of readRecord(file, chain, onUnended)) gate.admit(event);
    await mend?.();
  } catch (error) {
    await close();
    throw error;
  }

  async function write(entries: readonly Entry[]): Promise<Receipt[]> {
    lease.check();
    const lines: string[] = [];
    const receipts = entries.map((entry): Receipt => {
      const refusal = gate.admit(entry.heading);
      if (refusal) return refusal;
      const position = chain.length;
      const { line, hash } = seal(entry, position, chain.head);
      chain.advance(hash);
      lines.push(`${line}\n`);
      return { position, hash };
    });
    await handle.appendFile(lines.join(""));
    await handle.datasync();
    return receipts;
  }

  // After a failed write every later one fails too, since the chain in memory is then ahead of the file.
  let last: Promise<unknown> = Promise.resolve();
  return {
    append(entries) {
      const receipts = last.then(() => write(entries));
      last = receipts;
      return receipts;
    },
    ...fileSource(file),
    close: () => last.then(close, close),
  };
}
