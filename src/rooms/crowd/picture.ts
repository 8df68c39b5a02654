import { type Event, idOf, type Seat, type Source } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import { sourceOf } from "../../procedures/listen/recorded.ts";
import type { Picture } from "../shapes/seat.ts";
import { isShownTo, textShown } from "./deck.ts";
import { FEWEST_SHOWN, type Finding, type Snapshot } from "./snapshot.ts";

/** The latest snapshot, and each person's place in its columns. */
export interface Latest {
  snapshot?: Snapshot;
  people: Map<string, number>;
}

function whereIs({ outline, columns }: Snapshot, person: number | undefined): Picture["you"] {
  if (person === undefined) return null;
  // A place is measured from everyone's mean, which among very few tells how the others voted.
  const along = (axis: number): number =>
    outline.people < FEWEST_SHOWN ? 0 : rounded(columns.places[2 * person + axis] ?? 0, 2);
  return { place: [along(0), along(1)], group: outline.groups[columns.groups[person] ?? -1]?.name ?? null };
}

/** Texts come from the record as it is now, so a statement goes as soon as it is removed or erased. */
export function pictureOf(
  record: RecordIndex,
  asked: Event<"asked">,
  { snapshot, people }: Latest,
  seat?: Seat,
): Picture {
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
  const { groups = [], common = [], divisive = [], ...rest } = snapshot?.outline ?? {};
  return {
    people: 0,
    votes: 0,
    finding: "none",
    dots: [],
    ...rest,
    agentVotes: sum([...(snapshot?.agents.values() ?? [])]),
    groups: groups.map((group) => ({ ...group, stands: group.stands.flatMap(worded) })),
    you: snapshot && seat ? whereIs(snapshot, people.get(seat.id)) : null,
    common: common.flatMap(worded),
    divisive: divisive.flatMap(worded),
    ...(!seat && { tallies: snapshot?.tallies ?? {} }),
  };
}
