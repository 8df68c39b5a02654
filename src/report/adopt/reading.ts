import { type Event, isWithin, pathOf } from "../../core/events.ts";
import { meets } from "../../core/forms.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Spelled } from "../../core/words.ts";
import type { Adoption } from "../../procedures/adopt/outcome.ts";
import { REMOVED } from "../../procedures/adopt/prompts.ts";
import { actInWords, nameIn, timeOf } from "../act-words.ts";
import { withDeedsSetAside } from "../set-aside.ts";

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

/** What the chair did, oldest first, leaving out what concerned another step of the agenda. */
export function chairsActs(record: RecordIndex, step: string): [time: string, act: string][] {
  const events = withDeedsSetAside(record);
  const end = events.indexOf(record.find("finished", "", step) as Event);
  return events.flatMap((event, position): [string, string][] => {
    if (event.type === "answered" && event.kind === "minute" && isWithin(event.step, step)) {
      const value = event.content && "value" in event.content ? (event.content.value as { member: string[] }) : null;
      return [[timeOf(event), `Minuted a position${value ? ` for ${nameIn(record, value.member[0] ?? "")}` : ""}.`]];
    }
    if (event.type === "erased") return [[timeOf(event), "A member was erased, by themselves or by the chair."]];
    if (event.type !== "acted" || event.content?.act === "human-wanted") return [];
    const { ask, answer } = (event.content?.detail ?? {}) as { ask?: string; answer?: string };
    const subject = record.get(ask ?? answer ?? "");
    const words = (subject ? isWithin(subject.step, step) : position < end) && actInWords(record, event);
    return words ? [[timeOf(event), words]] : [];
  });
}
