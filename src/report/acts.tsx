import type { ReactNode } from "react";
import { FACILITATORS_CHANGES } from "../core/acts.ts";
import { type Event, idOf } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";
import { actInWords, nameIn, timeOf } from "./act-words.ts";
import { Section, Table } from "./parts.tsx";
import { list } from "./phrases.ts";
import { changesIn, deedsSetAside, setAsideBy, undoneAt, undoneTitle, withDeedsSetAside } from "./set-aside.ts";
import { setupOf } from "./setup.ts";

export function deedOf(record: RecordIndex, event: Event): string | undefined {
  if (event.type === "acted") return actInWords(record, event);
  if (event.type === "erased" && event.content?.seats && !event.content.withheld) {
    return "A participant's answers were erased, by themselves or by the facilitator.";
  }
  if (event.type === "undone") {
    const gone = setAsideBy(record, event);
    const asks = gone.filter((one) => one.type === "asked" && idOf(one) !== event.content?.reissued);
    const isAnswered = ({ step, key }: Event): boolean =>
      gone.some((one) => one.type === "answered" && one.source === "person" && one.step === step && one.key === key);
    const titles = [...new Set(asks.filter(isAnswered).map((one) => `“${undoneTitle(one)}”`))];
    return titles.length > 0 ? `The erasure set aside the answers to ${list(titles)}.` : undefined;
  }
  if (event.type === "told" && event.key === FACILITATORS_CHANGES) {
    return changesIn(event)
      .map((change) => `${change.replace("this draft", "a draft")}.`)
      .join(" ");
  }
  const seat = record.seats.get(event.seat ?? "");
  const isAgent = seat?.role === "member" && (seat.kind === "model" || seat.kind === "script");
  if (event.type === "joined" && isAgent) return `Seated ${nameIn(record, seat.id)}.`;
  if (event.type !== "answered" || seat?.role !== "facilitator" || event.item !== undefined) return undefined;
  const [id] = record.movesIn(event.step).filter((move) => record.get(move)?.key === event.key);
  const asked = record.get(id ?? "") as Event<"asked"> | undefined;
  const title = asked
    ? record.spell(asked.content?.title ?? event.key)
    : undoneTitle(undoneAt(record, idOf({ ...event, type: "asked" })));
  return `Answered “${title}”.`;
}

/** What was done about a room, oldest first. A run of the same deed is one row. */
export function ActsSection({ record }: { record: RecordIndex }): ReactNode {
  const { room, agenda } = setupOf(record);
  // A decision record has its own list.
  const isMinuted = agenda.every(({ key, procedure }) => procedure === "adopt" && record.find("finished", "", key));
  if (!room || isMinuted) return null;
  const rows: { time: string; deed: string; times: number }[] = [];
  const undone = new Set(deedsSetAside(record));
  for (const event of withDeedsSetAside(record)) {
    const [done, last] = [deedOf(record, event), rows.at(-1)];
    const deed = done && undone.has(event) ? `${done} An erasure later set this aside.` : done;
    if (deed && deed === last?.deed) last.times++;
    else if (deed) rows.push({ time: timeOf(event), deed, times: 1 });
  }
  if (rows.length === 0) return null;
  return (
    <Section id="acts" title="What the facilitator did" className="acts">
      <Table
        caption="From the record, oldest first."
        head={["When", "What"]}
        rows={rows.map(({ time, deed, times }) => [time, times > 1 ? `${deed} (${times} times)` : deed])}
      />
    </Section>
  );
}
