import type { Event, Seat } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Counts } from "../opinion/map/shape.ts";
import type { FileName, Upload } from "./shapes/basics.ts";
import type { Fork, Home, NewRoom, Run } from "./shapes/desk.ts";
import type { Card, Deck, Picture } from "./shapes/seat.ts";

// What a server's rooms lean on. Each keeps slow work off the thread that takes answers.

export interface RoomRef {
  readonly id: string;
  readonly record: RecordIndex;
}

/** The process that drives procedures and runs models. */
export interface Backstage {
  /** Starts a room's driver, or tells it that the record has grown. */
  drive(room: string): void;
  /** Stops a room's driver until the next `drive`, and drops what was remembered of its texts. */
  rest(room: string): Promise<void>;
  workOf(room: string, isUnbegun?: boolean): { doing: string | null; trouble: string | null; held?: true };
  /** Tells when a driver has appended something, or its work has changed. */
  listen(listener: (room: string) => void): void;
  /** With the room's own embedder and model. They reject if those cannot be had. */
  embed(room: string, texts: readonly string[]): Promise<Float32Array[]>;
  translate(room: string, text: string, language: string): Promise<{ text: string; model: string }>;
  close(): Promise<void>;
}

export interface Download {
  name: string;
  mediaType: string;
  body: string | Uint8Array | AsyncIterable<string | Uint8Array>;
  /** A page that the desk shows within its own. */
  isFramed?: boolean;
}

/** Making rooms, and reading rooms and the runs of the command line alike. Bad input is an `InputError`. */
export interface Archive {
  home(): Promise<Omit<Home, "sends" | "studies" | "account">>;
  /** Gives the room's id, which is the same if the request is repeated. */
  create(room: NewRoom, assessment?: Upload): Promise<string>;
  /** Why no room could be made from a brief, if none could. */
  faultIn(start: { brief: Upload; files: Upload[] }): Promise<string | null>;
  /** How often a run of the command line has been erased from. Undefined if it is not there. */
  erasuresIn(run: string): Promise<number | undefined>;
  fork(run: string, fork: Fork): Promise<string>;
  /** Why a room cannot begin with those who are seated. */
  misfits(room: string): Promise<string[]>;
  describe(run: string): Promise<Run | null>;
  /** For a participant, or with no seat for the facilitator. Null if there is no such file for them. */
  file(run: string, name: FileName, seat?: string): Promise<Download | null>;
}

/** Routing, tallies and maps of the collections that have a crowd. All are caches over the record. */
export interface Crowds {
  /** Says that a collection may have grown. It costs next to nothing. */
  stir(room: RoomRef, asked: Event<"asked">): void;
  /** Tells when a room's map has changed. */
  listen(listener: (room: string) => void): void;
  forget(room: string): void;
  /** Fetches the stored maps of those boards that have a crowd, for `tallyOf` and `votesBy` to go by. */
  load(room: RoomRef, boards: readonly Event<"asked">[]): Promise<void>;
  /** Whether a room's map is behind, and no process is there to draw it. */
  isStalled(room: string): boolean;
  deck(room: RoomRef, asked: Event<"asked">, seat: Seat, withCast: boolean): Promise<Deck>;
  similar(room: RoomRef, asked: Event<"asked">, seat: Seat, text: string): Promise<Card[]>;
  /** For a participant, or with no seat for the facilitator. */
  picture(room: RoomRef, asked: Event<"asked">, seat?: Seat): Promise<Picture>;
  /** As of the latest map. */
  tallyOf(room: RoomRef, asked: Event<"asked">, item: string): Counts | undefined;
  votesBy(room: RoomRef, asked: Event<"asked">): (seat: string) => number;
  close(): Promise<void>;
}
