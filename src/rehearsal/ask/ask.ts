import { InputError } from "../../core/errors.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import { counted } from "../../formats/wording.ts";
import { LONGEST_DRAFT } from "../../procedures/objections/objections.ts";
import { refuseAboveLevel } from "../../report/level.ts";
import type { Prospect } from "../../run/run.ts";
import type { Attendant } from "../../run/sitting.ts";
import { planObjections } from "./draft.ts";
import { eyesOn } from "./eyes.ts";
import { planAnswer } from "./question.ts";
import type { AskRequest, Reply } from "./shape.ts";

export type { AskRequest, Reply };

export const LONGEST_QUESTION = 1000;

function checked(text: string, what: string, longest: number): string {
  if (!/[\p{L}\p{N}]/u.test(text)) throw new InputError(`The ${what} has no words.`);
  if (text.trim().length <= longest) return text.trim();
  throw new InputError(`The ${what} has over ${counted(longest, "character")}.`, {
    fix: "Shorten it, or take it in parts.",
  });
}

/** Answers a question from a record, or puts a draft to its simulated stakeholders. `folder` is "" if none was kept. */
export async function planReply(
  run: { record: RecordIndex; source: Pick<Store, "read"> },
  request: AskRequest,
  attendant: Attendant,
): Promise<Prospect<Reply>> {
  const { question, draft, file } = request;
  if ((question === undefined) === (draft === undefined)) {
    throw new InputError(`Give a question or a draft${question === undefined ? "" : ", and not both"}.`);
  }
  refuseAboveLevel(run.record, "assist");
  const eyes = eyesOn(run.record, request, file);
  return draft === undefined
    ? planAnswer(eyes, checked(question ?? "", "question", LONGEST_QUESTION), request, attendant)
    : planObjections(run, eyes, checked(draft, "draft", LONGEST_DRAFT), request, attendant);
}
