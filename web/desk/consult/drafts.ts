import { useEffect, useState } from "react";
import { keep, keyIn, keysUnder, read } from "../../shared/kept.ts";

const keyOf = (consultation: string, name: string): string => keyIn(consultation, `unsaved/${name}`);

/** What is typed, and what was saved when the typing began. */
interface Typed<Value> {
  value: Value;
  over: Value;
}

export interface Draft<Value> {
  value: Value;
  isUnsaved: boolean;
  /** Whether someone has saved something else since the typing began. */
  isOvertaken: boolean;
  set(value: Value): void;
  /** Call once it is saved as it was when this was drawn. Whatever has been typed since stays. */
  drop(): void;
}

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** What is being typed over a saved value. This device keeps it until it is saved, and all its tabs share it. */
export function useDraft<Value>(consultation: string, name: string, saved: Value): Draft<Value> {
  const key = keyOf(consultation, name);
  const [, redraw] = useState({});
  useEffect(() => {
    const follow = (event: StorageEvent): void => void (event.key === key && redraw({}));
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [key]);
  const { value, over } = read<Typed<Value>>(key) ?? { value: saved, over: saved };
  const store = (next: Typed<Value> | undefined): void => {
    keep(key, next);
    redraw({});
  };
  const isUnsaved = !isSame(value, saved);
  return {
    value,
    isUnsaved,
    isOvertaken: isUnsaved && !isSame(over, saved),
    set: (next) => store(isSame(next, saved) ? undefined : { value: next, over: isUnsaved ? over : saved }),
    drop() {
      const now = read<Typed<Value>>(key);
      store(now && !isSame(now.value, value) ? { value: now.value, over: value } : undefined);
    },
  };
}

/** What follows a prefix in the names of the drafts that this device holds. */
export function draftsUnder(consultation: string, prefix: string): string[] {
  const start = keyOf(consultation, prefix);
  return keysUnder(start).map((key) => key.slice(start.length));
}

/** Whether this device holds queued changes, a draft or the form of a new one, for any consultation. */
export const holdsUnsaved = (): boolean =>
  keysUnder("folkmoot/").some((key) => /\/facilitator\/(?:changes$|consultation$|unsaved\/)/.test(key));

/** A theme on each line: its name, and after a colon or a tab its description. */
export function themesIn(text: string): { name: string; description: string }[] {
  return text.split("\n").flatMap((line) => {
    const [, name = "", description = ""] = /^\s*(?:[-*•]\s+)?(.*?)(?:(?:\t|:\s|:$|：)(.*))?$/s.exec(line) ?? [];
    return name.trim() ? { name: name.trim(), description: description.trim() } : [];
  });
}
