import type { Event } from "../../core/events.ts";
import { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import { LiveMap } from "../../opinion/map/live.ts";
import type { Statement } from "../../opinion/votes/conversation.ts";
import { Box, type Cast, voteIn } from "../../procedures/listen/ballots.ts";
import { statementOf } from "../../procedures/listen/listen.ts";
import { castIn, kindsIn, statementsIn } from "../../procedures/listen/recorded.ts";
import { Cutter, Sheet } from "./parts.ts";
import { outlineOf, type Snapshot } from "./snapshot.ts";
import type { Drawing, Past } from "./thread.ts";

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
  private readonly cutter: Cutter;
  private earlier?: Sheet;
  private isClosed = false;
  /** What has been read and not drawn. It outlasts a reading that fails. */
  private news = { votes: false, entries: false };
  private reported = 0;

  constructor(
    private readonly store: Pick<Store, "read">,
    private readonly place: Pick<Event, "step" | "key">,
    earlier?: Past,
  ) {
    this.cutter = new Cutter(earlier?.isKept ? earlier.parts : undefined);
    if (earlier?.parts.size) this.earlier = new Sheet().take(earlier.parts);
  }

  /** Null if nothing has been appended since the last. */
  async next(signal?: AbortSignal): Promise<Drawing | null> {
    const isFirst = this.votes instanceof Box;
    const { news } = this;
    const mayHold = this.unread > 0;
    for await (const event of this.store.read({ from: this.unread })) {
      if (signal?.aborted) return null;
      this.unread = event.position + 1;
      if (event.type === "erased" && mayHold) this.isStale = true;
      const cast = this.kinds && castIn(this.record, event, this.place, this.kinds.vote);
      if (cast) {
        this.count(cast);
        [news.votes, this.isClosed] = [true, false];
      } else if (!event.crowd && this.enter(event)) news.entries = true;
    }
    if (this.isStale || this.reported === this.unread) return null;
    this.reported = this.unread;
    this.news = { votes: false, entries: false };
    if (this.votes instanceof Box) {
      const conversation = this.votes.finish("", this.statements());
      this.votes = new LiveMap(conversation, { previous: this.earlier?.asEarlier(conversation.people) });
      this.earlier = undefined;
    } else if (news.entries) for (const statement of this.statements()) this.votes.setStatement(statement);
    const hasChanged = isFirst || news.votes || news.entries;
    const parts = hasChanged ? this.cutter.changesIn(this.snapshotOf(this.votes)) : new Map();
    return { parts, position: this.unread, isClosed: this.isClosed };
  }

  /** Indexes an event that bears on the statements, and says whether it does. */
  private enter(event: Event): boolean {
    if (event.type === "joined" && event.content?.role === "member" && event.content.kind !== "person") {
      this.record.add({ ...event, content: { ...event.content, name: "", persona: undefined } });
    }
    const isHere = event.step === this.place.step && event.key === this.place.key;
    if (!isHere && !(event.type === "acted" && event.content?.act === "moderated")) return false;
    if (event.type === "asked") [this.asked, this.kinds] = [event, kindsIn(event)];
    if (event.type === "asked" || event.type === "closed") this.isClosed = event.type === "closed";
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
    const summary: Snapshot["summary"] = {
      outline: outlineOf(map),
      small: map.groups.map(({ isSmall }) => isSmall),
      tallies: map.tallies,
      priorities: map.details.flatMap(({ id, state, priority }) => (state === "open" ? [[id, priority]] : [])),
      agents: Array.from(this.agents, ([seat, items]) => [seat, items.size]),
    };
    return { summary, everyone: live.everyone() };
  }
}
