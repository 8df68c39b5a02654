import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import { isBottomless } from "../core/json-extent.ts";
import { Refusal } from "../rooms/refusal.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });
/** In valid UTF-8, only such an escape can give a NUL or half of a surrogate pair. */
const SUSPECT = /\\u(?:0000|d[89a-f])/i;
const UNSOUND = /[\0\p{Surrogate}]/u;
/** With nothing but open brackets. */
const MAY_FILL_MEMORY = 1_000_000;

function bytesOf(incoming: IncomingMessage, most: number): Promise<Buffer> {
  const tooLarge = (): Refusal => new Refusal("too-large", `Send at most ${Math.floor(most / 1024)} KB here.`);
  return new Promise((resolve, reject) => {
    if (Number(incoming.headers["content-length"]) > most) return reject(tooLarge());
    const chunks: Buffer[] = [];
    let size = 0;
    incoming
      .on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size <= most) chunks.push(chunk);
        else if (chunks.splice(0).length > 0 || size === chunk.length) reject(tooLarge());
      })
      .on("end", () => resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)))
      .on("error", () => reject(new Refusal("invalid", "The request was cut off.")));
  });
}

function sound(key: string, value: unknown): unknown {
  if (!UNSOUND.test(key) && !(typeof value === "string" && UNSOUND.test(value))) return value;
  throw new Refusal("invalid", "Text cannot hold a NUL or half of a surrogate pair.");
}

export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const faults = error.issues.slice(0, 3).map(({ path, message }) => `${path.join(".") || "The request"}: ${message}`);
  throw new Refusal("invalid", `${faults.join("; ").slice(0, 600)}.`);
}

/** A form on another site cannot send this type, and a script there would need leave, which is never given. */
export async function bodyOf(incoming: IncomingMessage, schema: z.ZodType, most: number): Promise<unknown> {
  if (!/^application\/json\s*(?:;|$)/i.test(incoming.headers["content-type"] ?? "")) {
    throw new Refusal("invalid", "Send JSON, with the content type application/json.");
  }
  const bytes = await bytesOf(incoming, most);
  try {
    const text = utf8.decode(bytes);
    if (text.length > MAY_FILL_MEMORY && isBottomless(text)) throw new RangeError();
    return checked(schema, JSON.parse(text, SUSPECT.test(text) ? sound : undefined));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("invalid", error instanceof RangeError ? "It is nested too deeply." : "It is not valid JSON.");
  }
}
