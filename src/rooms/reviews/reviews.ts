import type { ChildProcess } from "node:child_process";
import { InputError } from "../../core/errors.ts";
import { forkBehind, hangUp } from "../backstage/forking.ts";
import type { Stock } from "../backstage/line.ts";
import { Refusal } from "../refusal.ts";
import type { Call, Return, Services } from "./line.ts";

/** Someone is waiting for it, so it goes before the rooms' agents and the studies. */
const NICER_BY = 5;
const IDLE_MS = 600_000;
const LAST_WRITES_MS = 5000;

function errorOf({ code, message }: Extract<Return, { message: string }>): Error {
  if (code === "failed") return new Error(message);
  return code === "invalid" ? new InputError(message) : new Refusal(code, message);
}

/** The server's side of review. A process does all the work: it starts when first needed, and ends when idle. */
export class Reviews {
  private child?: ChildProcess;
  private idle?: NodeJS.Timeout;
  private readonly calls = new Map<number, (returned: Return) => void>();
  private count = 0;
  private isClosed = false;

  constructor(private readonly stock: Stock) {}

  async call<Name extends keyof Services>(
    service: Name,
    ...given: Parameters<Services[Name]>
  ): Promise<Awaited<ReturnType<Services[Name]>>> {
    if (this.isClosed) throw new Error("The server is stopping.");
    clearTimeout(this.idle);
    const call: Call = { number: ++this.count, stock: this.stock, service, given };
    this.child ??= this.start();
    // A failure to send means that the process has died, which `exit` deals with.
    this.child.send(call, () => {});
    const returned = await new Promise<Return>((resolve) => this.calls.set(call.number, resolve));
    this.calls.delete(call.number);
    if (this.calls.size === 0) this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    if ("message" in returned) throw errorOf(returned);
    return returned.value as Awaited<ReturnType<Services[Name]>>;
  }

  async release(id: string): Promise<void> {
    // A process that has died remembers nothing.
    if (this.child) await this.call("release", id).catch(() => {});
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.stop();
  }

  private start(): ChildProcess {
    const child = forkBehind("reviews", NICER_BY, process.env);
    const lose = (how: unknown, killed?: unknown): void => {
      if (this.child && this.child !== child) return;
      this.child = undefined;
      const message = `The process that reads consultations ended (${killed ?? how}).`;
      for (const [number, settle] of this.calls) settle({ number, message, code: "failed" });
    };
    return child
      .on("message", (returned: Return) => this.calls.get(returned.number)?.(returned))
      .on("error", lose)
      .on("exit", lose);
  }

  private stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    clearTimeout(this.idle);
    return hangUp(child, LAST_WRITES_MS);
  }
}
