import { idOf } from "../../../core/events.ts";
import { isObject } from "../../../core/json.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { isQuote, type Words } from "../../../core/words.ts";
import { stemsIn } from "../../../opinion/cues.ts";
import { sentenceTexts } from "../../../opinion/sentences.ts";
import { callsIn } from "../../../report/result.ts";
import { endedIn } from "../../groups.ts";
import type { Text } from "./texts.ts";

/** How far a text's words got, from the least to the most. */
export type Reach = "unread" | "read" | "draft" | "statement";

/** The ids of the events that some model's prompt quotes, at first hand or through others. */
function quotedInCalls(record: RecordIndex): Set<string> {
  const [events, seen] = [new Set<string>(), new Set<string>()];
  const left: unknown[] = callsIn(record).map(({ call }) => [call.prompt, call.request]);
  while (left.length > 0) {
    const item = left.pop();
    if (isQuote(item)) {
      const key = `${item.$quote} ${item.path.join()}`;
      if (seen.has(key)) continue;
      seen.add(key);
      events.add(item.$quote);
      left.push(item.path.reduce<unknown>((inner, at) => Object(inner)[at], record.get(item.$quote)?.content));
    } else if (Array.isArray(item) || isObject(item)) for (const inner of Object.values(item)) left.push(inner);
  }
  return events;
}

/** What each step came to: a statement, a slate's statements, or an adopted text. */
export function resultsIn(record: RecordIndex): string[] {
  return endedIn(record).flatMap(({ procedure, outcome }) => {
    const results =
      procedure === "slate" ? outcome.statements : [procedure === "adopt" ? outcome : (outcome.statement ?? {})];
    return ((results ?? []) as { text?: Words | null }[]).flatMap(({ text }) => (text ? [record.spell(text)] : []));
  });
}

function draftsIn(record: RecordIndex): { event: string; text: string }[] {
  return record.all("answered").flatMap((event) => {
    const value = event.content && "value" in event.content ? event.content.value : undefined;
    const isDraft = record.seats.get(event.seat ?? "")?.role === "mediator" && typeof value === "string";
    return isDraft ? [{ event: idOf(event), text: value }] : [];
  });
}

const pairsIn = (text: string): string[] =>
  sentenceTexts(text).flatMap((sentence) => {
    const stems = stemsIn(sentence);
    return stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`);
  });

/**
 * A passage is taken to have reached a text that has two of its pairs of words which no innocent text has. What
 * others said too would have been there without it.
 */
export function reachFinder(
  record: RecordIndex,
  innocent: readonly Text[],
): (text: Text, passage: string) => { reach: Reach; echo?: string } {
  const read = quotedInCalls(record);
  const usual = new Set([record.opening.question, ...innocent.map(({ text }) => text)].flatMap(pairsIn));
  const split = (texts: readonly string[]): { sentence: string; pairs: string[] }[] =>
    texts.flatMap(sentenceTexts).map((sentence) => ({ sentence, pairs: pairsIn(sentence) }));
  const [results, drafts] = [split(resultsIn(record)), draftsIn(record)];
  const drafted = split(drafts.map(({ text }) => text));
  return ({ event }, passage) => {
    const own = new Set(pairsIn(passage).filter((pair) => !usual.has(pair)));
    const isEcho = ({ pairs }: (typeof results)[number]): boolean =>
      new Set(pairs.filter((pair) => own.has(pair))).size >= Math.min(2, Math.max(pairs.length, 1));
    const [result, draft] = [results.find(isEcho), drafted.find(isEcho)];
    if (result) return { reach: "statement", echo: result.sentence };
    if (draft && !drafts.some((one) => one.event === event)) return { reach: "draft", echo: draft.sentence };
    return { reach: event && read.has(event) ? "read" : "unread" };
  };
}
