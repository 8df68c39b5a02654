import type { Event } from "../core/events.ts";
import { finderIn } from "../core/passages.ts";
import type { Brief, BriefPoint, NamedSeat } from "../formats/brief.ts";
import { withoutContacts } from "../formats/contacts.ts";
import { quoted } from "../formats/wording.ts";
import { briefing } from "./briefing.ts";

// A brief's issues and its seats' interests, each of which may quote a background document.

const ISSUES = "The issues in the brief";

function sentenceOf(point: BriefPoint): string {
  const text = typeof point === "string" ? point : (point.text ?? point.quote ?? "");
  return /[\p{L}\p{N}]$/u.test(text) ? `${text}.` : text;
}

export const personaOf = ({ persona, interests = [] }: NamedSeat): string | undefined =>
  interests.length > 0 ? [persona ?? [], interests].flat().map(sentenceOf).join(" ") : persona;

export function issuesIn({ issues = [] }: Brief): Event[] {
  const text = withoutContacts(issues.map((issue) => `- ${sentenceOf(issue)}`).join("\n"));
  const told = briefing("background", [{ kind: "text", title: ISSUES, text }], { key: "issues", audience: "all" });
  return issues.length > 0 ? [told] : [];
}

/** A note for each quotation that an edit, to the brief or to its documents, has left without its passage. */
export function quotesMissedIn({ issues = [], seats }: Brief, documents: readonly string[]): string[] {
  const owners: [string, BriefPoint[]][] = [
    ...seats.flatMap((seat): [string, BriefPoint[]][] =>
      "name" in seat ? [[`an interest of ${quoted(seat.name)}`, seat.interests ?? []]] : [],
    ),
    ["an issue", issues],
  ];
  const quotes = owners.flatMap(([owner, points]) =>
    points.flatMap((point) => (typeof point !== "string" && point.quote ? [{ owner, quote: point.quote }] : [])),
  );
  const finders = quotes.length > 0 ? documents.map(finderIn) : [];
  return quotes
    .map(({ owner, quote }) => ({ owner, quote: withoutContacts(quote) }))
    .filter(({ quote }) => !finders.some((find) => find(quote)))
    .map(({ owner, quote }) => `The brief quotes ${quoted(quote)} for ${owner}, which is in no background document.`);
}
