import type { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import type { Prospect } from "../../run/run.ts";
import type { Attendant } from "../../run/sitting.ts";
import type { AskRequest, Reply } from "./shape.ts";

export type { AskRequest, Reply };

/** Answers a question from a record, or puts a draft to its simulated stakeholders. `folder` is "" if none was kept. */
export async function planReply(
  _run: { record: RecordIndex; source: Pick<Store, "read"> },
  _request: AskRequest,
  _attendant: Attendant,
): Promise<Prospect<Reply>> {
  throw new Error("The companion is not built yet.");
}
