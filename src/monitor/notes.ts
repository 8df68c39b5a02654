import { existsSync } from "node:fs";
import { getSystemErrorMap } from "node:util";

// What a message for the operator is about. Any of them may quote anybody, by way of an error, so nothing is copied
// from one: a note holds only words from this file, ids that the server made, and places in its own code.

export type Level = "info" | "warn" | "error";

export interface Note {
  level: Level;
  event: string;
  message?: string;
  room?: string;
  study?: string;
  causes?: string[];
  stack?: string[];
}

/** Each event, with the words by which it is known, and what to log where those are no sentence. */
export const KNOWN: [Level, event: string, words: string, message?: string][] = [
  ["error", "crashed", "The process failed"],
  ["error", "request_failed", "A request failed"],
  ["error", "database_away", "The database is away"],
  ["info", "database_back", "The database is back"],
  ["error", "disk_full", "The database's disk is full", "A disk is full"],
  ["error", "disk_full", "A request met a full disk", "A disk is full"],
  ["info", "disk_free", "The disk has room again"],
  ["warn", "sweep_failed", "What a kill left behind could not be removed"],
  ["error", "backstage_stopped", "The process that runs the agents stopped"],
  ["error", "map_failed", "The thread that draws maps stopped"],
  ["error", "map_failed", "could not be drawn", "A map could not be drawn"],
  ["warn", "check_failed", "A check of a room failed"],
  ["warn", "model_missing", "The embedder is not available"],
  ["warn", "model_missing", "is not available, so rooms go on without it", "A model is not available"],
  ["warn", "model_throttled", "is limiting requests", "A provider is limiting requests"],
  ["warn", "retrying", "Trying again"],
  ["error", "notice_failed", "Notices could not be sent"],
  ["error", "notice_dropped", "was dropped", "A notice was dropped"],
  ["warn", "notice_delayed", "will be sent later", "A notice will be sent later"],
  ["error", "queue_failed", "The queue of", "A queue cannot be worked on"],
  ["error", "queue_failed", "Rooms could not be queued"],
  ["error", "queue_failed", "Maps could not be queued"],
  ["error", "queue_failed", "Studies could not be queued"],
  ["error", "job_failed", "failed, and will be tried again", "A job failed, and will be tried again"],
  ["warn", "no_worker", "No worker takes rooms"],
  ["warn", "jobs_left", "Some jobs could not be handed back"],
  ["warn", "requests_cut", "Some requests were cut off"],
  ["error", "provider_failed", "The provider of sign-ins cannot be used"],
  ["warn", "sign_in_failed", "A sign-in was not confirmed by the provider"],
  ["warn", "misconfigured", "Nobody may sign in through the provider"],
  ["warn", "misconfigured", "Other machines can reach this server without TLS"],
  ["warn", "misconfigured", "This data folder was moved to PostgreSQL, and DATABASE_URL is not set"],
  [
    "warn",
    "misconfigured",
    "DATABASE_URL is set, so the rooms in",
    "DATABASE_URL is set, so the rooms in SQLite are not served",
  ],
];

const CAUSES = [
  ...Array.from(getSystemErrorMap().values(), ([code]) => code).filter((code) => code.startsWith("E")),
  ...["ENOTFOUND", "TypeError", "RangeError", "SyntaxError", "ReferenceError", "SIGKILL", "SIGABRT", "SIGSEGV"],
  ...["invalid_client", "invalid_grant", "invalid_scope", "unauthorized_client"],
  ...["disk is full", "No space left on device", "database is locked", "too many clients", "deadlock detected"],
  ...["system is starting up", "system is shutting down", "in recovery mode", "not yet accepting connections"],
  ...["password authentication failed", "read-only transaction"],
  ...["terminating connection", "Connection terminated", "timeout", "mail server", "webhook"],
];
const CAUSE = new RegExp(`\\b(?:${CAUSES.join("|")})\\b`, "g");
const ABOUT = /^(Room|Study|The map of) ([\da-f]{16})\b/;
const ROOT = new URL("../../", import.meta.url);
const FRAME = /^ +at .*?\b((?:dist|node_modules)(?:\/[\w@-][\w@.-]*)+\.[cm]?js)(:\d{1,6}:\d{1,6})\)?$/gm;
const MOST = 10;

/** A line of a quotation may look like a frame, so the file has to be there. Packages may lie beside this one. */
function stackIn(text: string): string[] {
  const isThere = (file: string): boolean => [file, `../../${file}`].some((path) => existsSync(new URL(path, ROOT)));
  return [...text.matchAll(FRAME)]
    .slice(0, MOST)
    .flatMap(([, file = "", place]) => (isThere(file) ? file + place : []));
}

export function noteOf(text: string): Note {
  const [, what, id] = ABOUT.exec(text) ?? [];
  const [found] = KNOWN.filter(([, , words]) => text.includes(words)).sort(
    (one, other) => text.indexOf(one[2]) - text.indexOf(other[2]),
  );
  const isTrouble = what === "Room" || what === "Study";
  const [level, event, words, message = words] = isTrouble
    ? (["error", `${what.toLowerCase()}_trouble`] as const)
    : (found ?? (["info", "note"] as const));
  const [causes, stack] = [[...new Set(text.match(CAUSE))].slice(0, MOST), stackIn(text)];
  return {
    ...{ level, event, message },
    ...(id && { [what === "Study" ? "study" : "room"]: id }),
    ...(causes.length > 0 && { causes }),
    ...(stack.length > 0 && { stack }),
  };
}
