import type { RecordIndex } from "../../core/record.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { agreementIn } from "./agreement.ts";
import { hearingOf } from "./hearing.ts";
import { reasonIndexIn } from "./reason-index.ts";
import { talkIn } from "./talk.ts";
import { supportIn } from "./worst-off.ts";

/** Every measure that a record's own events allow. An audit shows them, and a room takes its markers from them. */
export function measuresOf(record: RecordIndex, seed: number): Verdict[] {
  const hearing = hearingOf(record);
  return [talkIn, agreementIn, supportIn, reasonIndexIn].flatMap((measure) => measure(hearing, seed));
}
