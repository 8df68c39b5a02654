import { choice, type Form, fields, text } from "../../core/forms.ts";
import type { Answer, Table } from "../../core/procedure.ts";
import { within } from "../../core/words.ts";
import { objects } from "../../opinion/accuracy.ts";
import type { Vote } from "../mediate/ballot.ts";
import type { Draft } from "../mediate/drafts.ts";
import { type Findings, findingsOn } from "../mediate/findings.ts";
import { OBJECTION } from "../mediate/prompts.ts";
import { askCritics, shown } from "../mediate/revision.ts";
import { type Agreement, agreementSince, type Baseline, itemsForm, itemsLeft } from "./agreement.ts";
import { isAgent, peopleAt } from "./opinions.ts";
import * as say from "./prompts.ts";
import type { Footing } from "./shape.ts";

/**
 * People rate the first statements again, and may put an objection on record. Everyone is asked, and nobody is listed
 * as dissenting for how they voted, so that ballots stay private.
 */
export async function conclude(
  table: Table,
  { material, hearing }: Footing,
  { winner, models, baseline }: { winner: Draft; models: readonly Vote[]; baseline: Baseline | null },
): Promise<{ findings: Findings; agreement: Agreement | null }> {
  const measured = baseline && itemsLeft(table, baseline.items).length >= 2 ? baseline : null;
  const forms: Record<string, Form> = {
    objects: choice(say.NO_OR_YES, { prompt: say.LAST_WORD }),
    objection: text(OBJECTION, { maxLength: 600 }),
    ...(measured && { ratings: itemsForm(table, measured.items) }),
  };
  const form = fields(forms, { objection: { field: "objects", is: ["yes"] } });
  const objectors = models.filter(
    ({ member, ratings }) => objects(ratings[winner.id] as number) && !(hearing.isReal && isAgent(member)),
  );
  const [{ answers }, guessed] = await Promise.all([
    table.askAll("after", peopleAt(table), form, { title: say.AFTER, show: [shown(winner)] }),
    askCritics(table, material.critics(table, objectors, winner), winner, OBJECTION),
  ]);
  const spoken = answers.flatMap(({ value: { objection }, quote, ...answer }): Answer<string>[] =>
    typeof objection === "string" ? [{ ...answer, value: objection, quote: within(quote, "objection") }] : [],
  );
  const after = answers.map(({ seat, quote }) => ({ seat: seat.id, quote: within(quote, "ratings") }));
  return {
    findings: await findingsOn(table, material, winner, objectors, [...spoken, ...guessed]),
    agreement: measured && agreementSince(table, measured, after),
  };
}
