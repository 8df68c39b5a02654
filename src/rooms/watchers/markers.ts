import { measuresOf } from "../../audit/deliberated/measures.ts";
import { actOf, type Marker } from "../../core/acts.ts";
import { isAmong } from "../../core/entries.ts";
import { type Event, idOf } from "../../core/events.ts";
import { hasCrowd } from "../../core/kinds.ts";
import type { RecordIndex } from "../../core/record.ts";
import { sum } from "../../maths/statistics.ts";
import { FEWEST_FOR_A_TREND, type Sign, signsInRound } from "../../procedures/ground/signs.ts";
import { setupOf } from "../../report/setup.ts";
import type { Watcher } from "./watcher.ts";

// Signs that a room needs a human mediator. Only people's own answers count. docs/common-ground.md has the thresholds.

/** The people who owed an ask an answer, and those who gave one. In a collection, any entry will do. */
function turnoutOf(record: RecordIndex, asked: Event<"asked">): { owing: string[]; heard: Set<string> } {
  const kinds = asked.content?.kinds;
  const rules = Object.values(kinds ?? {});
  // The index does not know who voted in a crowd.
  const owed = hasCrowd(asked) ? [] : rules.filter(({ about, optional }) => !about && !optional);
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
  const isWide = expected.length >= FEWEST_FOR_A_TREND && 2 * expected.length >= active.size;
  for (const id of heard) if (record.seats.get(id)?.kind === "person") active.add(id);
  return isWide && 2 * count < expected.length ? [{ marker: "participation", count, of: expected.length }] : [];
}

/** By the audit's check that feeds each. */
const MEASURED = new Map<string, Marker>([
  ["voice", "unequal-voice"],
  ["reasons", "few-reasons"],
  ["engagement", "talking-past"],
  ["agreement", "further-apart"],
  ["worst-off", "left-behind"],
  ["reason-index", "reason-index"],
]);

/** What an audit would now flag among people. Opinions that nobody discussed need no mediator for lack of reasons. */
function measuredIn(record: RecordIndex): Sign[] {
  const made = measuresOf(record, 1).filter(({ flagged, basis }) => flagged !== null && basis !== "simulated");
  const talked = new Set(made.filter(({ check }) => check === "voice").map(({ about }) => about));
  return made
    .filter(({ check, flagged, about }) => flagged && (check !== "reasons" || talked.has(about)))
    .map(({ check, figures }) => {
      const { count, of, group } = figures as Omit<Sign, "marker">;
      return { marker: MEASURED.get(check) as Marker, count, of, ...(group !== undefined && { group }) };
    });
}

/** The measures read the whole record, so they wait for the end of a step of the agenda, or of a stage of one. */
const endsAStage = ({ type, step }: Event): boolean => type === "finished" && !step.includes("/");

/** Nobody is left to mediate once the last step has ended. */
function isOver(record: RecordIndex): boolean {
  const last = setupOf(record).agenda?.at(-1);
  return last !== undefined && record.find("finished", "", last.key) !== undefined;
}

/** How far each index has been read, so that a look costs only what is new. */
const readings = new WeakMap<RecordIndex, { next: number; active: Set<string>; found: Map<string, Event> }>();

/** Asks for a human mediator, once for each marker that trips, and for each group left behind. */
export const marking: Watcher = async ({ journal }) => {
  const { record } = journal;
  const reading = readings.get(record) ?? { next: 0, active: new Set<string>(), found: new Map<string, Event>() };
  readings.set(record, reading);
  const news = record.events.slice(reading.next);
  const signs = news.flatMap((event) =>
    event.type === "finished"
      ? signsInRound(record, event)
      : event.type === "closed"
        ? fallingAway(record, event, reading.active)
        : [],
  );
  for (const sign of [...signs, ...(news.some(endsAStage) && !isOver(record) ? measuredIn(record) : [])]) {
    const key = ["marker", sign.marker, sign.group ?? []].flat().join("-");
    if (!reading.found.has(key)) reading.found.set(key, actOf("human-wanted", sign, { key }));
  }
  reading.next = record.events.length;
  const fresh = [...reading.found.values()].filter((act) => !record.get(idOf(act)));
  if (fresh.length > 0) await journal.submit(...fresh);
};
