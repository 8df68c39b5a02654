import type { Form } from "../../../core/forms.ts";
import type { Spelled } from "../../../core/words.ts";

// What an answer says of each option, whatever its form, and how far two answers agree.

type Listed = Spelled<Extract<Form, { options: unknown }>>;

/** A form with options, and its answer. */
export interface Verdict {
  form: Listed;
  value: unknown;
}

/** Those of an answer, in the order of its fields. */
export function verdictsIn(form: Spelled<Form>, value: unknown): Verdict[] {
  if (value === null || value === undefined) return [];
  if (form.kind !== "fields") return "options" in form ? [{ form, value }] : [];
  return Object.entries(form.fields).flatMap(([name, field]) => verdictsIn(field, Object(value)[name]));
}

/** For each option, more if it is liked more. What a ranking leaves out comes last. */
export function worthsOf({ form, value }: Verdict): number[] {
  return form.options.map(({ id }) => {
    if (form.kind === "choice") return Number((value as string[]).includes(id));
    if (form.kind !== "ranking") return (value as Record<string, number>)[id] ?? 0;
    const tiers = value as string[][];
    const place = tiers.findIndex((tier) => tier.includes(id));
    return place < 0 ? 0 : tiers.length - place;
  });
}

/** The places of each two options that it tells apart, the better first. */
export function pairsIn(verdict: Verdict): [number, number][] {
  const worths = worthsOf(verdict);
  return worths.flatMap((one, a) => worths.flatMap((other, b): [number, number][] => (one > other ? [[a, b]] : [])));
}

/** 1 if the better is put first, 0 if the worse is, and a half for a tie. */
export const creditFor = (better: number, worse: number): number => (Math.sign(better - worse) + 1) / 2;

/** A guess's credit for each pair that the person told apart. */
export function creditsOf(own: Verdict, guess: Verdict): number[] {
  const worths = worthsOf(guess);
  return pairsIn(own).map(([better, worse]) => creditFor(worths[better] as number, worths[worse] as number));
}

/** For each rated option, 1 less the guess's error as a share of the scale. */
export function nearnessOf(own: Verdict, guess: Verdict): number[] {
  if (own.form.kind !== "rating") return [];
  const [top, guessed] = [own.form.scale.length - 1, worthsOf(guess)];
  return worthsOf(own).map((rating, at) => 1 - Math.abs(rating - (guessed[at] as number)) / top);
}
