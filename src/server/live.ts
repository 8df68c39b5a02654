import type { ServerResponse } from "node:http";
import type { Audience } from "../core/events.ts";
import type { Ping } from "../rooms/hub.ts";
import type { Grant, Tokens } from "../rooms/people/tokens.ts";
import { SAFE } from "./replies.ts";

const TICK = 50;
/** Each ping makes a page fetch something. This many a tick keeps a crowd from fetching all at once. */
const PER_TICK = 8;
/** While the thread is busier than this, pings slow down, so that fetching pages leaves time for answers. */
const BUSY = 0.6;
/** The least time between two pings on one stream. */
const GAP = { seat: 200, desk: 500 };
/** Each stream has a heartbeat every so many seconds, and each second has its share of them. */
const HEARTBEAT = 20;
const MOST_STREAMS = { seat: 6, desk: 32 };

interface Stream {
  response: ServerResponse;
  grant: Grant;
  due: Set<Ping>;
  last: number;
  /** The second of its heartbeat. */
  slot: number;
}

/** Server-sent events. They say only that something may have changed, so they can be merged and put off. */
export class Live {
  /** By room, then by seat, where the facilitator's is null. */
  private readonly rooms = new Map<string, Map<string | null, Set<Stream>>>();
  private readonly all = new Set<Stream>();
  private readonly waiting = { desk: new Set<Stream>(), seat: new Set<Stream>() };
  /** By room, what is yet to be made due on all its streams. However many join in a tick, that is done once. */
  private readonly forAll = new Map<string, Set<Ping>>();
  private second = 0;
  private load = performance.eventLoopUtilization();
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;
  private readonly heart = setInterval(() => this.beat(), 1000).unref();

  constructor(private readonly tokens: Tokens) {
    tokens.listen((isRevoked) => {
      for (const stream of this.all) if (isRevoked(stream.grant)) this.end(stream);
    });
  }

  get count(): number {
    return this.all.size;
  }

  open(room: string, grant: Grant, response: ServerResponse): void {
    if (response.destroyed) return;
    const seats = this.rooms.get(room) ?? new Map<string | null, Set<Stream>>();
    const own = seats.get(grant.seat) ?? new Set<Stream>();
    const stream: Stream = {
      response,
      grant,
      due: new Set(),
      last: -Infinity,
      slot: Math.floor(Math.random() * HEARTBEAT),
    };
    this.rooms.set(room, seats.set(grant.seat, own.add(stream)));
    this.all.add(stream);
    response.on("close", () => {
      for (const set of [own, this.all, this.waiting.desk, this.waiting.seat]) set.delete(stream);
      if (own.size === 0) seats.delete(grant.seat);
      if (seats.size === 0) this.rooms.delete(room);
    });
    // The oldest is the likeliest to be a phone that went away without a word.
    const most = MOST_STREAMS[grant.seat === null ? "desk" : "seat"];
    for (const old of [...own].slice(0, -most)) this.end(old);
    response.writeHead(200, { ...SAFE, "content-type": "text/event-stream", "x-accel-buffering": "no" });
    // Each waits a different time, so that a restart is not met by everyone at once.
    response.write(`retry: ${1000 + Math.floor(Math.random() * 3000)}\n\n`);
    if (this.isClosed) this.end(stream);
  }

  /** The facilitator always hears. */
  ping(room: string, ping: Ping, audience: Audience): void {
    if (!this.rooms.has(room)) return;
    if (audience === "all") this.forAll.set(room, (this.forAll.get(room) ?? new Set<Ping>()).add(ping));
    else this.makeDue(room, ping, [null, ...audience]);
    this.timer ??= setTimeout(() => this.send(), TICK);
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.heart);
    clearTimeout(this.timer);
    for (const stream of this.all) this.end(stream);
    this.rooms.clear();
  }

  private makeDue(room: string, ping: Ping, whose?: (string | null)[]): void {
    const seats = this.rooms.get(room);
    for (const seat of whose ?? seats?.keys() ?? []) {
      for (const stream of seats?.get(seat) ?? []) {
        stream.due.add(ping);
        this.waiting[seat === null ? "desk" : "seat"].add(stream);
      }
    }
  }

  private send(): void {
    for (const [room, pings] of this.forAll) for (const ping of pings) this.makeDue(room, ping);
    this.forAll.clear();
    const now = performance.now();
    const isBusy = performance.eventLoopUtilization(this.load).utilization > BUSY;
    this.load = performance.eventLoopUtilization();
    for (const whose of ["desk", "seat"] as const) {
      let left = isBusy ? 1 : PER_TICK;
      for (const stream of this.waiting[whose]) {
        if (left === 0) break;
        if (now - stream.last < GAP[whose] * (isBusy ? 4 : 1)) continue;
        this.write(stream, Array.from(stream.due, (ping) => `event: ${ping}\ndata: {}\n\n`).join(""));
        stream.due.clear();
        stream.last = now;
        this.waiting[whose].delete(stream);
        left--;
      }
    }
    const isDone = this.waiting.desk.size + this.waiting.seat.size === 0;
    this.timer = isDone ? undefined : setTimeout(() => this.send(), TICK);
  }

  /** It also ends a stream whose token has expired, or whose revocation was not heard of. */
  private beat(): void {
    this.second = (this.second + 1) % HEARTBEAT;
    for (const stream of this.all) {
      if (stream.slot !== this.second) continue;
      this.write(stream, ": still here\n\n");
      this.tokens.holds(stream.grant).then(
        (holds) => holds || this.end(stream),
        () => {},
      );
    }
  }

  private write({ response }: Stream, text: string): void {
    if (response.writableNeedDrain) response.destroy();
    else if (!response.writableEnded) response.write(text);
  }

  private end(stream: Stream): void {
    this.all.delete(stream);
    stream.response.end();
  }
}
