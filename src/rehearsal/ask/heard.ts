import { plain, readAnswer } from "../../core/answers.ts";
import { isAmong, stateOf } from "../../core/entries.ts";
import { countsAs, type Event, idOf, type Part, pathOf, topOf } from "../../core/events.ts";
import type { Form } from "../../core/forms.ts";
import { isObject } from "../../core/json.ts";
import { formOf } from "../../core/kinds.ts";
import { Reader } from "../../core/reader.ts";
import type { RecordIndex } from "../../core/record.ts";
import { isPhrase, isQuote, type Words } from "../../core/words.ts";
import type { Settings as Drafting } from "../../procedures/draft/draft.ts";
import { isStanding, leavesOf } from "../../report/proceedings/leaves.ts";
import { builtInAt, setupOf } from "../../report/setup.ts";
import { type Eyes, isSecret } from "./eyes.ts";
import { attribution, CAVEATS, type Material, textsOf } from "./source.ts";

// What was told, shown, said and thought, as far as the user may see it.

/** Tables for the engine's own use, which nobody reads. */
const UNREAD = new Set(["traits", "votes", "ratings", "rated", "conversation", "questionnaire", "ticked"]);
const BRIEFED: Record<string, string> = {
  private: "private facts",
  opinion: "written response",
  statements: "statement",
  fact: "a fact supposed for this run",
  remembered: "memory of earlier runs",
};

/** Whether some words quote an answer that no person gave. */
function quotesAgent(record: RecordIndex, value: unknown): boolean {
  if (!isQuote(value))
    return (isObject(value) || Array.isArray(value)) && Object.values(value).some((one) => quotesAgent(record, one));
  const event = record.get(value.$quote);
  if (event?.type !== "answered") return false;
  return countsAs({ seat: record.seats.get(event.seat ?? ""), source: event.source ?? "model" }) !== "person";
}

function shown(record: RecordIndex, event: Event, parts: readonly Part[], place: string): Material[] {
  return parts.flatMap((part) => {
    const spelled = record.spell(part);
    const by = quotesAgent(record, part) ? ({ voice: "simulated", caveat: CAVEATS.drafted } as const) : undefined;
    const caveat = part.kind === "text" && part.reported ? CAVEATS.reported : undefined;
    const about = { kind: "told", place, event: idOf(event), title: spelled.title, voice: "record", caveat } as const;
    return textsOf(spelled).map((text): Material => ({ ...about, ...by, text }));
  });
}

function briefed(record: RecordIndex, event: Event<"told">): Material[] {
  const { topic = "", parts = [] } = event.content ?? {};
  if (UNREAD.has(topic)) return [];
  const found = shown(record, event, parts, BRIEFED[topic] ?? topic);
  const seat = record.seats.get(event.seat ?? "");
  if (topic === "background") {
    return found.map((one) => ({ ...one, kind: "document", voice: "document", place: one.title ?? "background" }));
  }
  if (topic === "fact") return found.map((one) => ({ ...one, caveat: CAVEATS.supposed }));
  if (!seat) return found;
  const by = attribution(record.seats, seat, seat.kind === "respondent" ? "person" : seat.kind);
  // A brief's author wrote a seat's private facts, whoever sits in it.
  const isOwn = topic !== "private" || by.voice !== "person";
  return found.map((one) => {
    const place = topic === "private" ? `private facts of ${seat.name}` : one.place;
    return isOwn
      ? { ...one, ...by, kind: "said", place, title: undefined, caveat: one.caveat ?? by.caveat }
      : { ...one, place };
  });
}

/** The answers to an ask that the user may read. A seat's are those that its own view would hold. */
function answersSeen({ record, seat, isPrivate }: Eyes, asked: Event<"asked">): Event<"answered">[] {
  const isCollection = asked.content?.kinds !== undefined;
  if (!isCollection && record.openAsks.has(idOf(asked))) return [];
  if (!isPrivate) {
    return new Reader(record, seat).answersTo(asked).flatMap(({ id }) => (record.get(id) as Event<"answered">) ?? []);
  }
  if (!isCollection)
    return (asked.seats ?? []).flatMap((id) => record.find("answered", asked.step, asked.key, id) ?? []);
  const posts = [...record.boardOf(asked).posts.values()];
  return posts.flatMap((post) => (stateOf(record, asked, post) === "shown" ? post.event : []));
}

