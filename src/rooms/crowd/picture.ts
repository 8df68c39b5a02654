import { type Event, idOf, type Seat, type Source } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { sum } from "../../maths/statistics.ts";
import { sourceOf } from "../../procedures/listen/recorded.ts";
import type { Picture } from "../shapes/seat.ts";
import { isShownTo, textShown } from "./deck.ts";
import type { Sheet } from "./parts.ts";
import { FEWEST_SHOWN, type Finding } from "./snapshot.ts";

function whereIs(sheet: Sheet, seat: Seat): Picture["you"] {
  const [outline, standing] = [sheet.summary?.outline, sheet.standingOf(seat.id)];
  if (!outline || !standing) return null;
  // A place is measured from everyone's mean, which among very few tells how the others voted.
  const place: [number, number] = outline.people < FEWEST_SHOWN ? [0, 0] : [standing.x, standing.y];
  return { place, group: outline.groups[standing.group]?.name ?? null };
}

/** Texts come from the record as it is now, so a statement goes as soon as it is removed or erased. */
export function pictureOf(record: RecordIndex, asked: Event<"asked">, sheet: Sheet, seat?: Seat): Picture {
  const worded = <Found extends Finding>({
    item,
    ...rest
  }: Found): (Omit<Found, "item"> & { id: string; text: string; source: Source })[] => {
    const post = record.boardOf(asked).posts.get(item);
    if (!post || !isShownTo(record, asked, post, seat)) return [];
    return [
      { ...rest, id: idOf(post.event), text: textShown(record, asked, post), source: sourceOf(record, post.event) },
    ];
  };
  const { groups = [], common = [], divisive = [], ...rest } = sheet.summary?.outline ?? {};
  return {
    people: 0,
    votes: 0,
    finding: "none",
    dots: [],
    ...rest,
    agentVotes: sum([...sheet.agents.values()]),
    groups: groups.map((group) => ({ ...group, stands: group.stands.flatMap(worded) })),
    you: seat ? whereIs(sheet, seat) : null,
    common: common.flatMap(worded),
    divisive: divisive.flatMap(worded),
    ...(!seat && { tallies: sheet.summary?.tallies ?? {} }),
  };
}
