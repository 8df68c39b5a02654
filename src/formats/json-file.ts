import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { InputError } from "../core/errors.ts";
import { isBottomless } from "../core/json-extent.ts";
import { decode } from "./encoding.ts";
import { checkBytes, sizeOf, unreadable } from "./text.ts";

// JSON that Folkmoot wrote, and that comes back perhaps through an editor or a shell.

/** A result may be larger than any input. Node holds no longer text. */
const MOST_MEGABYTES = 512;

/** What the file should be, such as "the result of a draw", and what to do if it is not. */
interface Expected {
  what: string;
  fix: string;
}

/** The value as it is written, once it is known to fit the schema. */
export async function readJsonFile<Value>(
  file: string,
  schema: z.ZodType<unknown, Value>,
  { what, fix }: Expected,
): Promise<Value> {
  const fault = (why: string, place?: string): InputError =>
    new InputError(`This is not ${what} (${why}).`, { file, place, fix });
  if (!(await stat(file).catch(() => null))) throw fault("there is no such file");
  checkBytes(await sizeOf(file), MOST_MEGABYTES, file);
  const { text } = await decode(await readFile(file).catch(unreadable(file)), file).catch((error: unknown) => {
    throw error instanceof InputError && /not text/.test(error.message) ? fault("it is not text") : error;
  });
  if (isBottomless(text)) throw fault("it is nested too deeply");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = Number(/at position (\d+)/.exec(String(error))?.[1] ?? Number.NaN);
    const place = position >= 0 ? `line ${text.slice(0, position).split("\n").length}` : undefined;
    throw fault("it is cut short, or is not JSON", place);
  }
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue) throw fault(issue.message.replace(/^Invalid input: /, ""), issue.path.map(String).join("."));
  return value as Value;
}

/** A command's folder stands for the result in it. */
export async function resultIn(path: string): Promise<string> {
  return (await stat(path).catch(() => null))?.isDirectory() ? join(path, "result.json") : path;
}
