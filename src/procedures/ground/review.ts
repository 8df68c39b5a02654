import type { Part, Seat } from "../../core/events.ts";
import { type Condition, choice, type Form, fields, meets, text } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import { type Words, within } from "../../core/words.ts";
import { type Proposal, textOf } from "../mediate/drafts.ts";
import { asWritten } from "./drafting.ts";
import * as say from "./prompts.ts";
import type { Settings } from "./settings.ts";

export interface Change {
  change: keyof typeof say.CHANGES;
  before: Words;
  after: Words;
}

export const changeShown = ({ change, before, after }: Change): Part =>
  change === "edited"
    ? { kind: "difference", title: say.CHANGES[change], before, after }
    : { kind: "text", title: say.CHANGES[change], text: change === "added" ? after : before };

/** The facilitator keeps, edits or strikes each draft, not knowing who wrote it, and may add one. Unanswered, all stand. */
export async function review(
  table: Table,
  facilitator: Seat,
  listed: readonly Proposal[],
  { sentences }: Settings,
): Promise<{ kept: Proposal[]; changes: Change[] }> {
  const forms: Record<string, Form> = {};
  const when: Record<string, Required<Condition>> = {};
  const maxLength = Math.max(300 * sentences, ...listed.map((draft) => table.spell(textOf(draft)).length + 200));
  for (const [index, draft] of listed.entries()) {
    forms[`draft-${index + 1}`] = choice(say.ACTIONS, { prompt: say.draftNumber(index + 1) });
    forms[`text-${index + 1}`] = text(say.EDIT, { maxLength, initial: textOf(draft) });
    when[`text-${index + 1}`] = { field: `draft-${index + 1}`, is: ["edit"] };
  }
  const form = fields(
    { ...forms, add: choice(say.NO_OR_YES, { prompt: say.ADD }), added: text(say.ADDED, { maxLength }) },
    { ...when, added: { field: "add", is: ["yes"] } },
  );
  const show = listed.map(
    (draft, index): Part => ({ kind: "text", title: say.draftNumber(index + 1), text: textOf(draft) }),
  );
  const answer = await table.ask("review", facilitator, form, {
    title: say.REVIEW,
    show: [{ kind: "text", text: say.REVIEW_INTRO }, ...show],
  });
  if (!answer) return { kept: [...listed], changes: [] };

  const changes: Change[] = [];
  const chose = (field: string, option: string): boolean => meets(answer.value, { field, is: [option] });
  const written = (field: string): Proposal => asWritten(table, "facilitator", within(answer.quote, field));
  const kept = listed.flatMap((draft, index): Proposal[] => {
    const field = `draft-${index + 1}`;
    if (chose(field, "keep")) return [draft];
    const edited = chose(field, "edit") ? written(`text-${index + 1}`).sentences : [];
    const [before, after] = [textOf(draft), textOf({ sentences: edited })];
    if (table.spell(before) === table.spell(after)) return [draft];
    changes.push({ change: edited.length > 0 ? "edited" : "struck", before, after });
    return edited.length > 0 ? [{ ...draft, sentences: edited, edited: true }] : [];
  });
  const added = chose("add", "yes") ? [written("added")].filter((draft) => draft.sentences.length > 0) : [];
  for (const draft of added) changes.push({ change: "added", before: "", after: textOf(draft) });
  return { kept: [...kept, ...added], changes };
}