function said({ record, seat: own }: Eyes, asked: Event<"asked">, event: Event<"answered">): Material[] {
  if (!asked.content || isSecret(record, event) || !isStanding(record, event)) return [];
  const seat = record.seats.get(event.seat ?? "");
  const source = countsAs({ seat, source: event.source ?? "model" });
  const isUnnamed = asked.content.kinds?.[event.kind ?? ""]?.anonymous && source === "person" && seat?.id !== own.id;
  const by = seat ? attribution(record.seats, isUnnamed ? undefined : seat, source) : ({ voice: "record" } as const);
  const about = {
    kind: "said",
    place: pathOf(event.step, event.kind ?? event.key),
    event: idOf(event),
    ...by,
  } as const;
  const isObjecting = builtInAt(record, topOf(event.step)) === "objections";
  return leavesOf(formOf<Form>(asked.content.form, event.kind), event.content.value).map(({ field, form, value }) => {
    // An objection need not sound like one, so its field's name says what it is.
    const title = isObjecting ? String(field.at(-1)) : undefined;
    if (form.kind === "text")
      return { ...about, title, text: record.spell({ $quote: idOf(event), path: ["value", ...field] }) };
    const spelled = record.spell(form);
    return { ...about, kind: "finding", text: plain(readAnswer(spelled, value)), title: spelled.prompt };
  });
}

function isShownTo({ record, seat, isPrivate }: Eyes, asked: Event<"asked">): boolean {
  if (isPrivate || (seat.id !== "" && isAmong(asked, seat))) return true;
  const [members, named] = [record.members.filter(({ erased }) => !erased), asked.seats ?? asked.content?.among];
  if (!named) return true;
  if (members.length < 2 || named.length < members.length) return false;
  const put = new Set(named);
  return members.every(({ id }) => put.has(id));
}

/** A prompt's own wording. What it quotes is read where it stands, if it may be. */
function wordingOf(record: RecordIndex, words: Words, seen: Set<string>): string[] {
  if (typeof words === "string") return [words];
  if (isPhrase(words)) return words.quoted ? [] : words.$join.flatMap((one) => wordingOf(record, one, seen));
  const content = record.get(words.$quote)?.content;
  if (seen.has(words.$quote) || !content || !("part" in content)) return [];
  seen.add(words.$quote);
  return wordingOf(record, content.part, seen);
}

/** Whether an agent did some work towards a secret answer, or one that was removed. */
export function isForWithheld(record: RecordIndex, { step, key, seat }: Event<"derived">): boolean {
  const [ask = "", item] = key.split("#");
  const answer =
    record.get(idOf({ type: "answered", step, key: ask, item })) ?? record.find("answered", step, ask, seat);
  return (
    answer?.type === "answered" && (isSecret(record, answer) || record.standing.rulingOn(answer)?.state === "removed")
  );
}

function thought(record: RecordIndex, event: Event<"derived">, seen: Set<string>): Material[] {
  const { content, step, key } = event;
  const seat = record.seats.get(event.seat ?? "");
  if (!content || !seat || isForWithheld(record, event)) return [];
  const about = { place: pathOf(step, key.split("#")[0] as string), event: idOf(event) };
  if ("note" in content) {
    const by = { ...attribution(record.seats, seat, "model"), caveat: CAVEATS.thought };
    return record.spell(content.note).map((text) => ({ ...about, ...by, kind: "said", text }));
  }
  const wording = "call" in content ? content.call.prompt.flatMap((one) => wordingOf(record, one.content, seen)) : [];
  return wording.map((text) => ({ ...about, kind: "told", voice: "record", caveat: CAVEATS.prompt, text }));
}

/** The paper that a brief was drafted from is a setting of its step. */
function papers(record: RecordIndex, opening: Event): Material[] {
  return setupOf(record).agenda.flatMap(({ procedure, settings }): Material[] => {
    const { paper, source } = settings as Partial<Drafting>;
    if (procedure !== "draft" || typeof paper !== "string") return [];
    return [
      { kind: "document", voice: "document", text: paper, place: source?.file ?? "the paper", event: idOf(opening) },
    ];
  });
}

export function heardBy(eyes: Eyes): Material[] {
  const { record, isPrivate } = eyes;
  const parts = new Set<string>();
  return record.events.flatMap((event): Material[] => {
    if (!event.content) return [];
    if (event.type === "opened") return papers(record, event);
    if (event.type === "told" && eyes.sees(event)) {
      return event.step === ""
        ? briefed(record, event)
        : shown(record, event, event.content.parts, pathOf(event.step, event.key));
    }
    if (event.type === "asked") {
      const show = isShownTo(eyes, event) ? event.content.show : [];
      const answers = answersSeen(eyes, event).flatMap((answer) => said(eyes, event, answer));
      return [...shown(record, event, show, pathOf(event.step, event.key)), ...answers];
    }
    if (event.type === "joined" && event.content.persona && (isPrivate || event.seat === eyes.seat.id)) {
      const by = attribution(record.seats, event.content, "model");
      const text = record.spell(event.content.persona);
      return [{ ...by, kind: "said", place: "persona", event: idOf(event), text }];
    }
    return event.type === "derived" && isPrivate ? thought(record, event, parts) : [];
  });
}
