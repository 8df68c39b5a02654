import { withholdingFrom } from "../core/erasure/withholding.ts";
import type { Contents, StoredEvent } from "../core/events.ts";
import { blanked, eventOn, hidden, seal } from "./chain.ts";

const CHUNK = 1 << 16;

/** Lines in chunks that are worth a write, each line with its break. */
export async function* chunked(lines: AsyncIterable<string>): AsyncGenerator<string> {
  let chunk = "";
  for await (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK) continue;
    yield chunk;
    chunk = "";
  }
  if (chunk !== "") yield chunk;
}

async function* linesFor(lines: () => AsyncIterable<string>, seat: string | undefined): AsyncGenerator<string> {
  const events: StoredEvent[] = [];
  let last: StoredEvent | undefined;
  for await (const line of lines()) {
    last = eventOn(line);
    if (!last.crowd) events.push(last);
  }
  if (!last) return;
  const withholding = withholdingFrom(events, seat);
  const positions: number[] = [];
  for await (const line of lines()) {
    const event = eventOn(line);
    // An erasure since the first reading blanks lines too, and its own event lies beyond this copy's end.
    const withheld = withholding(event) ?? (event.content === null ? "content" : null);
    if (withheld) positions.push(event.position);
    yield withheld === "all" ? hidden(line) : withheld ? blanked(line) : line;
    if (event.position === last.position) break;
  }
  if (positions.length === 0) return;
  const content: Contents["erased"] = { positions, withheld: true };
  const heading = { type: "erased", step: "", key: `withheld-${last.position + 1}`, audience: "all" } as const;
  yield seal({ heading, content: JSON.stringify(content) }, last.position + 1, last.hash).line;
}

/**
 * The text of a `record.jsonl` for a participant, or with no seat for the facilitator. What they may not read is
 * left out, and a last event says so. Every hash stays, so it passes `verify` with any receipt.
 */
export function copyFor(lines: () => AsyncIterable<string>, seat?: string): AsyncIterable<string> {
  return chunked(linesFor(lines, seat));
}
