import { existsSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { recordIn } from "../../run/folder.ts";
import { linesOf, openFileStore } from "../../store/file.ts";

// A record's lines, on their way from its folder to the database and back.

/** `work` has the record to itself, checked, and with a line that a kill cut short mended. */
async function holding<T>(folder: string, work: (lines: string[]) => Promise<T>): Promise<T> {
  const store = await openFileStore(recordIn(folder));
  try {
    const lines: string[] = [];
    for await (const { text } of linesOf(recordIn(folder))) lines.push(text);
    return await work(lines);
  } finally {
    await store.close();
  }
}

export const linesIn = (folder: string): Promise<string[]> => holding(folder, async (lines) => lines);

/** Adds what the folder's record lacks of these. False if it has gone another way meanwhile, and is left as it is. */
export async function extend(folder: string, lines: readonly string[]): Promise<boolean> {
  if (!existsSync(recordIn(folder))) return false;
  return holding(folder, async (own) => {
    if (own.some((line, at) => line !== lines[at])) return false;
    const more = lines.slice(own.length).map((line) => `${line}\n`);
    await appendFile(recordIn(folder), more.join(""), { flush: true });
    return true;
  });
}
