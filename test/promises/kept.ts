import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// What `scripts/keep-formats.ts` writes and the tests read: a folder for each version, such as `kept/record-1`.

export const KEPT = fileURLToPath(new URL("kept", import.meta.url));

export interface Receipt {
  events: number;
  head: string;
}

export interface KeptRecords {
  runs: Record<"finished" | "unfinished" | "erased", Receipt>;
  /** The model calls that it had paid for when its cap stopped it. */
  experiment?: { calls: number };
}

export interface KeptRoom extends Receipt {
  id: string;
  /** The token of each person's link, by name. */
  links: Record<string, string>;
}

export interface KeptDatabase {
  rooms: Record<"finished" | "listening" | "drafting" | "adopting", KeptRoom>;
  /** The token of a link to the listening room that was revoked. */
  revoked: string;
  /** What Ann was given for her ballot in the finished room. Her copy of its record is in `copy`. */
  receipt: string;
  study?: string;
}

export const QUESTION = "What should change in the park?";
export const NOTICE = "This is invented for tests. Its people and their words were made up by a model.";

/** What the respondent who is erased from a run wrote, and nobody else. */
export const ERASED_WORDS = "heron";

export function versionsKept(kind: "record" | "database"): number[] {
  return readdirSync(KEPT)
    .flatMap((name) => (name.startsWith(`${kind}-`) ? Number(name.slice(kind.length + 1)) : []))
    .sort((a, b) => a - b);
}

export const aboutIn = <About>(folder: string): About => JSON.parse(readFileSync(join(folder, "about.json"), "utf8"));
