import { setTimeout as sleep } from "node:timers/promises";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { messageOf, Unavailable } from "../../core/errors.ts";
import { openDatabase } from "../../store/sql/database.ts";
import { Tail } from "./tail.ts";
import type { Order, Past, Report } from "./thread.ts";

// The thread that draws maps. Each collection is read and mapped when it is stirred, and then rests.

/** Of one core, for all collections together. */
const SHARE = 1 / 4;
const LEAST_REST_MS = 400;
/** Reading a long record from its start happens once, so it is not paid for in full. */
const LONGEST_FIRST_REST_MS = 5000;

interface Followed {
  tail?: Tail;
  earlier?: Past;
  isStirred: boolean;
  loop?: Promise<void>;
  stop: AbortController;
}

const port = parentPort as MessagePort;
const database = await openDatabase(workerData.file, { isKnown: true });
const followed = new Map<number, Followed>();
const loops = new Set<Promise<void>>();
const report = (message: Report): void => port.postMessage(message);

async function follow(one: Followed, { watch, room, step, key }: Extract<Order, { type: "stir" }>): Promise<void> {
  const { signal } = one.stop;
  while (one.isStirred && !signal.aborted) {
    one.isStirred = false;
    const [isFirst, began] = [!one.tail, performance.now()];
    one.tail ??= new Tail(database.records.open(room), { step, key }, one.earlier);
    one.earlier = undefined;
    try {
      const drawing = await one.tail.next(signal);
      if (drawing) report({ watch, drawing });
      if (one.tail.isStale) [one.tail, one.isStirred] = [undefined, true];
    } catch (error) {
      // After an outage it reads on from where it was.
      if (error instanceof Unavailable) one.isStirred = true;
      else {
        one.tail = undefined;
        report({ watch, trouble: messageOf(error) });
      }
    }
    const rest = Math.max(LEAST_REST_MS, (performance.now() - began) * (loops.size / SHARE - 1));
    await sleep(isFirst ? Math.min(rest, LONGEST_FIRST_REST_MS) : rest, null, { signal }).catch(() => {});
  }
  loops.delete(one.loop as Promise<void>);
  one.loop = undefined;
}

function drop(watch: number): void {
  followed.get(watch)?.stop.abort();
  followed.delete(watch);
}

port.on("message", async (order: Order) => {
  if (order.type === "drop") drop(order.watch);
  else if (order.type === "stir") {
    const one = followed.get(order.watch) ?? { earlier: order.earlier, isStirred: true, stop: new AbortController() };
    followed.set(order.watch, one);
    one.isStirred = true;
    one.loop ??= follow(one, order);
    loops.add(one.loop);
  } else {
    for (const watch of followed.keys()) drop(watch);
    await Promise.all(loops);
    await database.close();
    port.close();
  }
});
