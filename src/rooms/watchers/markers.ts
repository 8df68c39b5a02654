import { type Acts, actOf } from "../../core/acts.ts";
import { isAmong } from "../../core/entries.ts";
import { type Event, idOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { sum } from "../../maths/statistics.ts";
import type { GroundRound, Heads } from "../../procedures/ground/shape.ts";
import type { Watcher } from "./watcher.ts";

// Signs that a room needs a human mediator. Only people's own answers count. docs/common-ground.md has the thresholds.

type Sign = Acts["human-wanted"];

/** Fewer people than this show no trend. */
const FEWEST = 5;

const shareOf = ({ accept, voted }: Pick<Heads, "accept" | "voted">): number => accept / voted;

/** A round counts only groups in which at least three voted. */
function leftBehind({ alone, byGroup }: GroundRound): Sign[] {
  return byGroup.flatMap(({ name, voted, accept, object }): Sign[] => {
    const rest = { voted: (alone?.voted ?? 0) - voted, accept: (alone?.accept ?? 0) - accept };
    const isLeft = 3 * object >= 2 * voted && rest.voted >= 3 && shareOf(rest) > 1 / 2;
    return isLeft ? [{ marker: "left-behind", count: object, of: voted, group: name }] : [];
  });
}

function oftenCorrected({ corrections }: GroundRound): Sign[] {
  const { compared = 0, corrected = 0 } = corrections ?? {};
  return compared >= FEWEST && 2 * corrected > compared
    ? [{ marker: "corrections", count: corrected, of: compared }]
    : [];
}

/** A round with nothing new to vote on leaves the last count standing. A room that mostly agrees needs no progress. */
function noProgress(round: GroundRound, last: GroundRound | undefined): Sign[] {
  const [before, after] = [last?.alone, round.turnout.asked > 0 ? round.alone : last?.alone];
  if (!before || !after || Math.min(before.voted, after.voted) < FEWEST) return [];
  const isStuck = shareOf(after) <= shareOf(before) && shareOf(after) < 2 / 3;
  return isStuck ? [{ marker: "no-progress", count: after.accept, of: after.voted }] : [];
}

function signsInRound(record: RecordIndex, { step, key }: Event<"finished">): Sign[] {
  const number = Number(/^round-(\d+)$/.exec(key)?.[1]);
  if (!number || record.startOf(step)?.content?.procedure?.name !== "common-ground") return [];
  const [round, last] = [number, number - 1].map(
    (at) =>
      (record.find("finished", step, `round-${at}`)?.content?.outcome as { round: GroundRound } | undefined)?.round,
  );
  return round ? [...leftBehind(round), ...oftenCorrected(round), ...noProgress(round, last)] : [];
}

/** The people who owed an ask an answer, and those who gave one. In a collection, any entry will do. */
function turnoutOf(record: RecordIndex, asked: Event<"asked">): { owing: string[]; heard: Set<string> } {
  const kinds = asked.content?.kinds;
  const rules = Object.values(kinds ?? {});
  // The index does not know who voted in a crowd.
  const owed = rules.some(({ crowd }) => crowd) ? [] : rules.filter(({ about, optional }) => !about && !optional);
  const people = record.members.filter(({ kind }) => kind === "person");
  const owing = people.filter((seat) =>
    kinds
      ? owed.some(({ by }) => (Array.isArray(by) ? by.includes(seat.id) : isAmong(asked, seat)))
      : isAmong(asked, seat),
  );
  const heard = kinds
    ? Array.from(record.boardOf(asked).posts.values(), ({ seat }) => seat)
    : owing.flatMap(({ id }) => (record.find("answered", asked.step, asked.key, id) ? [id] : []));
  return { owing: owing.map(({ id }) => id), heard: new Set(heard) };
}

/** `active` are those who have answered anything before, and it gains those who answered this. */
function fallingAway(record: RecordIndex, closed: Event<"closed">, active: Set<string>): Sign[] {
  const asked = record.get(idOf({ ...closed, type: "asked" }));
  if (asked?.type !== "asked") return [];
  const { owing, heard } = turnoutOf(record, asked);
  const expected = owing.filter((id) => active.has(id));
  const count = sum(expected.map((id) => Number(heard.has(id))));
  // One quiet small group is not the room.
  const isWide = expected.length >= FEWEST && 2 * expected.length >= active.size;
  for (const id of heard) if (record.seats.get(id)?.kind === "person") active.add(id);
  return isWide && 2 * count < expected.length ? [{ marker: "participation", count, of: expected.length }] : [];
}

/** How far each index has been read, so that a look costs only what is new. */
const readings = new WeakMap<RecordIndex, { next: number; active: Set<string>; found: Map<string, Event> }>();

/** Asks for a human mediator, once for each marker that trips, and for each group left behind. */
export const marking: Watcher = async ({ journal }) => {
  const { record } = journal;
  const reading = readings.get(record) ?? { next: 0, active: new Set<string>(), found: new Map<string, Event>() };
  readings.set(record, reading);
  for (const event of record.events.slice(reading.next)) {
    const signs =
      event.type === "finished"
        ? signsInRound(record, event)
        : event.type === "closed"
          ? fallingAway(record, event, reading.active)
          : [];
    for (const sign of signs) {
      const key = ["marker", sign.marker, sign.group ?? []].flat().join("-");
      if (!reading.found.has(key)) reading.found.set(key, actOf("human-wanted", sign, { key }));
    }
  }
  reading.next = record.events.length;
  const fresh = [...reading.found.values()].filter((act) => !record.get(idOf(act)));
  if (fresh.length > 0) await journal.submit(...fresh);
};
