import type { ReactNode } from "react";
import type { Event } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";
import { actInWords, nameIn, timeOf } from "./act-words.ts";
import { Section, Table } from "./parts.tsx";
import { setupOf } from "./setup.ts";

function deedOf(record: RecordIndex, event: Event): string | undefined {
  if (event.type === "acted") return actInWords(record, event);
  const seat = record.seats.get(event.seat ?? "");
  const isAgent = seat?.role === "member" && (seat.kind === "model" || seat.kind === "script");
  if (event.type === "joined" && isAgent) return `Seated ${nameIn(record, seat.id)}.`;
  if (event.type !== "answered" || seat?.role !== "facilitator" || event.item !== undefined) return undefined;
  const [id] = record.movesIn(event.step).filter((move) => record.get(move)?.key === event.key);
  const asked = record.get(id ?? "") as Event<"asked"> | undefined;
  return `Answered “${record.spell(asked?.content?.title ?? event.key)}”.`;
}

/** What was done about a room, oldest first. A run of the same deed is one row. */
export function ActsSection({ record }: { record: RecordIndex }): ReactNode {
  const { room, agenda } = setupOf(record);
  // A decision record has its own list.
  const isMinuted = agenda.every(({ key, procedure }) => procedure === "adopt" && record.find("finished", "", key));
  if (!room || isMinuted) return null;
  const rows: { time: string; deed: string; times: number }[] = [];
  for (const event of record.events) {
    const [deed, last] = [deedOf(record, event), rows.at(-1)];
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
