import { deflateRawSync, inflateRawSync } from "node:zlib";
import { range } from "../../maths/lists.ts";
import type { Earlier } from "../../opinion/map/continuity.ts";
import type { MapGroup } from "../../opinion/map/shape.ts";
import type { Snapshot, Summary } from "./snapshot.ts";

// A snapshot travels, and is stored, in compressed parts: its summary, and pages of seats and of where they stand.
// Only the parts that have changed are sent. A change to their layout needs a migration that empties `maps`.

/** By name. */
export type Parts = Map<string, Uint8Array>;

const PAGE = 4096;
/** A page of standings has these columns, of 16 bits each. Places are in hundredths. */
const COLUMNS = ["votes", "group", "x", "y"] as const;
const MOST = 2 ** 15 - 1;

export type Standing = Record<(typeof COLUMNS)[number], number>;

/** A copy, since a buffer may share a larger block, all of which would be sent with it. */
const packed = (bytes: string | Int16Array): Uint8Array => new Uint8Array(deflateRawSync(bytes, { level: 1 }));
const jsonIn = <T>(part: Uint8Array): T => JSON.parse(inflateRawSync(part).toString());

function standingsOn({ votes, groups, places }: Snapshot["everyone"], page: number): Int16Array {
  const from = page * PAGE;
  const size = Math.min(PAGE, votes.length - from);
  const columns = new Int16Array(COLUMNS.length * size);
  for (let at = 0; at < size; at++) {
    columns[at] = Math.min(MOST, votes[from + at] as number);
    columns[size + at] = groups[from + at] as number;
    for (const axis of [0, 1]) {
      const hundredths = Math.round(100 * (places[2 * (from + at) + axis] as number));
      columns[(2 + axis) * size + at] = Math.max(-MOST, Math.min(MOST, hundredths));
    }
  }
  return columns;
}

/** Cuts one map's snapshots into parts. */
export class Cutter {
  /** Seats keep their order, so a full page of them never changes. */
  private fullPages = 0;

  /** `sent` is what the other end has already. */
  constructor(private readonly sent: Parts = new Map()) {}

  changesIn({ summary, everyone }: Snapshot): Parts {
    const changes: Parts = new Map();
    const offer = (name: string, bytes: string | Int16Array): void => {
      const [part, before] = [packed(bytes), this.sent.get(name)];
      if (before && Buffer.compare(before, part) === 0) return;
      for (const parts of [changes, this.sent]) parts.set(name, part);
    };
    offer("summary", JSON.stringify(summary));
    for (const page of range(Math.ceil(everyone.ids.length / PAGE))) {
      if (page >= this.fullPages)
        offer(`seats ${page}`, JSON.stringify(everyone.ids.slice(page * PAGE, (page + 1) * PAGE)));
      offer(`standings ${page}`, standingsOn(everyone, page));
    }
    this.fullPages = Math.floor(everyone.ids.length / PAGE);
    return changes;
  }
}

/** A map put together from its parts. Its size goes with the voters and the statements, and not with the votes. */
export class Sheet {
  summary?: Summary;
  priorities?: ReadonlyMap<string, number>;
  agents: ReadonlyMap<string, number> = new Map();
  private readonly voters = new Map<string, number>();
  private readonly seats: string[][] = [];
  private readonly standings: Int16Array[] = [];

  take(parts: Parts): this {
    const summary = parts.get("summary");
    if (summary) {
      this.summary = jsonIn<Summary>(summary);
      [this.priorities, this.agents] = [new Map(this.summary.priorities), new Map(this.summary.agents)];
    }
    const pages = Math.ceil((this.summary?.outline.people ?? 0) / PAGE);
    // A map that was drawn again after an erasure has fewer voters, in other places.
    const isAfresh = parts.has("seats 0") || pages < this.seats.length;
    if (isAfresh) this.voters.clear();
    this.seats.length = this.standings.length = pages;
    for (const page of range(pages)) {
      const [seats, standings] = [parts.get(`seats ${page}`), parts.get(`standings ${page}`)];
      if (standings) this.standings[page] = new Int16Array(new Uint8Array(inflateRawSync(standings)).buffer);
      if (seats) this.seats[page] = jsonIn(seats);
      if (!seats && !isAfresh) continue;
      for (const [at, seat] of this.seats[page]?.entries() ?? []) this.voters.set(seat, page * PAGE + at);
    }
    return this;
  }

  /** Undefined for one who has not voted. */
  standingOf(seat: string): Standing | undefined {
    const voter = this.voters.get(seat) ?? -1;
    const columns = this.standings[Math.floor(voter / PAGE)];
    if (!columns) return undefined;
    const cell = (column: number): number => columns[(column * columns.length) / COLUMNS.length + (voter % PAGE)] ?? 0;
    return { votes: cell(0), group: cell(1), x: cell(2) / 100, y: cell(3) / 100 };
  }

  /** For a new drawing to keep this one's names and bearings. It holds only those who are among its `voters`. */
  asEarlier(voters: readonly string[]): Earlier {
    const { outline, small = [] } = this.summary ?? {};
    const unread = { stability: 0, isMostlyStraightLiners: false, representative: [] };
    const groups = (outline?.groups ?? []).map(({ name, centre }, at): MapGroup => {
      return { ...unread, name, centre, isSmall: small[at] === true, members: [] };
    });
    const people: Earlier["people"] = { ids: [], x: [], y: [], groups: [] };
    for (const seat of voters) {
      const standing = this.standingOf(seat);
      if (!standing) continue;
      const { group, x, y } = standing;
      groups[group]?.members.push(seat);
      people.ids.push(seat);
      people.x.push(x);
      people.y.push(y);
      people.groups.push(group);
    }
    return { groups, people, details: [] };
  }
}
