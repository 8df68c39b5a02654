import { type Act, BY_LEVEL, type Marker, USUAL_DEADLINE } from "../core/acts.ts";
import type { Event, StoredEvent } from "../core/events.ts";
import { ERASED, type RecordIndex } from "../core/record.ts";
import { undoneAt, undoneTitle } from "./set-aside.ts";

/** A person's name, or an agent's with a label. */
export function nameIn(record: RecordIndex, id: string): string {
  const seat = record.seats.get(id);
  if (!seat) return ERASED;
  return ["person", "respondent"].includes(seat.kind) ? record.spell(seat.name) : `${record.spell(seat.name)} (agent)`;
}

export const inUtc = (time: string): string => `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;

export function timeOf(event: Event | undefined): string {
  const time = (event as Partial<StoredEvent> | undefined)?.time;
  return time ? inUtc(time) : "";
}

const MARKERS: Record<Marker, string> = {
  demand: "enough people demanded one",
  "left-behind": "a group was being left behind",
  corrections: "people often corrected their proxies",
  "no-progress": "there was no progress",
  participation: "fewer people were taking part",
  "unequal-voice": "a few people did most of the talking",
  "few-reasons": "few reasons were given",
  "talking-past": "the sides were not answering each other",
  "further-apart": "people had moved further apart",
  "reason-index": "people's preferences did not follow from shared reasons",
  "model-down": "the model was not available",
  "embedder-down": "the embedder was not available, and texts were then compared by their words alone",
};

/** Nothing for an act that is routine, or no facilitator's. A post's author is named only if everyone knew them. */
export function actInWords(record: RecordIndex, event: Event<"acted">): string | undefined {
  const titleOf = (ask: string): string => {
    const asked = record.get(ask) as Event<"asked"> | undefined;
    if (!asked) return `“${undoneTitle(undoneAt(record, ask))}”`;
    return `“${record.spell(asked.content?.title ?? asked.key)}”`;
  };
  const content = event.content as Act | null;
  switch (content?.act) {
    case "began":
      return "Opened the room.";
    case "paused":
      return content.detail.paused ? "Paused the agents." : "Let the agents go on.";
    case "reseated":
      if (event.key.startsWith(BY_LEVEL))
        return `Was given the chair of ${nameIn(record, content.detail.seat)}, because the level of AI use bars a model from it.`;
      return `${content.detail.taken ? "Took" : "Gave back"} the chair of ${nameIn(record, content.detail.seat)}.`;
    case "deadline": {
      const { ask, at } = content.detail;
      if (event.key.startsWith(USUAL_DEADLINE)) return undefined;
      return at ? `Moved the deadline of ${titleOf(ask)} to ${inUtc(at)}.` : `Lifted the deadline of ${titleOf(ask)}.`;
    }
    case "overdue":
      return `The deadline of ${titleOf(content.detail.ask)} passed while the server was down, so it stayed open.`;
    case "closed":
      return content.detail.by === "facilitator" ? `Closed ${titleOf(content.detail.ask)}.` : undefined;
    case "moderated": {
      const { answer, state, reason } = content.detail;
      const { kind = "answer", seat, audience, step = "", key = "" } = record.get(answer) ?? {};
      const isNamed = seat && audience === "all" && !record.find("asked", step, key)?.content?.kinds?.[kind]?.anonymous;
      const what = kind.replace(/^minuted-/, "");
      const whose = isNamed
        ? `the ${what} of ${nameIn(record, seat)}`
        : `${/^[aeiou]/.test(what) ? "an" : "a"} ${what}`;
      const isBack =
        record.standing.rulingOn(record.get(answer) ?? event, record.positionOf(event))?.state === "removed";
      const did = state === "removed" ? "Removed" : isBack ? "Restored" : "Accepted";
      return `${did} ${whose}.${reason ? ` Reason: ${reason}` : ""}`;
    }
    case "human-wanted":
      return `The room asked for a human mediator, because ${MARKERS[content.detail.marker]}.`;
    case "relinked":
      return `Made a new link for ${nameIn(record, event.seat ?? "")}, whose seat was already in use.`;
    case "stopped":
      return "The room stopped, because its next step could not be held.";
    case "reminded":
      return "Sent a reminder.";
    default:
      return undefined;
  }
}
