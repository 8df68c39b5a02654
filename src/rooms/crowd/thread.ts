import { Worker } from "node:worker_threads";
import { messageOf } from "../../core/errors.ts";
import type { Parts } from "./parts.ts";

/** A collection with a crowd. */
export interface Subject {
  room: string;
  step: string;
  key: string;
}

/** A map whose names and bearings a new drawing keeps. What `isKept` at the other end is not sent again. */
export interface Past {
  parts: Parts;
  isKept: boolean;
}

/** A `watch` numbers one following of one collection. Its first stir may bring the map as it was `earlier`. */
export type Order =
  | ({ type: "stir"; watch: number; isOpen?: boolean; earlier?: Past } & Subject)
  | { type: "drop"; watch: number }
  | { type: "close" };

export interface Drawing {
  /** Those that have changed since the last. */
  parts: Parts;
  /** How many of the record's events it is drawn from. */
  position: number;
  isClosed: boolean;
}

export type Report = { watch: number } & ({ drawing: Drawing } | { trouble: string });

/** Where a server's maps come from: its own thread, or jobs by way of the database. */
export interface Home {
  send(order: Order): void;
  /** Where maps are stored: resolves once what is stored for a watch, if anything, has been reported. */
  fetched?(watch: number): Promise<void> | undefined;
  /** Whether a map is behind its record, and no process is there to draw it. */
  isStalled?(watch: number): boolean;
  close(): Promise<void>;
}

const RESTART_MS = { first: 250, longest: 60_000 };

export function startWorker(file: string): Worker {
  const options = { workerData: { file }, execArgv: [] };
  if (import.meta.url.endsWith(".js")) return new Worker(new URL("./worker.js", import.meta.url), options);
  // Run from source, a thread needs its own loader of TypeScript.
  const entry = JSON.stringify(new URL("./worker.ts", import.meta.url));
  return new Worker(`import("tsx/esm/api").then((tsx) => (tsx.register(), import(${entry})))`, {
    ...options,
    eval: true,
  });
}

export interface Listener {
  onReport(report: Report): void;
  /** The thread died with all that it knew, and another may now be started. */
  onLoss(): void;
  /** A map has stalled, or is stalled no longer. */
  onStall?(watch: number): void;
  say(message: string): void;
}

/** The map's thread. It starts with the first order, and after a death waits longer each time. */
export class MapThread implements Home {
  private worker?: Worker;
  private exit?: Promise<void>;
  private restart?: NodeJS.Timeout;
  private pause = RESTART_MS.first;
  private isClosed = false;

  constructor(
    private readonly start: () => Worker,
    private readonly listener: Listener,
  ) {}

  send(order: Order): void {
    if (this.isClosed || this.restart) return;
    if (order.type === "stir") this.worker ??= this.started();
    this.worker?.postMessage(order);
  }

  /** The thread ends itself, since it may be inside SQLite. */
  async close(): Promise<void> {
    this.send({ type: "close" });
    this.isClosed = true;
    clearTimeout(this.restart);
    await this.exit;
  }

  private started(): Worker {
    const worker = this.start();
    const began = Date.now();
    let cause = "It ended.";
    worker.on("message", (report: Report) => this.listener.onReport(report));
    worker.on("error", (error) => {
      cause = messageOf(error);
    });
    this.exit = new Promise((resolve) => worker.once("exit", () => resolve()));
    worker.once("exit", () => {
      this.worker = undefined;
      if (this.isClosed) return;
      this.listener.say(`The thread that draws maps stopped, and will start again. ${cause}`);
      if (Date.now() - began > RESTART_MS.longest) this.pause = RESTART_MS.first;
      this.restart = setTimeout(() => {
        this.restart = undefined;
        this.listener.onLoss();
      }, this.pause);
      this.pause = Math.min(2 * this.pause, RESTART_MS.longest);
    });
    return worker;
  }
}
