import type { RecordIndex } from "../../core/record.ts";
import type { Coding } from "../../procedures/consult/shape.ts";
import { builtInAt, setupOf } from "../setup.ts";

export const isConsultation = (record: RecordIndex): boolean =>
  setupOf(record).agenda?.some(({ procedure }) => procedure === "consult") === true;

/** What the `consult` step made of the responses, once it has finished. */
export function codingIn(record: RecordIndex): Coding | undefined {
  const outcome =
    builtInAt(record, "consult") === "consult" && record.find("finished", "", "consult")?.content?.outcome;
  return outcome ? record.spell(outcome as Coding) : undefined;
}
