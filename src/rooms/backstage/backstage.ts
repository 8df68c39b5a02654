import type { ChildProcess } from "node:child_process";
import type { Host } from "../../core/model.ts";
import type { Backstage } from "../ports.ts";
import { forkBehind, hangUp } from "./forking.ts";
import { backOff, FAULTS, IDLE, type Order, type Services, type Stock, type Word, type Work } from "./line.ts";

export interface BackstageOptions extends Stock, Partial<Pick<Host, "env" | "say">> {}

export interface BackstageProcess extends Backstage {
  readonly pid: number | undefined;
  /**
   * With `stayMs`, tells when a room's driver has ended by itself, and up to which position it has dealt with the
   * record, or null if it lost the lease. The room is driven again only after `rest`.
   */
  onSpent(listener: (room: string, reached: number | null) => void): void;
  call<Name extends keyof Services>(service: Name, ...given: Parameters<Services[Name]>): ReturnType<Services[Name]>;
}

const NICER_BY = 10;
/** A process that has lasted this long starts the count of crashes afresh. */
const STEADY_MS = 60_000;
const LAST_WORDS_MS = 3000;
const CRASHED = "The process that runs the agents stopped, and is being started again.";

function spawn({ env = process.env, say: _, ...stock }: BackstageOptions): ChildProcess {
  const child = forkBehind("backstage", NICER_BY, env);
  child.send({ order: "start", stock } satisfies Order, () => {});
  return child;
}

/** Starts the process that drives rooms, and starts it again whenever it dies. */
export function startBackstage(options: BackstageOptions): BackstageProcess {
  const { say = () => {} } = options;
  const driven = new Set<string>();
  const stirred = new Set<string>();
  const work = new Map<string, Work>();
  const listeners: ((room: string) => void)[] = [];
  const onSpent: Parameters<BackstageProcess["onSpent"]>[0][] = [];
  const calls = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  /** Calls made while there is no process. */
  const held: Order[] = [];
  let child: ChildProcess | undefined;
  let restart: NodeJS.Timeout | undefined;
  let [count, crashes, isClosed] = [0, 0, false];

  // A failure to send means that the process has died, which `exit` deals with.
  const send = (order: Order): unknown => child?.send(order, () => {});

  function change(room: string, now: Work): void {
    if (now.doing === null && now.trouble === null) work.delete(room);
    else work.set(room, now);
    for (const listener of listeners) listener(room);
  }

  function hear(word: Word): void {
    if (word.word === "changed") change(word.room, word.work);
    else if (word.word === "spent") for (const listener of onSpent) listener(word.room, word.reached);
    else if (word.word === "said") say(word.message);
    else {
      const call = calls.get(word.id);
      calls.delete(word.id);
      if (word.word === "returned") call?.resolve(word.value);
      else call?.reject(new FAULTS[word.fault](word.message));
    }
  }

  function fail(message: string): void {
    for (const { reject } of calls.values()) reject(new Error(message));
    calls.clear();
  }

  function start(): void {
    const began = performance.now();
    const own = spawn(options);
    const lose = (how: unknown): void => {
      if (child !== own || isClosed) return;
      child = undefined;
      crashes = performance.now() - began > STEADY_MS ? 0 : crashes + 1;
      say(`${CRASHED} (${how})`);
      fail(`${CRASHED} Try again.`);
      for (const room of driven) change(room, { doing: null, trouble: CRASHED, held: true });
      restart = setTimeout(start, backOff(crashes));
    };
    child = own.on("message", hear).on("error", lose);
    own.on("exit", (code, signal) => lose(signal ?? `exit status ${code}`));
    for (const room of driven) send({ order: "drive", room });
    for (const order of held.splice(0)) send(order);
  }

  function call(service: keyof Services, ...given: unknown[]): Promise<unknown> {
    if (isClosed) return Promise.reject(new Error("The server is stopping."));
    const order: Order = { order: "call", id: ++count, service, given };
    if (child) send(order);
    else held.push(order);
    return new Promise((resolve, reject) => calls.set(order.id, { resolve, reject }));
  }

  start();
  const ask = call as BackstageProcess["call"];
  return {
    get pid() {
      return child?.pid;
    },
    call: ask,
    onSpent: (listener) => void onSpent.push(listener),
    drive(room) {
      driven.add(room);
      if (stirred.size === 0) {
        setImmediate(() => {
          for (const one of stirred) if (driven.has(one) && !isClosed) send({ order: "drive", room: one });
          stirred.clear();
        });
      }
      stirred.add(room);
    },
    async rest(room) {
      driven.delete(room);
      // A process that has died drives nothing, and remembers nothing.
      if (child) await ask("rest", room).catch(() => {});
      work.delete(room);
    },
    workOf: (room) => work.get(room) ?? IDLE,
    listen: (listener) => void listeners.push(listener),
    embed: (room, texts) => ask("embed", room, texts),
    translate: (room, text, language) => ask("translate", room, text, language),
    async close() {
      if (isClosed) return;
      isClosed = true;
      clearTimeout(restart);
      fail("The server is stopping.");
      await hangUp(child, LAST_WORDS_MS);
    },
  };
}
