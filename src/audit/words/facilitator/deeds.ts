import { type Act, FACILITATORS_CHANGES } from "../../../core/acts.ts";
import { plain, readAnswer } from "../../../core/answers.ts";
import { type Event, isWithin, topOf } from "../../../core/events.ts";
import { formOf } from "../../../core/kinds.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { inUtc, nameIn, timeOf } from "../../../report/act-words.ts";
import { deedOf } from "../../../report/acts.tsx";
import { Review } from "../../../report/consult/review/review.ts";
import { count, people } from "../../../report/phrases.ts";
import { deedsSetAside, withDeedsSetAside } from "../../../report/set-aside.ts";
import { quoting, sentences } from "../../phrases.ts";

export interface Deed {
  time: string;
  what: string;
  /** What it did to the content, if anything, as in "edited drafts". */
  change?: string;
  /** For a close: those who were asked, and those of them who had yet to answer. */
  cutOff?: { step: string; title: string; asked: string[]; silent: Set<string> };
}

type Told = Omit<Deed, "time">;

/** A post of any other kind is someone's opinion, draft, objection or amendment, which the result is made from. */
const CHATTER = /^(?:statement|remark|reply|case|restatement-\d+|verdict-\d+)$/;

const titleOf = (record: RecordIndex, asked: Event<"asked"> | undefined, kind?: string): string =>
  quoting(record.spell(asked?.content?.kinds?.[kind ?? ""]?.title ?? asked?.content?.title ?? asked?.key ?? ""));

function closing(record: RecordIndex, ask: string, said: string): Told {
  const asked = record.get(ask);
  if (asked?.type !== "asked" || !asked.content) return { what: said };
  const { step, key, seats, content } = asked;
  const owed = Object.entries(content.kinds ?? {}).filter(([, rules]) => !rules.optional && !rules.about && !rules.by);
  const ids = seats ?? content.among ?? record.members.map(({ id }) => id);
  const end = record.positionOf({ ...asked, type: "closed", content: {} });
  const present = ids.filter((id) => {
    const joined = record.find("joined", "", "seat", id);
    return record.seats.get(id)?.kind === "person" && joined && (end < 0 || record.positionOf(joined) < end);
  });
  const hasAnswered = (id: string): boolean =>
    content.kinds
      ? owed.every(([kind]) => record.boardOf(asked).of(kind, id).length > 0)
      : record.find("answered", step, key, id)?.source === "person" &&
        !("failure" in (record.find("answered", step, key, id)?.content ?? {}));
  const silent = new Set(present.filter((id) => !hasAnswered(id) && !record.seats.get(id)?.erased));
  if (silent.size === 0) return { what: said };
  return {
    what: `${said} ${silent.size} of ${people(present.length)} had yet to answer.`,
    cutOff: { step, title: titleOf(record, asked), asked: present, silent },
  };
}

function acted(record: RecordIndex, event: Event<"acted">, said: string): Told {
  const content = event.content as Act | null;
  if (content?.act === "closed") return closing(record, content.detail.ask, said);
  if (content?.act !== "moderated" || content.detail.state !== "removed") return { what: said };
  const post = record.get(content.detail.answer);
  const stands = post && record.standing.rulingOn(post)?.state === "removed";
  return {
    what: said,
    ...(stands && !CHATTER.test(post.kind ?? "") && { change: "removed what the result is made from" }),
  };
}

function redrafted(record: RecordIndex, event: Event<"told">): Told[] {
  return record.spell(event.content?.parts ?? []).map((part) => {
    const did = (part.title ?? "")
      .replace(/^The facilitator (.)/, (_, first: string) => first.toUpperCase())
      .replace("this", "a");
    const what =
      part.kind === "difference"
        ? `${did} from ${quoting(part.before, 600)} to ${quoting(part.after, 600)}`
        : `${did}: ${quoting(part.kind === "text" ? part.text : "", 600)}`;
    return { what, change: "changed the drafts" };
  });
}

/** A review's changes are told only after the ballot, which is blind to them. Until then its answer shows them. */
function isUntoldChange(record: RecordIndex, { key, step, content }: Event<"answered">): boolean {
  const choices = key === "review" ? Object.values(Object(Object(content).value)).flat() : [];
  return (
    choices.some((choice) => ["edit", "strike", "yes"].includes(String(choice))) &&
    !record.all("told").some((told) => told.key === FACILITATORS_CHANGES && isWithin(step, told.step))
  );
}

