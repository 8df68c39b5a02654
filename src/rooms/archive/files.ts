import { type Event, isWithin } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { isFinished, setupOf } from "../../report/setup.ts";
import type { FileName } from "../shapes/basics.ts";

/**
 * The procedures whose sections of the report hold only what they publish anyway. The others may give what a person
 * answered in private: `mediate` cites opinions and critiques, `slate` says who is matched to what, `debate` shows each
 * speaker's stances, and an unknown procedure's whole outcome is printed.
 */
const DISCREET = ["listen", "common-ground", "adopt", "vote", "draw", "map", "measure"];

function isDiscreet(record: RecordIndex): boolean {
  // A vote's section traces lost delegations, voter by voter.
  const doubtful = setupOf(record).agenda.filter(
    ({ procedure, settings }) => !DISCREET.includes(procedure) || settings.delegate,
  );
  const isPrivate = ({ type, source, audience, step, seat = "" }: Event): boolean =>
    type === "answered" &&
    source === "person" &&
    audience !== "all" &&
    record.seats.get(seat)?.role === "member" &&
    doubtful.some(({ key }) => isWithin(step, key));
  return doubtful.length === 0 || !record.events.some(isPrivate);
}

/** What can be downloaded now, by a participant or by the facilitator. */
export function filesOf(record: RecordIndex, forParticipant: boolean): FileName[] {
  const { agenda } = setupOf(record);
  const has = (name: string, type: "started" | "finished"): boolean =>
    agenda.some(({ key, procedure }) => procedure === name && record.find(type, "", key));
  const when = (holds: unknown, name: FileName): FileName[] => (holds ? [name] : []);
  if (forParticipant) {
    const isOver = isFinished(record);
    return [
      ...when(isOver && isDiscreet(record), "report.html"),
      ...when(isOver && has("adopt", "finished"), "decision.md"),
      "record.jsonl",
    ];
  }
  return [
    "report.html",
    ...when(has("adopt", "finished"), "decision.md"),
    "result.json",
    "record.jsonl",
    ...when(has("listen", "started") || record.brought(null, "conversation"), "polis.zip"),
  ];
}
