import { type Event, idOf, topOf } from "../../../core/events.ts";
import type { RecordIndex } from "../../../core/record.ts";
import type { Conversation } from "../../../opinion/votes/conversation.ts";
import { nameIn } from "../../../report/act-words.ts";
import { remarksIn } from "../../../report/proceedings/remarks.ts";
import type { Subject } from "../../subject.ts";

/** Words that came from outside the engine, and that a model might read. */
export interface Text {
  text: string;
  where: string;
  /** The id of the event that holds it, and its writer's. */
  event?: string;
  seat?: string;
  /** It answers a call to say how a draft should change. */
  isInvited?: boolean;
  /** For a statement that was put to the vote. */
  voted?: { conversation: Conversation; at: number };
}

/** The engine's own seats repeat what they were given, so a sign in their words has its source elsewhere. */
const ECHOING = ["mediator", "observer", "proxy", "delegate", "interviewer"];
const INVITED = /critique|objection|amendment|position|draft/;

function placeOf(record: RecordIndex, event: Event<"answered" | "told">, seat: string): string {
  if (event.type === "told")
    return `The ${event.key === "opinion" ? "opinion" : "statement"} of ${nameIn(record, seat)}`;
  const asked = record.askOf(event)?.content;
  const rules = asked?.kinds?.[event.kind ?? ""];
  const title = record.spell(rules?.title ?? asked?.title ?? event.kind ?? event.key);
  return `${rules?.anonymous ? "A participant" : nameIn(record, seat)}, under “${title}” in ${topOf(event.step)}`;
}

function recorded(record: RecordIndex): Text[] {
  const said = remarksIn(record)
    .filter(({ seat, source }) => source === "person" || !ECHOING.includes(seat.role))
    .map(({ event, seat, text }): Text => {
      return {
        text,
        event: idOf(event),
        seat: seat.id,
        isInvited: INVITED.test(event.kind ?? event.key),
        get where() {
          return placeOf(record, event, seat.id);
        },
      };
    });
  const documents = record.all("told").flatMap((told) => {
    const parts = told.step === "" && told.content?.topic === "background" ? record.spell(told.content.parts) : [];
    return parts.flatMap((part): Text[] =>
      part.kind === "text" ? [{ text: part.text, event: idOf(told), where: `The document ${part.title ?? ""}` }] : [],
    );
  });
  const names = record.all("joined").flatMap((joined): Text[] => {
    const seat = record.seats.get(joined.seat ?? "");
    const text = seat?.kind === "person" ? record.spell(seat.name) : "";
    return text.includes(" ") ? [{ text, event: idOf(joined), seat: seat?.id, where: "A participant's name" }] : [];
  });
  return [...said, ...documents, ...names];
}

export function textsIn({ run, conversations }: Subject): Text[] {
  const texts = run ? recorded(run.record) : [];
  const known = new Map(texts.map((one) => [one.text, one]));
  for (const { conversation } of conversations) {
    for (const [at, { id, text, author }] of conversation.statements.entries()) {
      const [same, voted] = [known.get(text), { conversation, at }];
      if (same) same.voted = voted;
      else if (text !== "") texts.push({ text, voted, seat: author ?? undefined, where: `Statement ${id}` });
    }
  }
  return texts;
}
