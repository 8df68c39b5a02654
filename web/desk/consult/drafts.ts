import { useState } from "react";
import { keep, keyIn, keysUnder, read } from "../../shared/kept.ts";

const keyOf = (consultation: string, name: string): string => keyIn(consultation, `draft/${name}`);

export interface Draft<Value> {
  value: Value;
  isUnsaved: boolean;
  set(value: Value): void;
  /** Forgets it, unless it has been changed since this was drawn. */
  drop(): void;
}

/** What is being typed over a saved value. This device keeps it until it is saved. */
export function useDraft<Value>(consultation: string, name: string, saved: Value): Draft<Value> {
  const key = keyOf(consultation, name);
  const [, redraw] = useState({});
  const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
  const value = read<Value>(key) ?? saved;
  const store = (next: Value | undefined): void => {
    keep(key, next);
    redraw({});
  };
  return {
    value,
    isUnsaved: !isSame(value, saved),
    set: (next) => store(isSame(next, saved) ? undefined : next),
    drop: () => void (isSame(read(key), value) && store(undefined)),
  };
}

/** What follows a prefix in the names of the drafts that this device holds. */
export function draftsUnder(consultation: string, prefix: string): string[] {
  const start = keyOf(consultation, prefix);
  return keysUnder(start).map((key) => key.slice(start.length));
}

/** A theme on each line: its name, and after a colon or a tab its description. */
export function themesIn(text: string): { name: string; description: string }[] {
  return text.split("\n").flatMap((line) => {
    const [, name = "", description = ""] = /^\s*(?:[-*•]\s+)?(.*?)(?:(?:\t|:\s|:$|：)(.*))?$/s.exec(line) ?? [];
    return name.trim() ? { name: name.trim(), description: description.trim() } : [];
  });
}
