import type { Server, ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Kind } from "../jobs/kind.ts";
import type { Database } from "../store/sql/database.ts";
import type { Metrics } from "./metrics.ts";
import { type Note, noteOf } from "./notes.ts";
import { patiently } from "./patience.ts";
import { type Address, openPort } from "./port.ts";

/** As nginx has it, for a client that left before any reply. */
const LEFT = 499;
/** Anyone may ask for /readyz, so the disk is tried no more often than this. */
const ROOM_MS = 1000;

type Line = Note & { route?: string; status?: number; ms?: number };

export interface Outlets {
  /** Takes messages as they are. */
  text?(message: string): void;
  /** Takes lines of JSON, which quote nothing. */
  json?(line: string): void;
}

/** How a server or a worker is doing: its readiness, its log and its metrics. */
export class Monitor {
  /** Only once it listens. */
  metrics?: Metrics;
  private port?: Server;
  private reach?: () => Promise<{ hasRoom: boolean } | undefined>;
  private isStopping = false;

  constructor(private readonly outlets: Outlets = {}) {}

  /** Gives the URL of its probes and metrics. */
  async listen(address: Address, jobs?: { url: string; kinds: readonly Kind<unknown>[] }): Promise<string> {
    const metrics = new (await import("./metrics.ts")).Metrics();
    metrics.gauge("ready", "1 while /readyz gives 200.", async () => ((await this.whyUnready()) ? 0 : 1));
    if (jobs) metrics.countJobs(jobs.url, jobs.kinds);
    this.port = await openPort(address, metrics.registry, () => this.whyUnready());
    this.metrics = metrics;
    const { host } = address;
    return `http://${isIPv6(host) ? `[${host}]` : host}:${(this.port.address() as AddressInfo).port}`;
  }

  readonly say = (message: string): void => {
    const note = noteOf(message);
    this.metrics?.notes.inc({ level: note.level, event: note.event });
    this.outlets.text?.(message);
    this.log(note);
  };

  /** `route` is a pattern, never the address that was asked for. */
  watch(route: string, response: ServerResponse, { isStream = false, isProbe = false } = {}): void {
    if (!this.metrics && !this.outlets.json) return;
    const began = performance.now();
    response.once("close", () => {
      const [status, ms] = [response.headersSent ? response.statusCode : LEFT, performance.now() - began];
      this.metrics?.requests.inc({ route, status });
      if (!isStream) this.metrics?.durations.observe({ route }, ms / 1000);
      if (isProbe && status === 200) return;
      const level = status < 500 ? "info" : isProbe ? "warn" : "error";
      this.log({ level, event: "request", route, status, ms: Math.round(ms) });
    });
  }

  started(database: Database): void {
    let tried = { hasRoom: true, at: -ROOM_MS };
    this.reach = patiently(async () => {
      await database.sql.selectFrom("versions").select("version").limit(1).execute();
      if (performance.now() - tried.at < ROOM_MS) return tried;
      const hasRoom = await database.hasRoom();
      if (hasRoom !== tried.hasRoom) this.say(hasRoom ? "The disk has room again." : "The database's disk is full.");
      tried = { hasRoom, at: performance.now() };
      return tried;
    });
    this.log({ level: "info", event: "started" });
  }

  stopping(): void {
    if (!this.isStopping) this.log({ level: "info", event: "stopping" });
    this.isStopping = true;
  }

  async whyUnready(): Promise<string | undefined> {
    const reached = !this.isStopping && (await this.reach?.());
    if (this.isStopping) return "It is stopping.";
    if (!reached) return this.reach ? "It cannot reach its database." : "It is starting.";
    return reached.hasRoom ? undefined : "Its database's disk is full.";
  }

  async close(): Promise<void> {
    this.port?.close().closeAllConnections();
    await this.metrics?.close();
    if (this.isStopping) this.log({ level: "info", event: "stopped" });
  }

  private log(line: Line): void {
    this.outlets.json?.(JSON.stringify({ time: new Date().toISOString(), ...line }));
  }
}
