import type { Part, Seat } from "../../core/events.ts";
import { choice, type Form, fields, text } from "../../core/forms.ts";
import type { EntryKind } from "../../core/kinds.ts";
import type { Table } from "../../core/procedure.ts";
import { echoIn } from "../../opinion/echoes.ts";
import type { Span } from "../../opinion/spans.ts";
import { type Motion, motionsIn } from "./motions.ts";
import type { Review } from "./outcome.ts";
import { optionsOf } from "./papers.ts";
import { positionsIn, remarksIn, suggestionsIn } from "./positions.ts";
import * as say from "./prompts.ts";
import { type Body, nameOf, seatsOf } from "./roster.ts";
import { minutesIn } from "./settings.ts";
import { cut, lengthOf, measured, passagesIn, type Wording, wordsOf } from "./wording.ts";

const MOST_AMENDMENTS = 5;
const MOST_REMARKS = 10;
const MINUTES_EACH = 5;
/** How many characters one amendment may add. */
const GROWTH = 5000;
const REASONED = { reason: { field: "stand", is: ["comment", "object"] } };

/** A version, and the passages of it that the mediator may reword. */
export interface Draft {
  wording: Wording;
  passages: Span[];
}

const chairOf = (table: Table, role: string): Seat[] => [table.chairIfAny(role) ?? []].flat();

/** The kinds of entry in a review. Those that nobody is there to post are left out, and collect nothing. The type is inferred, so that each kind keeps its form's. */
function kindsOf(table: Table, body: Body, { wording, passages }: Draft, isAmendable: boolean) {
  const members = seatsOf(table, body, "voter", "alternate");
  const [agents, chair] = [seatsOf(table, body, "agent"), chairOf(table, "facilitator")];
  const mediator = isAmendable ? chairOf(table, "mediator") : [];
  const kind = <F extends Form>(title: string, form: F, rules: Omit<EntryKind, "form">): EntryKind & { form: F } => ({
    title,
    form,
    heardBy: "all",
    ...rules,
  });
  const stand = (prompt: string): ReturnType<typeof choice> => choice(optionsOf(say.STANDS), { prompt });
  const reason = (prompt: string): ReturnType<typeof text> => text(prompt, { maxLength: 2000 });
  const position = fields({ stand: stand(say.YOUR_POSITION), reason: reason(say.REASON) }, REASONED);
  const names = members.map(({ id }) => ({ id, label: nameOf(id) }));
  const minute = fields(
    {
      member: choice(names, { prompt: say.WHOSE }),
      stand: stand(say.THEIR_POSITION),
      reason: reason(say.THEIR_REASON),
    },
    REASONED,
  );
  const amendment = fields({
    text: text(say.EDIT, { initial: wordsOf(wording), maxLength: lengthOf(wording) + GROWTH }),
    reason: reason(say.WHY_AMEND),
  });
  const places = passages.map((span, index) => ({ id: String(index), label: wordsOf(cut(wording, span)) }));
  const suggestion = fields({
    passage: choice([...places, { id: "end", label: say.AT_THE_END }], { prompt: say.WHICH_PASSAGE }),
    wording: text(say.NEW_WORDING, { maxLength: Math.max(...passages.map(([from, to]) => to - from)) + 240 }),
  });
  const flawIn: EntryKind["flawIn"] = (value, above) =>
    echoIn((value as { wording: string }).wording, {
      text: table.spell(wordsOf(wording)),
      objection: (above as { reason: string | null } | undefined)?.reason ?? "",
      instructions: [say.WHICH_PASSAGE, say.AT_THE_END, say.NEW_WORDING],
    });
  const suggesting = (about: string) =>
    kind(say.SUGGESTION, suggestion, { about, when: { field: "stand", is: ["object"] }, by: mediator, flawIn });
  const takingUp = (about: string) =>
    kind(say.TAKING_UP, choice(optionsOf(say.TAKINGS), { prompt: say.TAKE_UP }), {
      about,
      by: members,
      optional: true,
    });
  const kinds = {
    position: kind(say.POSITION, position, {
      by: members,
      unless: { kind: "confirmation", when: { is: ["confirm"] } },
    }),
    amendment: kind(say.AMENDMENT, amendment, {
      by: isAmendable ? members : [],
      most: MOST_AMENDMENTS,
      optional: true,
    }),
    withdrawal: kind(say.WITHDRAWAL, choice(optionsOf(say.WITHDRAWALS), { prompt: say.WITHDRAW }), {
      about: "amendment",
      by: "author",
      optional: true,
    }),
    remark: kind(say.REMARK, reason(say.YOUR_REMARK), { most: MOST_REMARKS, optional: true }),
    view: kind(say.AGENTS_REMARK, text(say.YOUR_REMARK, { maxLength: 500 }), { by: agents }),
    reply: kind(say.REPLY, reason(say.YOUR_REPLY), { about: "position", when: REASONED.reason, optional: true }),
    suggestion: suggesting("position"),
    "taking-up": takingUp("suggestion"),
    // Were a minute changed, the member's confirmation would lapse with it.
    minute: kind(say.MINUTE, minute, { by: chair, most: MINUTES_EACH * members.length, optional: true, final: true }),
    confirmation: kind(say.CONFIRMATION, choice(optionsOf(say.CONFIRMATIONS), { prompt: say.CONFIRM }), {
      about: "minute",
      by: { named: "member" },
    }),
    "minuted-suggestion": suggesting("minute"),
    "minuted-taking-up": takingUp("minuted-suggestion"),
  };
  const isUsed = ({ by, about }: EntryKind): boolean =>
    !(Array.isArray(by) && by.length === 0) && (!about || isUsed(kinds[about as keyof typeof kinds]));
  return Object.fromEntries(Object.entries(kinds).filter(([, one]) => isUsed(one))) as typeof kinds;
}

export type Kinds = ReturnType<typeof kindsOf>;

/** Holds one version open for positions and amendments. The motions' edits are to the wording that it gives back. */
export async function review(
  table: Table,
  body: Body,
  { number, wording, show }: { number: number; wording: Wording; show: Part[] },
): Promise<Review & { wording: Wording; motions: Motion[] }> {
  const draft = await table.derive("draft", () => ({
    wording: measured(table, wording),
    passages: passagesIn(table.spell(wordsOf(wording))),
  }));
  const heard = await table.collect("review", kindsOf(table, body, draft, number < body.rules.rounds), {
    title: say.reviewOf(number),
    minutes: minutesIn(body.rules.reviewDays),
    show,
  });
  return {
    ...positionsIn(heard, body),
    remarks: remarksIn(heard),
    suggestions: suggestionsIn(heard, draft),
    ...(await table.derive("motions", () => motionsIn(table, heard, draft, body.rules))),
  };
}
