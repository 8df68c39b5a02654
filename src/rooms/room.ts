import { CHANGED_SETUP } from "../core/acts.ts";
import { type Event, idOf, pathOf, type Seat, type StoredEvent } from "../core/events.ts";
import type { Journal } from "../core/journal.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Place } from "../core/store.ts";
import { Turns } from "../jobs/turns.ts";
import { deedsSetAside, withDeedsSetAside } from "../report/set-aside.ts";
import { isFinished, type RoomSetup, type Setup, setupOf } from "../report/setup.ts";
import type { Relay } from "../store/sql/relay.ts";
import { Chronicle } from "./chronicle.ts";
import { digest } from "./digest.ts";
import { Names } from "./people/names.ts";
import type { RoomRef } from "./ports.ts";
import type { RoomState } from "./shapes/seat.ts";

export const FACILITATOR: Seat = { id: "facilitator", name: "Facilitator", role: "facilitator", kind: "person" };

const USUAL: RoomSetup = { language: "en", minutes: null, humanShare: 0.25, asksName: false };

export const isParticipant = ({ kind, id, erased }: Seat): boolean =>
  kind === "person" && id !== FACILITATOR.id && !erased;

/**
 * What a page calls an ask or an answer. It is the event's id, but for any seat's id in that. An ask that an erasure
 * has changed gets another, so that nothing written for the old form is taken for the new.
 */
export function handleOf(event: Event<"asked" | "answered">): string {
  const isOwned = event.item === undefined && (event.seat ?? event.seats?.[0]) !== undefined;
  const handle = isOwned ? `${event.type}:${pathOf(event.step, event.key)}@${digest(idOf(event))}` : idOf(event);
  const edition = event.type === "asked" && (event.since ?? event.take);
  return edition ? `${handle}@${edition}` : handle;
}

/** The name of a room's turn among servers. */
export const turnIn = (room: string): string => `room ${room}`;

/** A room's record as the server holds it, with the indexes that keep pages and answers cheap. */
export class Room implements RoomRef {
  readonly record: RecordIndex;
  readonly names = new Names();
  /** The people who take part. */
  readonly people: Seat[] = [];
  /** The members that are not people. */
  readonly agents: Seat[] = [];
  /** The collections, and the asks whose answers others hear. */
  readonly aloud: Event<"asked">[] = [];
  readonly boards: Event<"asked">[] = [];
  readonly chronicle: Chronicle;
  /** The seats that are being erased, which can send nothing more. */
  readonly leaving = new Set<string>();
  lastAsk: Event<"asked"> | undefined;
  setup: Setup;
  position = 0;
  /** How many times the moderator has ruled. */
  rulings = 0;
  /** Whether the agenda has met a dead end, and has not moved since. */
  isStopped = false;
  private readonly handles = new Map<string, string>();
  private readonly receipts = new Map<string, Place>();
  private readonly turns = new Turns();

  constructor(
    readonly id: string,
    readonly journal: Journal,
    /** Where other servers write to it too. */
    private readonly relay?: Pick<Relay, "inTurn">,
  ) {
    this.record = journal.record;
    this.chronicle = new Chronicle(this.record);
    this.setup = setupOf(this.record);
    // This journal only reads and submits, so each of its events came from the store.
    const undone = new Set(deedsSetAside(this.record));
    for (const event of withDeedsSetAside(this.record) as readonly StoredEvent[]) {
      if (!undone.has(event)) this.note(event);
      else if (event.type !== "answered") this.chronicle.add(event);
    }
    journal.listen((event) => this.note(event as StoredEvent));
  }

  get rules(): RoomSetup {
    return this.setup.room ?? USUAL;
  }

  get phase(): RoomState["phase"] {
    if (isFinished(this.record)) return "finished";
    return this.record.standing.hasBegun ? "open" : "waiting";
  }

  /** The seats that the facilitator answers for: their own, then the chairs that they hold. */
  get chairs(): Seat[] {
    return [FACILITATOR.id, ...this.record.standing.taken].flatMap((id) => this.record.seats.get(id) ?? []);
  }

  /** A participant who has not been erased. */
  person(id: string): Seat | undefined {
    const seat = this.record.seats.get(id);
    return seat && isParticipant(seat) ? seat : undefined;
  }

  /** By its present handle. */
  lookUp<T extends "asked" | "answered">(type: T, handle: string): Event<T> | undefined {
    const event = this.record.get(this.handles.get(handle) ?? handle);
    return event?.type === type && event.content && handleOf(event as Event<"asked" | "answered">) === handle
      ? (event as Event<T>)
      : undefined;
  }

  /** Where a seat's request went, unless it was for a crowd. */
  receiptOf({ step, key }: Event, seat: string, request: string): Place | undefined {
    return this.receipts.get(JSON.stringify([step, key, seat, request]));
  }

  /**
   * Starts some work when all earlier work under the same key has ended. No other server has a turn in the room
   * meanwhile, and all that they wrote in theirs has been read.
   */
  inTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
    const own = (): Promise<T> => this.inOwnTurn(key, work);
    return this.relay?.inTurn(turnIn(this.id), () => this.journal.catchUp().then(own)) ?? own();
  }

  /** Among this server's work alone, for use within `inTurn`. */
  inOwnTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
    return this.turns.take(key, work);
  }

  private note(event: StoredEvent): void {
    const { step, key, seat, request, position, hash } = event;
    this.position = position;
    if (event.type === "acted" && event.content?.act === "moderated") this.rulings++;
    if (event.type === "acted" && event.content?.act === "stopped") this.isStopped = true;
    else if (event.type === "started" || event.type === "finished") this.isStopped = false;
    if (event.type === "derived" || event.type === "started") return;
    if (event.type === "asked" || event.type === "answered") {
      const handle = handleOf(event);
      if (handle !== idOf(event)) this.handles.set(handle, idOf(event));
    }
    if (event.type === "answered") {
      if (request !== undefined) this.receipts.set(JSON.stringify([step, key, seat, request]), { position, hash });
    } else if (event.type === "joined") this.seat(event);
    else if (event.type !== "told" || step !== "") this.chronicle.add(event);
    if (event.type === "asked") {
      this.lastAsk = event;
      if (event.content?.kinds || event.audience === "all" || event.audience.length > 0) this.aloud.push(event);
      if (event.content?.kinds) this.boards.push(event);
    } else if (event.type === "acted" && event.content?.act === CHANGED_SETUP) this.setup = setupOf(this.record);
  }

  private seat(event: Event<"joined"> & StoredEvent): void {
    const seat = event.content;
    this.names.add(seat && this.record.spell(seat));
    if (seat && isParticipant(seat)) this.people.push(seat);
    else if (seat?.role === "member" && seat.kind !== "respondent") {
      this.agents.push(seat);
      this.chronicle.add(event);
    }
  }
}
