import { basename } from "node:path";
import type { Event } from "../core/events.ts";
import type { FullTable } from "../formats/consultation/read.ts";
import { groupBy, uniqueBy } from "../maths/lists.ts";
import { QUESTIONNAIRE, questionnaireParts, TICKED, tickedParts } from "../procedures/consult/returns.ts";
import type { ClosedQuestion } from "../procedures/consult/shape.ts";
import { briefing } from "./briefing.ts";

export interface Returned extends FullTable {
  file: string;
}

/** All that a consultation's tables hold besides opinions, as briefings that nobody hears. One heading is one question. */
export function returnsBriefed(tables: readonly Returned[]): Event[] {
  const asked = groupBy(
    tables.flatMap((table) => table.closed),
    ({ text }) => text,
  );
  const closed = [...asked].map(
    ([text, same]): ClosedQuestion => ({
      text,
      options: [...new Set(same.flatMap(({ options }) => options))],
      isMultiple: same.some(({ isMultiple }) => isMultiple),
    }),
  );
  const by = [...new Set(tables.flatMap((table) => table.by))];
  const whole = questionnaireParts({
    open: uniqueBy(
      tables.flatMap(({ open }) => open),
      ({ text }) => text,
    ),
    closed,
    by,
    doNotPublish: tables.flatMap(({ doNotPublish }) => doNotPublish ?? [])[0] ?? null,
    unused: tables.flatMap(({ file, unused }) =>
      tables.length > 1 ? unused.map((row) => ({ ...row, reason: `${row.reason} (${basename(file)})` })) : unused,
    ),
  });
  const own = tables.flatMap((table) => {
    const questions = closed.map(({ text }) => table.closed.findIndex((question) => question.text === text));
    const columns = by.map((name) => table.by.indexOf(name));
    return table.respondents.map(({ id, ...given }) => {
      const parts = tickedParts({
        closed: questions.map((at) => given.closed[at] ?? []),
        traits: columns.map((at) => given.traits[at] ?? ""),
        mayPublish: given.mayPublish,
      });
      return briefing(TICKED, parts, { seat: id, audience: [] });
    });
  });
  return [briefing(QUESTIONNAIRE, whole, { audience: [] }), ...own];
}
