import { count, list } from "../../phrases.ts";
import { inline } from "../direction.ts";
import type { Consultation, PublishedStatement } from "../shape.ts";
import { type Block, type Chapter, heading, note, panel, paragraph } from "./blocks.ts";

export const STATEMENT = "Statement";

const MOST_DISSENT = 20;

export const AUTHORS: Record<PublishedStatement["author"], string> = {
  mediator: "Put together by a model from the responses",
  edited: "Put together by a model, and edited by the officer",
  officer: "Written by the officer",
};

const sourcesInWords = (ids: readonly string[]): string =>
  ids.length === 0 ? "A respondent" : `${ids.length === 1 ? "Response" : "Responses"} ${list(ids.map(inline), 6)}`;

export function statementChapter({ statement }: Consultation): Chapter[] {
  if (!statement) return [];
  const { text, author, sources, dissent, notes } = statement;
  const blocks = [
    ...(text === null ? paragraph("There is no statement to publish.") : [panel("official", AUTHORS[author], text)]),
    ...paragraph(
      text !== null &&
        sources.length > 0 &&
        `${author === "mediator" ? "It draws" : "The model's version drew"} on ${count(sources.length, "response")}.`,
      ...notes,
    ),
    ...(dissent.length > 0 ? [heading("Dissent")] : []),
    ...dissent
      .slice(0, MOST_DISSENT)
      .map((one): Block => ({ kind: "quotation", text: one.text, by: sourcesInWords(one.sources) })),
    ...note(
      dissent.length > MOST_DISSENT && `${count(dissent.length - MOST_DISSENT, "more is", "more are")} in result.json.`,
    ),
  ];
  return [{ id: "statement", title: STATEMENT, blocks }];
}
