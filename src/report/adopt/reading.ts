import { type Act, USUAL_DEADLINE } from "../../core/acts.ts";
import { type Event, isWithin, pathOf, type StoredEvent } from "../../core/events.ts";
import { meets } from "../../core/forms.ts";
import { ERASED, type RecordIndex } from "../../core/record.ts";
import type { Spelled } from "../../core/words.ts";
import type { Adoption } from "../../procedures/adopt/outcome.ts";
import { REMOVED } from "../../procedures/adopt/prompts.ts";

// What the decision record takes from the record itself, beyond the outcome.

const isRemoved = (record: RecordIndex, event: Event | undefined): boolean =>
  event !== undefined && record.standing.rulingOn(event)?.state === "removed";

export function adoptionIn(record: RecordIndex, step: string): Spelled<Adoption> {
  return record.spell(record.find("finished", "", step)?.content?.outcome as Adoption);
}

/** The steps of `adopt` that have finished, in order. */
export function adoptionsIn(record: RecordIndex): string[] {
  return record.all("finished").flatMap(({ step, key }) => {
    const procedure = step === "" ? record.startOf(key)?.content?.procedure : undefined;
    return procedure?.name === "adopt" && procedure.version === 1 ? key : [];
  });
}

export function nameIn(record: RecordIndex, id: string): string {
  const seat = record.seats.get(id);
  if (!seat) return ERASED;
  return seat.kind === "person" ? record.spell(seat.name) : `${record.spell(seat.name)} (agent)`;
}

export function timeOf(event: Event | undefined): string {
  const time = (event as Partial<StoredEvent> | undefined)?.time;
  return time ? inUtc(time) : "";
}

const inUtc = (time: string): string => `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;

export function periodOf(record: RecordIndex, step: string, version: number): [opened: string, closed: string] {
  const path = pathOf(step, `version-${version}`);
  return [timeOf(record.find("asked", path, "review")), timeOf(record.find("closed", path, "review"))];
}

/** The last reason of everyone who objected at any time during a review, by seat. */
export function raisedDuring(record: RecordIndex, step: string, version: number): Map<string, string> {
  const place = { step: pathOf(step, `version-${version}`), key: "review" };
  const valueIn = (event?: Event<"answered">): unknown =>
    event?.content && "value" in event.content ? event.content.value : null;
  const raised = new Map<string, string>();
  for (const event of record.all("answered")) {
    if (event.step !== place.step || event.source !== "person") continue;
    const isConfirmed = event.kind === "confirmation" && meets(valueIn(event), { is: ["confirm"] });
    if (event.kind !== "position" && !isConfirmed) continue;
    const worded = isConfirmed ? record.boardOf(place).posts.get(event.about ?? "")?.event : event;
    if (!meets(valueIn(worded), { field: "stand", is: ["object"] })) continue;
    raised.set(event.seat ?? "", isRemoved(record, worded) ? REMOVED : (valueIn(worded) as { reason: string }).reason);
  }
  return raised;
}

function actInWords(record: RecordIndex, event: Event<"acted">): string | undefined {
  const titleOf = (ask: string): string =>
    `“${record.spell((record.get(ask) as Event<"asked"> | undefined)?.content?.title ?? ask)}”`;
  const content = event.content as Act | null;
  switch (content?.act) {
    case "began":
      return "Opened the room.";
    case "paused":
      return content.detail.paused ? "Paused the agents." : "Let the agents go on.";
    case "reseated":
      return `${content.detail.taken ? "Took" : "Gave back"} the chair of ${nameIn(record, content.detail.seat)}.`;
    case "deadline": {
      const { ask, at } = content.detail;
      if (event.key.startsWith(USUAL_DEADLINE)) return undefined;
      return at ? `Moved the deadline of ${titleOf(ask)} to ${inUtc(at)}.` : `Lifted the deadline of ${titleOf(ask)}.`;
    }
    case "overdue":
      return `The deadline of ${titleOf(content.detail.ask)} passed while the server was down, so it waited for the chair.`;
    case "closed":
      return content.detail.by === "facilitator" ? `Closed ${titleOf(content.detail.ask)}.` : undefined;
    case "moderated": {
      const { answer, state, reason } = content.detail;
      const { kind = "answer", seat = "" } = record.get(answer) ?? {};
      const what = `the ${kind.replace(/^minuted-/, "")} of ${nameIn(record, seat)}`;
      return `${state === "removed" ? "Removed" : "Restored"} ${what}.${reason && ` Reason: ${reason}`}`;
    }
    case "relinked":
      return `Made a new link for ${nameIn(record, event.seat ?? "")}, whose seat was already in use.`;
    case "reminded":
      return "Sent a reminder.";
    default:
      return undefined;
  }
}

/** What the chair did, oldest first, leaving out what concerned another step of the agenda. */
export function chairsActs(record: RecordIndex, step: string): [time: string, act: string][] {
  const end = record.positionOf(record.find("finished", "", step) as Event);
  return record.events.flatMap((event, position): [string, string][] => {
    if (event.type === "answered" && event.kind === "minute" && isWithin(event.step, step)) {
      const value = event.content && "value" in event.content ? (event.content.value as { member: string[] }) : null;
      return [[timeOf(event), `Minuted a position${value ? ` for ${nameIn(record, value.member[0] ?? "")}` : ""}.`]];
    }
    if (event.type !== "acted") return [];
    const { ask, answer } = (event.content?.detail ?? {}) as { ask?: string; answer?: string };
    const subject = record.get(ask ?? answer ?? "");
    const words = (subject ? isWithin(subject.step, step) : position < end) && actInWords(record, event);
    return words ? [[timeOf(event), words]] : [];
  });
}
