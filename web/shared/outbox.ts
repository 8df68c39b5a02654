import { useSyncExternalStore } from "react";
import type { BodyOf, ReplyOf } from "../../src/server/routes.ts";
import { call, type Failure, failureOf, newRequest } from "./api.ts";
import { forgetKept, keep, keyIn, keysUnder, read } from "./kept.ts";

type Answer = BodyOf<"POST /api/rooms/{room}/answers">;
export type Receipt = ReplyOf<"POST /api/rooms/{room}/answers">;
/** Which answer is meant. */
export type Slot = Omit<Answer, "value" | "request">;

export type Sending = { answer: Answer; at: number } & (
  | { state: "sending" | "waiting" }
  | { state: "sent"; receipt: Receipt }
  | { state: "refused"; failure: Failure }
);

export const nameOf = ({ task, kind, about, item }: Slot): string => JSON.stringify([task, kind, about, item]);
export const isUnsent = (one?: Sending): boolean => one?.state === "sending" || one?.state === "waiting";
export const draftKey = (room: string, slot: Slot): string => keyIn(room, `draft/${nameOf(slot)}`);

/** Sends answers in order until each is taken or refused. One is kept on the device, with its request's id, till then. */
class Outbox {
  /** By the name of the slot, oldest first. */
  sendings: ReadonlyMap<string, Sending>;
  private readonly room: string;
  private readonly listeners = new Set<() => void>();
  private isBusy = false;
  private failures = 0;
  private timer: number | undefined;

  constructor(room: string) {
    this.room = room;
    const left = keysUnder(keyIn(room, "unsent/")).flatMap((key) => read<Sending>(key) ?? []);
    this.sendings = new Map(left.sort((a, b) => a.at - b.at).map((one) => [nameOf(one.answer), one]));
    window.addEventListener("online", () => void this.flush());
    queueMicrotask(() => void this.flush());
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  send(slot: Slot, value: unknown): void {
    const state = this.failures > 0 ? "waiting" : "sending";
    this.dismiss(slot);
    this.set(slot, { answer: { ...slot, value, request: newRequest() }, at: Date.now(), state });
    void this.flush();
  }

  dismiss(slot: Slot): void {
    this.set(slot, undefined);
  }

  /** Drops all that this device holds for the room. */
  forget(): void {
    this.sendings = new Map();
    forgetKept(this.room);
  }

  private set(slot: Slot, sending: Sending | undefined): void {
    const next = new Map(this.sendings);
    if (sending) next.set(nameOf(slot), sending);
    else next.delete(nameOf(slot));
    this.sendings = next;
    keep(keyIn(this.room, `unsent/${nameOf(slot)}`), isUnsent(sending) ? sending : undefined);
    for (const listener of this.listeners) listener();
  }

  private async flush(): Promise<void> {
    const next = [...this.sendings.values()].find(isUnsent);
    if (this.isBusy || !next) return;
    clearTimeout(this.timer);
    this.isBusy = true;
    const { answer, at } = next;
    const params = { room: this.room };
    const outcome = await call("POST /api/rooms/{room}/answers", { params, body: answer, patience: 15 }).then(
      (receipt) => ({ state: "sent", receipt }) as const,
      (error: unknown) => ({ state: "refused", failure: failureOf(error) }) as const,
    );
    this.isBusy = false;
    if (outcome.state === "refused" && outcome.failure.isPassing) return this.putOff();
    this.failures = 0;
    if (this.sendings.get(nameOf(answer))?.answer === answer) {
      if (outcome.state === "sent") {
        keep(draftKey(this.room, answer), undefined);
        keep(receiptKey(this.room, answer), outcome.receipt);
      }
      this.set(answer, { answer, at, ...outcome });
    }
    return this.flush();
  }

  private putOff(): void {
    for (const { answer, at, state } of this.sendings.values()) {
      if (state === "sending") this.set(answer, { answer, at, state: "waiting" });
    }
    const wait = Math.min(1000 * 2 ** this.failures++, 15_000) * (0.5 + Math.random());
    this.timer = window.setTimeout(() => void this.flush(), wait);
  }
}

/** The latest receipt of each task outlasts a reload. The download of a person's data has them all. */
export const receiptKey = (room: string, { task }: Slot): string => keyIn(room, `receipt/${task}`);

const outboxes = new Map<string, Outbox>();

export function outboxOf(room: string): Outbox {
  const outbox = outboxes.get(keyIn(room, "")) ?? new Outbox(room);
  outboxes.set(keyIn(room, ""), outbox);
  return outbox;
}

export function useSendings(room: string): ReadonlyMap<string, Sending> {
  const outbox = outboxOf(room);
  return useSyncExternalStore(outbox.subscribe, () => outbox.sendings);
}
