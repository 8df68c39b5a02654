import type { Event, StoredEvent } from "../../../core/events.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { type Change, REVIEWED, type Reviewed } from "../../../procedures/consult/changes.ts";
import type { Coding, Returns } from "../../../procedures/consult/shape.ts";
import type { Consultation } from "../shape.ts";
import { deedOf, droppedBy, talliesOf } from "./history.ts";
import { Ledger } from "./ledger.ts";

export interface Sittings extends Pick<Consultation, "history" | "signed" | "revision"> {
  ledger: Ledger;
  /** Whether someone was erased after the last signature. */
  isErasedSince: boolean;
}

type Spell = Omit<Consultation["history"][number], "changes"> & { changes: Change[]; deeds: string[] };

const reviewedIn = (event: Event): Reviewed | undefined =>
  event.type === "acted" && event.content?.act === REVIEWED ? (event.content.detail as unknown as Reviewed) : undefined;

/** A mediation or an erasure. */
const altersReport = (event: Event): boolean =>
  (event.type === "finished" && event.step === "" && event.key !== "consult") ||
  (event.type === "erased" && !event.content?.withheld);

/** A browser saves at every step, so one person's saves in a day are told as one, up to a signature. */
const goesOn = (last: Spell, next: Spell): boolean =>
  last.by === next.by &&
  last.via === next.via &&
  last.time.slice(0, 10) === next.time.slice(0, 10) &&
  last.changes.at(-1)?.kind !== "sign";

/** Where review has left a coding, now or at an earlier revision. */
export function sittingsIn(record: RecordIndex, returns: Returns, coding: Coding, until?: number): Sittings {
  const ledger = new Ledger(returns, coding);
  const spells: Spell[] = [];
  let signed: Sittings["signed"] = null;
  let [revision, isErasedSince] = [0, false];
  const all = record.all("acted").flatMap((event) => reviewedIn(event)?.changes ?? []);
  const dropped = droppedBy(all, coding);
  for (const event of record.events) {
    const act = reviewedIn(event);
    if (!act && !altersReport(event)) continue;
    if (revision === until) break;
    revision++;
    // A signature is for the report as it then was.
    signed = null;
    isErasedSince ||= event.type === "erased";
    const { time } = event as StoredEvent;
    if (!act) {
      const deed = event.type === "erased" ? "A response was erased." : "A model mediated among the responses.";
      // A mediation that was part of the first run corrects nothing.
      if (event.type === "erased" || spells.length > 0)
        spells.push({ time, by: "", via: "", changes: [], deeds: [deed] });
      continue;
    }
    const { by, via, changes, recoded } = act;
    const final = changes.at(-1);
    if (final?.kind === "sign") signed = { name: final.name, role: final.role, time };
    isErasedSince &&= !signed;
    const fresh: Spell = { time, by: by || (signed?.name ?? ""), via, changes: [], deeds: [] };
    const last = spells.at(-1);
    if (!last || !goesOn(last, fresh)) spells.push(fresh);
    const spell = Object.assign(spells.at(-1) as Spell, { time });
    for (const change of changes) {
      const deed = deedOf(change, ledger, dropped);
      if (deed && deed !== spell.deeds.at(-1)) spell.deeds.push(deed);
      spell.changes.push(change);
      ledger.apply(change);
    }
    ledger.recode(recoded);
  }
  const history = spells.map(({ time, by, via, changes, deeds }) => ({
    ...{ time, by, via },
    changes: [...talliesOf(changes), ...deeds],
  }));
  return { ledger, history, signed, revision, isErasedSince };
}
