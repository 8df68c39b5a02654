import { randomUUID } from "node:crypto";
import type { Download } from "../ports.ts";

const PIECE_BYTES = 1 << 18;
/** A download that nobody has asked for more of in this long has been given up. */
const ABANDONED_MS = 300_000;

/** Small pieces are joined and large ones cut, so that no message between the processes is long or there are many. */
async function* piecesOf(body: Download["body"]): AsyncGenerator<Uint8Array> {
  let [waiting, size] = [[] as Uint8Array[], 0];
  for await (const part of typeof body === "string" || body instanceof Uint8Array ? [body] : body) {
    const bytes = typeof part === "string" ? Buffer.from(part) : part;
    waiting.push(bytes);
    size += bytes.length;
    if (size < PIECE_BYTES) continue;
    const all = Buffer.concat(waiting);
    [waiting, size] = [[], 0];
    for (let from = 0; from < all.length; from += 2 * PIECE_BYTES) yield all.subarray(from, from + 2 * PIECE_BYTES);
  }
  if (size > 0) yield Buffer.concat(waiting);
}

/** The downloads that are under way. */
export class Handouts {
  private readonly open = new Map<string, { pieces: AsyncGenerator<Uint8Array>; timer: NodeJS.Timeout }>();

  add(body: Download["body"]): string {
    const handle = randomUUID();
    this.open.set(handle, { pieces: piecesOf(body), timer: setTimeout(() => this.drop(handle), ABANDONED_MS).unref() });
    return handle;
  }

  /** Null at the end. One that was lost fails, and never passes for a whole file. */
  async next(handle: string): Promise<Uint8Array | null> {
    const handout = this.open.get(handle);
    if (!handout) throw new Error("The download was broken off. Start it again.");
    handout.timer.refresh();
    return (await handout.pieces.next()).value ?? null;
  }

  async drop(handle: string): Promise<void> {
    const handout = this.open.get(handle);
    this.open.delete(handle);
    clearTimeout(handout?.timer);
    await handout?.pieces.return(null).catch(() => {});
  }
}
