import { messageOf } from "../core/errors.ts";
import type { Event } from "../core/events.ts";
import { Journal } from "../core/journal.ts";
import type { Records } from "../store/sql/records.ts";
import { keepDeadlines } from "./deadlines.ts";
import { Refusal } from "./refusal.ts";
import { Room } from "./room.ts";

const TICK = 1000;
/** A longer gap between two ticks means that the machine slept, which counts as an outage. */
const ASLEEP = 30_000;
/** A finished room is put away when nobody has looked at it for so long. */
const IDLE = 600_000;

export interface Following {
  /** A room was read from its start: for the first time, or again after such an event. */
  opened(room: Room, after?: "erased" | "undone"): Promise<void>;
  changed(room: Room, event: Event): void;
  putAway(room: string): void;
  say(message: string): void;
}

/** The rooms that a server has open. It follows what other processes append to them, and keeps their deadlines. */
export class Rooms {
  private readonly open = new Map<string, { room: Promise<Room>; used: number }>();
  private awakeSince = Date.now();
  private lastAwake = Date.now();
  private readonly timer = setInterval(() => this.tick(), TICK).unref();
  private round: Promise<void> | null = null;

  constructor(
    private readonly records: Records,
    private readonly following: Following,
  ) {}

  async get(id: string): Promise<Room> {
    if (!this.open.has(id) && !(await this.records.has(id))) throw new Refusal("missing", "There is no such room.");
    const entry = this.open.get(id) ?? this.read(id);
    entry.used = Date.now();
    return entry.room;
  }

  /** Opens every room that has not finished. One that cannot be read does not hold up the others. */
  async resume(): Promise<void> {
    for (const { id, opening, finished } of await this.records.list()) {
      const { agenda = [] } = opening.setup as { agenda?: { key: string }[] };
      if (!agenda.every(({ key }) => finished.includes(key))) await this.get(id).catch(this.complain(id));
    }
  }

  /** Brings in what another process has appended. With no id, to every open room. */
  async refresh(id?: string): Promise<void> {
    for (const each of id === undefined ? [...this.open.keys()] : [id]) {
      await this.open
        .get(each)
        ?.room.then(({ journal }) => journal.catchUp())
        .catch(this.complain(each));
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.round;
  }

  private read(id: string, after?: "erased" | "undone"): { room: Promise<Room>; used: number } {
    const reading = async (): Promise<Room> => {
      const room = new Room(id, await Journal.open(this.records.open(id)));
      const deafen = room.journal.listen((event) => {
        if (event.type === "erased" || event.type === "undone") {
          // What was read still holds the words or the undone asks, so it is given up.
          deafen();
          this.read(id, event.type).room.catch(this.complain(id));
        } else this.following.changed(room, event);
        if (event.type === "asked") this.keep(room);
      });
      await this.following.opened(room, after);
      await this.keep(room);
      return room;
    };
    const entry = { room: reading(), used: Date.now() };
    entry.room.catch(() => this.open.get(id) === entry && this.open.delete(id));
    this.open.set(id, entry);
    return entry;
  }

  private async keep(room: Room): Promise<void> {
    this.wake();
    await keepDeadlines(room, this.lastAwake, this.awakeSince).catch(this.complain(room.id));
  }

  private wake(): void {
    const now = Date.now();
    if (now - this.lastAwake > ASLEEP) this.awakeSince = now;
    this.lastAwake = now;
  }

  private tick(): void {
    this.wake();
    this.round ??= this.goRound().finally(() => {
      this.round = null;
    });
  }

  private async goRound(): Promise<void> {
    await this.refresh();
    for (const [id, entry] of [...this.open]) {
      const room = await entry.room.catch(() => null);
      if (room?.phase === "open") await this.keep(room);
      else if (room?.phase === "finished" && Date.now() - entry.used > IDLE) {
        this.open.delete(id);
        this.following.putAway(id);
      }
    }
  }

  private complain(id: string): (error: unknown) => void {
    return (error) => this.following.say(`Room ${id}: ${messageOf(error)}`);
  }
}
