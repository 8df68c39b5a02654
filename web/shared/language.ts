import { useSyncExternalStore } from "react";
import { keep, read } from "./kept.ts";

/** From the English. A string that counts is keyed by its English plural, and has a form for each plural category. */
export type Catalogue = Record<string, string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string })>;
type Loader = () => Promise<{ default: Catalogue }>;
type Values = Record<string, string | number>;

export const LANGUAGES: Record<string, { name: string; direction: "ltr" | "rtl"; catalogues: Loader[] }> = {
  en: { name: "English", direction: "ltr", catalogues: [] },
  es: { name: "Español", direction: "ltr", catalogues: [() => import("./languages/es.ts")] },
  ar: { name: "العربية", direction: "rtl", catalogues: [() => import("./languages/ar.ts")] },
};

const CHOICE = "folkmoot/language";
const listeners = new Set<() => void>();
let now = { tag: "en", locale: "en", entries: new Map<string, Catalogue[string]>() };
let wanted = "en";

const baseOf = (tag: string): string => tag.toLowerCase().split("-")[0] ?? "";

/** For a page with strings of its own. Call it before `startLanguage`. */
export function addCatalogues(loaders: Record<string, Loader>): void {
  for (const [tag, loader] of Object.entries(loaders)) LANGUAGES[tag]?.catalogues.push(loader);
}

async function speak(tag: string): Promise<void> {
  const language = LANGUAGES[tag];
  if (!language) return;
  wanted = tag;
  const loaded = await Promise.all(language.catalogues.map((load) => load())).catch(() => null);
  if (!loaded || wanted !== tag) return;
  const entries = new Map(loaded.flatMap((module) => Object.entries(module.default)));
  // Dates and numbers follow the browser's region, where it has one for this language.
  const locale = navigator.languages.find((one) => baseOf(one) === tag && /^[\w-]+$/.test(one)) ?? tag;
  now = { tag, locale, entries };
  document.documentElement.lang = tag;
  document.documentElement.dir = language.direction;
  for (const listener of listeners) listener();
}

/** Speaks what was chosen on this device, or else the browser's language, or else the room's. */
export function startLanguage(rooms = "en"): Promise<void> {
  const tags = [read<string>(CHOICE) ?? "", ...navigator.languages, rooms].map(baseOf);
  return speak(tags.find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en");
}

export function chooseLanguage(tag: string): Promise<void> {
  keep(CHOICE, tag);
  return speak(tag);
}

/** The language's tag. Call it in a page's top component, so that all of it is drawn again on a change. */
export function useLanguage(): string {
  return useSyncExternalStore(subscribe, () => now.tag);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function filled(english: string, fallback: string, values: Values): string {
  const entry = now.entries.get(english) ?? fallback;
  const pattern =
    typeof entry === "string" ? entry : (entry[new Intl.PluralRules(now.tag).select(Number(values.n))] ?? entry.other);
  return pattern.replace(/\{(\w+)\}/g, (whole, name: string) => {
    const value = values[name] ?? whole;
    if (typeof value === "number") return numeral(value);
    // Isolated, so that a name in another script does not reorder the sentence around it.
    return now.tag === "en" && !/[\u0590-\u08ff]/.test(value) ? value : `\u2068${value}\u2069`;
  });
}

/** An interface string, with `{name}` filled from the values. Give it a literal, so that the catalogues can be checked. */
export function t(english: string, values: Values = {}): string {
  return filled(english, english, values);
}

/** A string that counts `{n}` of something. */
export function plural(n: number, one: string, other: string, values: Values = {}): string {
  return filled(other, n === 1 ? one : other, { ...values, n });
}

const NUMBERS = ["n", "m", "k", "j"];

/** A text with its whole numbers as `{n}`, `{m}`, `{k}` and `{j}`. */
export function patternOf(text: string): { pattern: string; values: Values } {
  const values: Values = {};
  const pattern = text.replace(/\d+/g, (digits) => {
    const name = NUMBERS[Object.keys(values).length] ?? "";
    values[name] = Number(digits);
    return `{${name}}`;
  });
  return { pattern, values };
}

/**
 * Wording that came from the server: a procedure's, or an error. It is matched whole, or by its pattern, and is left
 * alone if nothing matches. Never give it what someone posted.
 */
export function worded(text: string): string {
  if (now.entries.has(text)) return t(text);
  const { pattern, values } = patternOf(text);
  return now.entries.has(pattern) ? t(pattern, values) : text;
}

export function numeral(value: number): string {
  return value.toLocaleString(now.locale, { maximumFractionDigits: 2 });
}

export function amount(value: number, format: Intl.NumberFormatOptions): string {
  return value.toLocaleString(now.locale, format);
}

export function percent(share: number): string {
  return share.toLocaleString(now.locale, { style: "percent" });
}

export function dateOf(time: string): string {
  return new Date(time).toLocaleString(now.locale, { dateStyle: "medium", timeStyle: "short" });
}

export function listOf(items: readonly string[]): string {
  return new Intl.ListFormat(now.locale).format(items);
}
