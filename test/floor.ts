import { setImmediate } from "node:timers/promises";
import { type Acts, actOf } from "../src/core/acts.ts";
import { closing, personsAnswer } from "../src/core/answering.ts";
import { offersTo, takesPart, type Wanted } from "../src/core/entries.ts";
import { type Event, pathOf, type Seat } from "../src/core/events.ts";
import { Journal } from "../src/core/journal.ts";
import type { Procedure, Table } from "../src/core/procedure.ts";
import { answersSeenBy } from "../src/core/seeing.ts";
import { sightOf } from "../src/core/view.ts";
import { joining } from "../src/run/briefing.ts";
import { memoryStore, type Setup, sit } from "./table.ts";

/**
 * Drives a procedure as a room does, with no server. Seats of kind `person` answer through what this returns, which
 * has a pen of its own, as a server has. Asks are named by the end of their path, such as `round-1/ballot`.
 */
export async function floor<Outcome, Settings = unknown>(
  procedure: Procedure<Settings, Outcome> | ((table: Table) => Promise<Outcome>),
  setup: Setup & { settings?: Partial<Settings> } = {},
) {
  const store = setup.store ?? memoryStore();
  const stop = new AbortController();
  let driver!: Journal;
  let failure: unknown;
  let isOver = false;
  const done = sit(procedure, { ...setup, store, signal: stop.signal, live: (journal) => (driver = journal) });
  done.catch((error) => (failure = error)).finally(() => (isOver = true));
  const server = await Journal.open(store);
  const { record } = server;
  let requests = 0;

  /** Waits until the test gives something, and fails if the procedure does or nothing comes. */
  async function until<T>(test: () => T | undefined | false, what = "it"): Promise<T> {
    for (const end = Date.now() + 20_000; Date.now() < end; await setImmediate()) {
      const wasOver = isOver;
      await driver?.catchUp();
      await server.catchUp();
      const found = test();
      if (found) return found;
      if (failure) throw failure;
      if (wasOver) break;
    }
    throw new Error(`Waited in vain for ${what}. Open: ${[...record.openAsks.keys()].join(", ") || "nothing"}.`);
  }
  const seatOf = (id: string) => record.seats.get(id) as Seat;
  const open = (name: string, seat?: string) =>
    until(
      () =>
        [...record.openAsks.values()].find(
          (asked) =>
            `/${pathOf(asked.step, asked.key)}`.endsWith(`/${name}`) && (!seat || takesPart(asked, seatOf(seat))),
        ),
      name,
    );
  async function submit(...events: Event[]) {
    const receipts = await server.submit(...events);
    await driver.catchUp();
    return receipts;
  }
  await until(() => driver && record.events.length > 0);

  return {
    record,
    store,
    until,
    open,
    submit,
    /** The outcome, once the procedure has ended. */
    done,
    /** Stops the driver, as a kill would. Pass `store` to another `floor` to resume. */
    async stop() {
      stop.abort(new Error("Stopped."));
      await done.catch(() => {});
    },
    /** Gives the entry's item, if it is one. */
    async answer(seat: string, name: string, value: unknown, wanted: Partial<Wanted> = {}) {
      const request = `request-${++requests}-${record.events.length}`;
      const event = personsAnswer(record, await open(name, seat), seatOf(seat), { request, ...wanted, value });
      const [receipt] = await submit(event);
      return { item: event.item as string, receipt };
    },
    close: async (name: string) => submit(closing(await open(name))),
    act: <Name extends keyof Acts>(act: Name, detail: Acts[Name], seat?: string) =>
      submit(actOf(act, detail, { key: `act-${record.events.length}`, seat })),
    join: (id: string, seat: Partial<Seat> = {}) =>
      submit(joining({ id, name: id, role: "member", kind: "person", ...seat })),
    sight: async (seat: string, name: string) => sightOf(record, await open(name, seat), seatOf(seat)),
    async entries(seat: string, name: string) {
      const asked = await open(name, seat);
      const posts = Array.from(record.boardOf(asked).posts.values(), ({ event }) => event);
      return answersSeenBy(record, asked, seatOf(seat), posts);
    },
    offers: async (seat: string, name: string, kind: string) =>
      offersTo(record, await open(name, seat), seatOf(seat), kind),
  };
}

export const people = (...ids: string[]) => ids.map((id) => ({ id, kind: "person" as const }));
