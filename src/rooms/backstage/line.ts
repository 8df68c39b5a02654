import { InputError, Unavailable } from "../../core/errors.ts";
import type { ModelSettings } from "../../core/model.ts";
import type { Archive, Backstage, Download } from "../ports.ts";

// What passes between a server and its backstage process.

export interface Stock {
  /** The database's file or URL. */
  database: string;
  /** The folder that holds the studies, or on PostgreSQL a process's copies of them. */
  data: string;
  /** The folder that holds the runs of the command line. */
  runs?: string;
  /** Those that a room may use. The first is the default. With none, it is `local`. */
  models?: readonly (string | ModelSettings)[];
  embedder?: string;
  /** How long a model or an encoder that failed is left alone. */
  retryMs?: number;
  /** Where rooms are driven as jobs: how long a driver stays with one that only waits for people. */
  stayMs?: number;
}

export interface Services
  extends Pick<Backstage, "rest" | "embed" | "translate">,
    Pick<Archive, "home" | "create" | "faultIn" | "erasuresIn" | "fork" | "misfits" | "describe"> {
  /** A file's body comes in pieces, one for each `next`, so that neither process holds all of it. */
  offer(...which: Parameters<Archive["file"]>): Promise<(Omit<Download, "body"> & { handle: string }) | null>;
  next(handle: string): Promise<Uint8Array | null>;
  drop(handle: string): Promise<void>;
}

export type Work = ReturnType<Backstage["workOf"]>;

export type Order =
  | { order: "start"; stock: Stock }
  | { order: "drive"; room: string }
  | { order: "call"; id: number; service: keyof Services; given: unknown[] };

export type Word =
  | { word: "changed"; room: string; work: Work }
  | { word: "spent"; room: string; reached: number | null }
  | { word: "said"; message: string }
  | { word: "returned"; id: number; value: unknown }
  | { word: "failed"; id: number; message: string; fault: keyof typeof FAULTS };

/** The errors that keep their kind across the line. */
export const FAULTS = { input: InputError, away: Unavailable, other: Error };

export const faultOf = (error: unknown): keyof typeof FAULTS =>
  error instanceof InputError ? "input" : error instanceof Unavailable ? "away" : "other";

export const IDLE: Work = { doing: null, trouble: null };
export const RETRY_MS = 30_000;

/** The wait after so many failures in a row. */
export const backOff = (failures: number, longest = RETRY_MS): number => Math.min(250 * 2 ** failures, longest);