function answered(record: RecordIndex, event: Event<"answered">, isDemanded: boolean): Told | undefined {
  const seat = record.seats.get(event.seat ?? "");
  const isOwn = seat ? seat.role === "facilitator" && event.item !== undefined : event.item !== undefined;
  const isInChair = (seat?.kind === "model" || seat?.kind === "script") && event.source === "person";
  if (!(isOwn || isInChair) || (event.content && "failure" in event.content)) return undefined;
  const asked = record.askOf(event);
  const form = asked?.content && formOf(asked.content.form, event.kind);
  // A member's answer that nobody else heard is not given away here.
  const isOpen = event.content && form && (seat?.role !== "member" || event.audience === "all");
  const words = isOpen && plain(readAnswer(record.spell(form), record.spell(Object(event.content).value)));
  const end = words ? `: ${quoting(words)}` : ".";
  if (!seat) return { what: `Seeded a ${event.kind}${end}` };
  if (isOwn) return { what: `Posted under ${titleOf(record, asked, event.kind)}${end}` };
  const what = `Answered ${titleOf(record, asked, event.kind)} in the chair of ${nameIn(record, seat.id)}${end}`;
  return isDemanded && seat.role === "mediator"
    ? { what: `${what} Participants had demanded a human mediator.` }
    : { what, change: "answered in an agent's chair" };
}

/** An officer is there to correct a consultation's coding. Only what takes people's words out of it is a change. */
function reviewed(record: RecordIndex): Deed[] {
  const review = Review.of(record);
  if (!review) return [];
  const { view, ledger } = review;
  const sittings = view.history
    .filter(({ via }) => via)
    .map(({ time, by, changes }) => ({
      time: inUtc(time),
      what: sentences(`${by || "An officer"} reviewed the consultation.`, ...changes),
    }));
  const pressing = review.points().filter(({ isDismissed, concern }) => isDismissed && concern).length;
  const time = sittings.at(-1)?.time ?? "";
  const removals: Told[] = [
    ...(ledger.excluded.size > 0
      ? [{ what: `Left ${count(ledger.excluded.size, "response")} out of the counts.`, change: "excluded responses" }]
      : []),
    ...(pressing > 0
      ? [{ what: `Set aside ${count(pressing, "point")} that may need action.`, change: "set pressing points aside" }]
      : []),
    ...(view.statement?.author === "edited"
      ? [{ what: "Edited the mediator's statement.", change: "edited the statement" }]
      : []),
  ];
  return [...sittings, ...removals.map((told) => ({ time, ...told }))];
}

/** All that the facilitator did, oldest first, even if an erasure later set it aside. */
export function deedsIn(record: RecordIndex): Deed[] {
  const undone = new Set(deedsSetAside(record));
  const isRoom =
    Object(record.opening.setup).room !== undefined ||
    record.all("acted").some(({ content }) => content?.act === "began");
  let [hasBegun, isDemanded] = [false, false];
  const toldOf = (event: Event): Told | Told[] | undefined => {
    if (undone.has(event)) {
      const said = deedOf(record, event);
      const change = event.type === "told" ? "changed the drafts" : undefined;
      return said ? { what: `${said} An erasure later set this aside.`, change } : undefined;
    }
    if (event.type === "told" && event.key === FACILITATORS_CHANGES) return redrafted(record, event);
    const own = event.type === "answered" ? answered(record, event, isDemanded) : undefined;
    const said = own ? undefined : deedOf(record, event);
    if (!said) return own;
    if (event.type === "acted") return acted(record, event, said);
    if (event.type === "answered" && isUntoldChange(record, event))
      return { what: `${said} The changes are listed once the ballot has closed.`, change: "changed the drafts" };
    if (event.type !== "joined") return { what: said };
    const persona = event.content?.persona && `Its persona: ${quoting(record.spell(event.content.persona))}`;
    if (hasBegun) return { what: sentences(said, persona), change: "seated an agent midway" };
    return isRoom && topOf(event.seat ?? "") === event.seat ? { what: sentences(said, persona) } : undefined;
  };
  const deeds = withDeedsSetAside(record).flatMap((event) => {
    const act = event.type === "acted" ? (event.content as Act | null) : null;
    hasBegun ||= act?.act === "began";
    isDemanded ||= act?.act === "human-wanted" && act.detail.marker === "demand";
    return [toldOf(event) ?? []].flat().map((told) => ({ time: timeOf(event), ...told }));
  });
  return [...deeds, ...reviewed(record)];
}
