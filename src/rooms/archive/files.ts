import { type Event, isWithin } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { type Customs, customsOf } from "../../procedures/customs.ts";
import { isFinished, setupOf } from "../../report/setup.ts";
import type { FileName } from "../shapes/basics.ts";

function isDiscreet(record: RecordIndex): boolean {
  const doubtful = setupOf(record).agenda.filter(
    ({ procedure, settings }) => !customsOf(procedure).isDiscreet?.(settings),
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
  const has = (custom: keyof Customs, type: "started" | "finished"): boolean =>
    agenda.some(({ key, procedure }) => customsOf(procedure)[custom] && record.find(type, "", key));
  const when = (holds: unknown, name: FileName): FileName[] => (holds ? [name] : []);
  if (forParticipant) {
    const isOver = isFinished(record);
    return [
      ...when(isOver && isDiscreet(record), "report.html"),
      ...when(isOver && has("enacts", "finished"), "decision.md"),
      "record.jsonl",
    ];
  }
  return [
    "report.html",
    ...when(has("enacts", "finished"), "decision.md"),
    "result.json",
    "record.jsonl",
    ...when(has("hasConversation", "started") || record.brought(null, "conversation"), "polis.zip"),
  ];
}
