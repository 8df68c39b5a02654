import { messageOf, Unavailable } from "../core/errors.ts";
import type { Event } from "../core/events.ts";
import { Journal } from "../core/journal.ts";
import type { Store } from "../core/store.ts";
import type { Peers } from "../store/sql/peers.ts";
import type { Records } from "../store/sql/records.ts";
import { dueAt, keepDeadlines } from "./deadlines.ts";
import { Refusal } from "./refusal.ts";
import { Room, turnIn } from "./room.ts";
import type { Vigil } from "./vigil.ts";

const TICK = 1000;
/** A finished room is put away when nobody has looked at it for so long. */
const IDLE = 600_000;

export interface Following {
  /** A room was read from its start: for the first time, or again after such an event. */
  opened(room: Room, after?: Undoing): Promise<void>;
  changed(room: Room, event: Event): void;
  /** Its record has grown, perhaps by votes on another server, which are no events of the room. */
  grew(room: Room): void;
  putAway(room: string): void;
  say(message: string): void;
}

type Undoing = "erased" | "undone";

interface Opened {
  room: Promise<Room>;
  used: number;
}

/** The rooms that a server has open. It follows what other processes append to them, and keeps their deadlines. */
export class Rooms {
  private readonly open = new Map<string, Opened>();
  /** With peers, how long each record was when it was last followed. */
  private lengths = new Map<string, number>();
  /** The rooms whose reading after an erasure failed, and with it what an erasure calls for. */
  private readonly owed = new Map<string, Undoing>();
  /** The giving of its usual deadline to the latest ask, which a page should not be without. */
  private readonly keeping = new WeakMap<Room, Promise<void>>();
  private timer?: NodeJS.Timeout;
  private round: Promise<void> | null = null;
  private isCutOff = false;

  constructor(
    private readonly records: Records,
    private readonly following: Following,
    private readonly vigil: Vigil,
    private readonly peers?: Peers,
  ) {
    peers?.listen("grown", (id) => void this.refresh(id));
  }

  get count(): number {
    return this.open.size;
  }

  /** It holds all that any server had acknowledged when this was called. */
  async get(id: string): Promise<Room> {
    const room = await this.held(id);
    if (!this.peers) return room;
    await room.journal.catchUp();
    await this.keeping.get(room);
    return this.held(id);
  }

  /** Opens every room that has not finished. One that cannot be read does not hold up the others. */
  async resume(): Promise<void> {
    await this.vigil();
    if (this.peers) this.lengths = await this.records.lengths();
    this.timer = setInterval(() => this.tick(), TICK).unref();
    for (const { id, opening, finished } of await this.records.list()) {
      const { agenda = [] } = opening.setup as { agenda?: { key: string }[] };
      if (!agenda.every(({ key }) => finished.includes(key))) await this.held(id).catch(this.complain(id));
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

  private async held(id: string): Promise<Room> {
    if (!this.open.has(id) && !(await this.records.has(id))) throw new Refusal("missing", "There is no such room.");
    const entry = this.open.get(id) ?? this.read(id, this.owed.get(id));
    entry.used = Date.now();
    return entry.room;
  }

  private read(id: string, after?: Undoing): Opened {
    const reading = async (): Promise<Room> => {
      const room = new Room(id, await Journal.open(this.storeOf(id)), this.peers?.relay);
      const deafen = room.journal.listen((event) => {
        if (event.type === "erased" || event.type === "undone") {
          // What was read still holds the words or the undone asks, so it is given up.
          deafen();
          // A request that still holds it must write nothing for a seat that another process has erased.
          if (event.type === "erased" && event.seat !== undefined) room.leaving.add(event.seat);
          this.read(id, event.type).room.catch(this.complain(id));
        } else this.following.changed(room, event);
        if (event.type === "asked") this.keeping.set(room, this.keep(room));
      });
      await this.following.opened(room, after);
      await this.keep(room);
      return room;
    };
    this.owed.delete(id);
    const entry = { room: reading(), used: Date.now() };
    entry.room.catch((error: unknown) => {
      if (this.open.get(id) !== entry) return;
      this.open.delete(id);
      if (after) this.owed.set(id, after);
      if (error instanceof Unavailable) this.lengths.delete(id);
    });
    this.open.set(id, entry);
    return entry;
  }

  private storeOf(id: string): Store {
    const { peers } = this;
    const store = this.records.open(id, () => peers?.relay.turnOf(turnIn(id)));
    if (!peers) return store;
    return {
      ...store,
      async append(entries) {
        const receipts = await store.append(entries);
        if (entries.some(({ heading }) => !heading.crowd)) peers.tell("grown", id);
        return receipts;
      },
    };
  }

  private async keep(room: Room): Promise<void> {
    // Seldom is anything due, and a turn among servers has a price.
    if (this.peers && dueAt(room, Date.now(), 0).length === 0) return;
    try {
      const now = Date.now();
      await keepDeadlines(room, now, await this.vigil());
    } catch (error) {
      this.complain(room.id)(error);
    }
  }

  private async tick(): Promise<void> {
    this.round ??= this.goRound().finally(() => {
      this.round = null;
    });
    try {
      await this.vigil();
      if (this.isCutOff) this.following.say("The database is back.");
      this.isCutOff = false;
    } catch (error) {
      if (!this.isCutOff) this.following.say(`The database is away, so requests must wait. ${messageOf(error)}`);
      this.isCutOff = true;
    }
  }

  /** Whatever word was lost, this finds every room that has grown, and any that another server has made. */
  private async follow(): Promise<void> {
    for (const [id, length] of await this.records.lengths().catch(() => [])) {
      if (this.lengths.get(id) === length) continue;
      this.lengths.set(id, length);
      await this.get(id).then(this.following.grew, (error: unknown) => {
        if (error instanceof Unavailable) this.lengths.delete(id);
        this.complain(id)(error);
      });
    }
  }

  private async goRound(): Promise<void> {
    await (this.peers ? this.follow() : this.refresh());
    for (const [id, entry] of [...this.open]) {
      const room = await entry.room.catch(() => null);
      if (room?.phase === "open") await this.keep(room);
      else if (room?.phase === "finished" && Date.now() - entry.used > IDLE) {
        this.open.delete(id);
        this.following.putAway(id);
      }
    }
  }

  /** An outage is told of once, and not for each room. */
  private complain(id: string): (error: unknown) => void {
    return (error) => {
      if (!(error instanceof Unavailable)) this.following.say(`Room ${id}: ${messageOf(error)}`);
    };
  }
}
