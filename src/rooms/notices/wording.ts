import type { Marker } from "../../core/acts.ts";
import { type Event, idOf, type Seat } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { isFinished } from "../../report/setup.ts";
import { nameOf, owes, titleOf } from "../owing.ts";
import type { RoomRef } from "../ports.ts";
import { askedOf, type Happening } from "./happenings.ts";

const MARKERS: Record<Marker, string> = {
  demand: "enough participants have demanded one",
  "left-behind": "a group is being left behind",
  corrections: "people often correct their proxies",
  "no-progress": "the drafts are not improving",
  participation: "fewer people are taking part",
  "unequal-voice": "a few people are doing most of the talking",
  "few-reasons": "few reasons are being given",
  "talking-past": "the sides are not answering each other",
  "further-apart": "people have moved further apart",
  "reason-index": "people's preferences do not follow from shared reasons",
  "model-down": "the model cannot be reached",
  "embedder-down": "the embedder cannot be reached, so texts are compared by their words alone",
};

const REMOVED = "The facilitator removed a post.";

/** Anyone's words are kept to one line, so that they cannot pass for the lines around them. */
function line(text: string, most = 200): string {
  const letters = [...text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim()];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}

function until(record: RecordIndex, ask: string): string {
  const at = record.standing.overdue.has(ask) ? null : record.standing.deadlines.get(ask);
  const style = { dateStyle: "full", timeStyle: "short", timeZone: "UTC" } as const;
  return at ? `, until ${new Date(at).toLocaleString("en-GB", style)} UTC` : "";
}

const publicTitle = (asked: Event<"asked">): string => line(nameOf(asked, "A question"));

function sentenceFor(record: RecordIndex, happening: Happening, title: (asked: Event<"asked">) => string): string {
  const asked = "ask" in happening ? record.openAsks.get(happening.ask) : undefined;
  const step = asked ? `"${title(asked)}"${until(record, idOf(asked))}` : "";
  switch (happening.type) {
    case "invited":
      return "You are invited to take part.";
    case "opened":
      return `Now open: ${step}.`;
    case "deadline":
      return `${happening.at ? "New deadline" : "No deadline now"}: ${step}.`;
    case "reminder":
      return `Still waiting for an answer: ${step}.`;
    case "overdue":
      return `A deadline passed while the server was down. The facilitator must close or extend ${step}.`;
    case "removed": {
      const answer = record.get(happening.answer);
      const reason = answer && record.standing.rulingOn(answer)?.reason;
      return `${REMOVED} The reason given: "${line(reason ?? "", 500)}"`;
    }
    case "human-wanted":
      return `The room asks for a human mediator, because ${MARKERS[happening.marker]}.`;
    case "finished":
      return "It has finished, and the outcome is ready.";
  }
}

/** One sentence for each step, since an opening or a reminder already gives its deadline. */
function distinct(happenings: readonly Happening[]): Happening[] {
  const isCovered = (one: Happening): boolean =>
    one.type === "deadline" &&
    happenings.some((other) => (other.type === "opened" || other.type === "reminder") && other.ask === one.ask);
  return happenings.filter((one) => !isCovered(one));
}

/** What one person is told, but for their link. Null if nothing is left to say to them. */
export function letterFor(
  record: RecordIndex,
  seat: Seat,
  happenings: readonly Happening[],
  isDone: (asked: Event<"asked">) => boolean,
): { subject: string; lines: string[] } | null {
  const told = distinct(happenings).filter((one) => {
    const asked = one.type === "opened" || one.type === "reminder" ? record.openAsks.get(one.ask) : undefined;
    return !asked || !isDone(asked);
  });
  const sentences = new Set(told.map((one) => sentenceFor(record, one, (asked) => line(titleOf(record, asked)))));
  if (sentences.size === 0) return null;
  const has = (type: Happening["type"]): boolean => told.some((one) => one.type === type);
  const lead = has("invited") ? "Invitation" : has("finished") ? "Finished" : has("reminder") ? "Reminder" : "News";
  const { question } = record.opening;
  return {
    subject: `${lead}: ${line(question, 90)}`,
    lines: [`Hello ${line(seat.name)},`, "", `The question: "${line(question, 2000)}"`, "", ...sentences],
  };
}

/** For a channel that many read. It names nobody, and quotes only the question: a moderator's reason may do either. */
export function announcementOf(record: RecordIndex, happening: Happening): string {
  const sentence = happening.type === "removed" ? REMOVED : sentenceFor(record, happening, publicTitle);
  return `"${line(record.opening.question)}": ${sentence}`;
}

/** What is open and until when, for the facilitator to paste into their own channel. */
export function messageFor({ id, record }: RoomRef, origin: string): string {
  const steps = new Map<string, { asked: number; waiting: number; counts: boolean }>();
  for (const asked of record.openAsks.values()) {
    const seats = askedOf(record, asked).filter(({ role }) => role === "member");
    if (seats.length === 0 && (asked.seats || asked.content?.among)) continue;
    const name = `"${publicTitle(asked)}"${until(record, idOf(asked))}`;
    const step = steps.get(name) ?? { asked: 0, waiting: 0, counts: !asked.content?.kinds };
    step.asked += seats.length;
    if (step.counts) step.waiting += seats.filter((seat) => owes(record, asked, seat)).length;
    steps.set(name, step);
  }
  const open = [...steps].map(
    ([name, { asked, waiting, counts }]) =>
      `Open now: ${name}.${counts ? ` ${asked - waiting} of ${asked} have answered.` : ""}`,
  );
  const quiet = isFinished(record)
    ? "It has finished, and the outcome is ready."
    : record.standing.hasBegun
      ? "Nothing is asked of you at the moment."
      : "It opens soon.";
  return [
    line(record.opening.question, 2000),
    ...(open.length > 0 ? open : [quiet]),
    `Use your own link, or on the device that you used before: ${origin}/r/${id}`,
  ].join("\n");
}
