import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { type Kind, queuesOf } from "../jobs/kind.ts";
import type { Queues } from "../jobs/queues.ts";
import { patiently } from "./patience.ts";

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

/** What Prometheus is told. Every label's value is one of the program's own words. */
export class Metrics {
  readonly registry = new Registry();
  private readonly registers = [this.registry];
  readonly requests = new Counter({
    name: "folkmoot_requests_total",
    help: "Requests that have ended.",
    labelNames: ["route", "status"],
    registers: this.registers,
  });
  readonly durations = new Histogram({
    name: "folkmoot_request_duration_seconds",
    help: "From a request's headers to the end of its reply. Streams of events are left out.",
    labelNames: ["route"],
    buckets: SECONDS,
    registers: this.registers,
  });
  readonly notes = new Counter({
    name: "folkmoot_notes_total",
    help: "Messages to the operator.",
    labelNames: ["level", "event"],
    registers: this.registers,
  });
  private queues?: Queues;
  private isClosed = false;

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  gauge(name: string, help: string, read: () => number | Promise<number>): void {
    new Gauge({
      name: `folkmoot_${name}`,
      help,
      registers: this.registers,
      async collect() {
        this.set(await read());
      },
    });
  }

  /** While the queues cannot be read they have no series, since a zero would be untrue. */
  countJobs(url: string, kinds: readonly Kind<unknown>[]): void {
    const count = patiently(async () => {
      this.queues ??= await (await import("../jobs/queues.ts")).Queues.open(url);
      if (this.isClosed) return void (await this.queues.close());
      const rows: [{ queue: string; state: string }, number][] = [];
      for (const kind of kinds.flatMap(queuesOf)) {
        for (const [state, jobs] of Object.entries(await this.queues.count(kind)))
          rows.push([{ queue: kind.name, state }, jobs]);
      }
      return rows;
    });
    new Gauge({
      name: "folkmoot_jobs",
      help: "Jobs of the whole deployment. Every process gives the same.",
      labelNames: ["queue", "state"],
      registers: this.registers,
      async collect() {
        const rows = (await count()) ?? [];
        this.reset();
        for (const [labels, jobs] of rows) this.set(labels, jobs);
      },
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await patiently(async () => this.queues?.close())();
  }
}
