import { attendance, speakerFor } from "../../choice/adoption/count.ts";
import type { ValueOf } from "../../core/forms.ts";
import type { Collected, Posted } from "../../core/kinds.ts";
import { within } from "../../core/words.ts";
import type { Span } from "../../opinion/spans.ts";
import type { Position, Remark, Review, Stand, Suggestion } from "./outcome.ts";
import * as say from "./prompts.ts";
import type { Draft, Kinds } from "./review.ts";
import { type Body, isPersons } from "./roster.ts";
import { cut, wordsOf } from "./wording.ts";

// What a closed review holds.

export type Heard = Collected<Kinds>;
type Entry<Kind extends keyof Kinds> = Posted<ValueOf<Kinds[Kind]["form"]>>;

/** The chair can remove a member's words, but not their position: else the chair could end an objection. */
export function givenBy<Kind extends keyof Kinds>(heard: Heard, kind: Kind): Entry<Kind>[] {
  return [...heard.entries(kind), ...heard.withheld(kind)].filter(isPersons);
}

/** Each member's latest word counts, whether they gave it themselves or confirmed the chair's minute. */
export function positionsIn(heard: Heard, body: Body): Pick<Review, "positions" | "unconfirmed" | "attendance"> {
  const said = (entry: Entry<"position" | "minute">): Pick<Position, "stand" | "reason"> => ({
    stand: entry.value.stand[0] as Stand,
    reason: entry.value.reason === null ? null : "state" in entry ? say.REMOVED : within(entry.quote, "reason"),
  });
  const confirmations = new Map(givenBy(heard, "confirmation").map((one) => [one.about, one]));
  const given = givenBy(heard, "position").map((one) => ({
    by: one as Posted<unknown>,
    ...said(one),
    isMinuted: false,
  }));
  const unconfirmed: Review["unconfirmed"] = [];
  for (const minute of heard.entries("minute")) {
    const by = confirmations.get(minute.item);
    if (by?.value[0] === "confirm") given.push({ by, ...said(minute), isMinuted: true });
    else unconfirmed.push({ seat: minute.value.member[0] as string, stand: said(minute).stand, isDenied: Boolean(by) });
  }
  const latest = new Map(given.sort((a, b) => a.by.sent - b.by.sent).map(({ by, ...rest }) => [by.seat.id, rest]));
  const speakers = new Set(body.places.map((place) => speakerFor(place, latest)));
  const positions = body.members.flatMap(({ seat }) => {
    const own = latest.get(seat);
    return own ? [{ seat, ...own, counts: speakers.has(seat) }] : [];
  });
  const isAside = new Map(positions.map(({ seat, stand }) => [seat, stand === "aside"]));
  return { positions, unconfirmed, attendance: attendance(body.places, isAside, body.counting) };
}

/** The seat whose position each position or minute gives. */
function ownersIn(heard: Heard): Map<string | undefined, string> {
  return new Map([
    ...heard.entries("position").map(({ item, seat }) => [item, seat.id] as const),
    ...heard.entries("minute").map(({ item, value }) => [item, value.member[0] as string] as const),
  ]);
}

export function remarksIn(heard: Heard): Remark[] {
  const owners = ownersIn(heard);
  return (["remark", "reply", "view"] as const)
    .flatMap((kind) => heard.entries(kind))
    .map(({ seat, source, quote, about }) => ({ seat: seat.id, source, text: quote, to: owners.get(about) ?? null }));
}

export const suggestedIn = (heard: Heard): Entry<"suggestion">[] => [
  ...heard.entries("suggestion"),
  ...heard.entries("minuted-suggestion"),
];

/** Members' motions of suggested wording, oldest first. */
export const takingsIn = (heard: Heard): Entry<"taking-up">[] =>
  [...heard.entries("taking-up"), ...heard.entries("minuted-taking-up")]
    .filter((entry) => isPersons(entry) && entry.value[0] === "move")
    .sort((a, b) => a.sent - b.sent);

/** Undefined for wording to add at the end. */
export const passageFor = ({ value }: Entry<"suggestion">, { passages }: Draft): Span | undefined =>
  passages[Number(value.passage[0])];

export function suggestionsIn(heard: Heard, draft: Draft): Suggestion[] {
  const owners = ownersIn(heard);
  const takenUp = new Set(takingsIn(heard).map(({ about }) => about));
  return suggestedIn(heard).map((entry) => {
    const span = passageFor(entry, draft);
    return {
      seat: entry.seat.id,
      source: entry.source,
      text: within(entry.quote, "wording"),
      to: owners.get(entry.about) ?? null,
      passage: span ? wordsOf(cut(draft.wording, span)) : null,
      isTakenUp: takenUp.has(entry.item),
    };
  });
}
