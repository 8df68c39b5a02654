import { plain } from "../../core/answers.ts";
import type { Fold } from "../../core/folding.ts";
import type { Note } from "../../core/mind.ts";
import type { Said, Told } from "../../core/reader.ts";
import { readHeard } from "../parts.ts";

/** Something that a seat heard or noted. Each points to the one before, so that parallel steps can share a past. */
export interface Memory {
  /** Its event's id. */
  id: string;
  /** The key of the ask or telling that it belongs to, or in words the earlier run. */
  key: string;
  kind: "heard" | "noted" | "told at the start";
  text: string;
  before?: Memory;
}

export interface Past {
  latest?: Memory;
  summary?: string;
  /** A reflection that no move has yet been made on. */
  reflection?: string;
  /** Since the seat last looked back: whether it has acted, and whether it has heard what came of that. */
  hasActed: boolean;
  hasOutcome: boolean;
  /** The key of the last thing that it heard from anyone else. */
  lastNews?: string;
}

const keyOf = (item: Told | Said): string => (item.type === "told" ? item.topic : item.key);

/** The notes that are kept as memories. Thinking is scratch work, and each summary is replaced by the next. */
export const isKept = ({ topic }: Note): boolean => topic === "reflection" || topic === "reasoning";

export const PAST: Fold<Past> = {
  start: { hasActed: false, hasOutcome: false },

  add(past, item, seat) {
    if (item.type === "told" && item.standing) return past;
    const key = keyOf(item);
    const text = plain(readHeard(item, seat)).trim();
    const next = { ...past, latest: { id: item.id, key, kind: "heard" as const, text, before: past.latest } };
    if (item.type === "said" && item.purpose === "talk") return next;
    if (item.type === "told" || item.speaker.id !== seat) return { ...next, lastNews: key, hasOutcome: past.hasActed };
    // Answers given together are heard in seat order, so some of the outcome comes before the seat's own.
    return { ...next, reflection: undefined, hasActed: true, hasOutcome: past.hasOutcome || past.lastNews === key };
  },

  note(past, note, key) {
    const { id, topic, texts } = note;
    const text = texts.join(" ");
    const next = isKept(note)
      ? { ...past, latest: { id, key, kind: "noted" as const, text, before: past.latest } }
      : past;
    if (topic !== "reflection" && topic !== "summary") return next;
    return { ...next, [topic]: text, hasActed: false, hasOutcome: false };
  },
};
