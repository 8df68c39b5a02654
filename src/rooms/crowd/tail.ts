import type { Event } from "../../core/events.ts";
import { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import { LiveMap } from "../../opinion/map/live.ts";
import type { Statement } from "../../opinion/votes/conversation.ts";
import { Box, type Cast, voteIn } from "../../procedures/listen/ballots.ts";
import { statementOf } from "../../procedures/listen/listen.ts";
import { castIn, kindsIn, statementsIn } from "../../procedures/listen/recorded.ts";
import { outlineOf, type Snapshot } from "./snapshot.ts";

/** Follows one collection's record into a map. It holds no text. */
export class Tail {
  /** Set when something that was read has since been erased, so that only a new tail is true. */
  isStale = false;
  private readonly record = new RecordIndex();
  private asked?: Event<"asked">;
  private kinds: ReturnType<typeof kindsIn>;
  private unread = 0;
  /** The past goes into compact columns, and is mapped at once. What follows goes into the live map. */
  private votes: Box | LiveMap = new Box();
  private readonly columns = new Map<string, number>();
  private readonly agents = new Map<string, Set<string>>();
  private peopleSent = 0;

  constructor(
    private readonly store: Pick<Store, "read">,
    private readonly place: Pick<Event, "step" | "key">,
  ) {}

  /** Null if nothing that bears on the map has been appended since the last. */
  async next(signal?: AbortSignal): Promise<Snapshot | null> {
    const isFirst = this.votes instanceof Box;
    let [hasVotes, hasEntries] = [false, false];
    for await (const event of this.store.read({ from: this.unread })) {
      if (signal?.aborted) return null;
      this.unread = event.position + 1;
      if (event.type === "erased" && !isFirst) this.isStale = true;
      const cast = this.kinds && castIn(this.record, event, this.place, this.kinds.vote);
      if (cast) this.count(cast);
      hasVotes ||= cast !== undefined;
      if (!event.crowd && this.enter(event)) hasEntries = true;
    }
    if (this.isStale || !(isFirst || hasVotes || hasEntries)) return null;
    if (this.votes instanceof Box) this.votes = new LiveMap(this.votes.finish("", this.statements()));
    else if (hasEntries) for (const statement of this.statements()) this.votes.setStatement(statement);
    return this.snapshotOf(this.votes);
  }

  /** Indexes an event that bears on the statements, and says whether it does. */
  private enter(event: Event): boolean {
    if (event.type === "joined" && event.content?.role === "member" && event.content.kind !== "person") {
      this.record.add({ ...event, content: { ...event.content, name: "", persona: undefined } });
    }
    const isHere = event.step === this.place.step && event.key === this.place.key;
    if (!isHere && !(event.type === "acted" && event.content?.act === "moderated")) return false;
    if (event.type === "asked") [this.asked, this.kinds] = [event, kindsIn(event)];
    if (event.type !== "answered") this.record.add(event);
    else if (event.content && "value" in event.content) {
      const { item = "", kind, seat = "" } = event;
      this.record.add({ ...event, content: { value: null } });
      if (kind === this.kinds?.statement && !this.columns.has(item)) {
        this.columns.set(item, this.columns.size);
        if (this.votes instanceof LiveMap) {
          this.votes.setStatement({ ...statementOf({ index: 0, seat, state: "waiting" }, ""), id: item });
        }
      }
    }
    return true;
  }

  private statements(): Statement[] {
    const posts = this.asked ? statementsIn(this.record, this.asked) : [];
    const standing = new Map(posts.map((post) => [post.item, post]));
    return Array.from(this.columns.keys(), (id) => ({
      ...statementOf(standing.get(id) ?? { index: 0, seat: "", state: "removed" }, ""),
      id,
    }));
  }

  private count({ seat, source, about, value }: Cast): void {
    const [column, vote] = [this.columns.get(about), voteIn(value)];
    if (column === undefined || vote === undefined) return;
    if (source !== "person") this.agents.set(seat, (this.agents.get(seat) ?? new Set<string>()).add(about));
    else if (this.votes instanceof Box) this.votes.add(seat, column, vote);
    else this.votes.vote(seat, about, vote);
  }

  private snapshotOf(live: LiveMap): Snapshot {
    const map = live.map();
    const { ids, ...columns } = live.everyone();
    const newcomers = { from: this.peopleSent, seats: ids.slice(this.peopleSent) };
    this.peopleSent = ids.length;
    return {
      outline: outlineOf(map),
      tallies: map.tallies,
      priorities: new Map(map.details.flatMap(({ id, state, priority }) => (state === "open" ? [[id, priority]] : []))),
      agents: new Map(Array.from(this.agents, ([seat, items]) => [seat, items.size])),
      newcomers,
      columns,
    };
  }
}
