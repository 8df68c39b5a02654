import type { Sounding } from "./soundings.ts";

/** Something on which a seat can stand. It keeps its id when it is asked again. */
export interface Matter {
  id: string;
  label: string;
  /** What the two ends of its scale are called. Without them, a stance on it picks one of several options. */
  ends?: [low: string, high: string];
  /** It is a move in a game, which is no opinion. */
  isPlay?: true;
  /** It is how someone fared in a scenario, which is no opinion either. */
  isFate?: true;
}

/** From -1 to 1 on a scale, or the label of the option that was picked. */
export type Value = number | string;

export interface Mark {
  matter: Matter;
  value: Value;
  /** Tells apart the texts of a matter that is amended as it goes. */
  wording?: string;
}

export const AGAINST_FOR: [string, string] = ["Against", "For"];

/** Choices whose options lie on a scale, by their ids. */
export const LEANINGS: ReadonlyMap<string, number> = new Map([
  ...["yes", "for", "agree", "accept", "support", "approve"].map((id) => [id, 1] as const),
  ["comment", 0.5],
  ...["abstain", "aside", "pass", "unsure", "undecided"].map((id) => [id, 0] as const),
  ...["no", "against", "disagree", "reject", "oppose", "object"].map((id) => [id, -1] as const),
]);

/** On a scale of five, the same as accepting and objecting. */
const DECIDED = 0.25;

/** -1, 0 or 1 on a scale. A pick is a side of its own. */
export const sideOf = (value: Value): Value =>
  typeof value === "string" ? value : Number(value >= DECIDED) - Number(value <= -DECIDED);

/** From 0 to 1. */
export const distance = (one: Value, other: Value): number =>
  typeof one === "number" && typeof other === "number" ? Math.abs(one - other) / 2 : Number(one !== other);

/**
 * How the answers to a closed question are read as marks. A yes or a no is about whatever `subject` names. Any other
 * choice is known by its options, and a place in a ranking means something only among the same rivals.
 */
export function readerOf({ form }: Sounding, subject: string): (value: unknown) => Mark[] {
  const { kind, prompt, options } = form;
  const labels = options.map(({ label }) => label).sort();
  const each = (ends: [string, string], ...context: unknown[]): Matter[] =>
    options.map(({ label }) => ({ id: JSON.stringify([kind, ...context, label]), label, ends }));
  const marked = (matters: Matter[], valueFor: (id: string) => number | undefined): Mark[] =>
    options.flatMap(({ id }, at) => {
      const value = valueFor(id);
      return value === undefined ? [] : [{ matter: matters[at] as Matter, value }];
    });

  if (form.kind === "rating") {
    const matters = each([form.scale[0] as string, form.scale.at(-1) as string], prompt, form.scale);
    return (value) => {
      const given = new Map(Object.entries(value as Record<string, number>));
      return marked(matters, (id) =>
        given.has(id) ? (2 * (given.get(id) as number)) / (form.scale.length - 1) - 1 : undefined,
      );
    };
  }
  if (form.kind === "ranking") {
    const matters = each(["Ranked last", "Ranked first"], prompt, labels);
    return (value) => {
      const places = placesIn(value as string[][], options.length);
      return options.length < 2 || places.given.size === 0
        ? []
        : marked(matters, (id) => 1 - (2 * (places.given.get(id) ?? places.rest)) / (options.length - 1));
    };
  }
  if (form.kind === "allocation") {
    const matters = each(form.signed ? AGAINST_FOR : ["Given nothing", "Given most"], prompt);
    return (value) => {
      const given = new Map(Object.entries(value as Record<string, number>));
      const most = Math.max(0, ...Array.from(given.values(), Math.abs));
      const shareOf = (id: string): number => (given.get(id) ?? 0) / most;
      return most === 0 ? [] : marked(matters, (id) => (form.signed ? shareOf(id) : 2 * shareOf(id) - 1));
    };
  }
  if (form.most > 1) {
    const matters = each(["Not chosen", "Chosen"], prompt);
    return (value) => marked(matters, (id) => ((value as string[]).includes(id) ? 1 : -1));
  }
  const isScale = options.every(({ id }) => LEANINGS.has(id.toLowerCase()));
  const matter: Matter = isScale
    ? { id: JSON.stringify([kind, prompt, subject]), label: subject, ends: AGAINST_FOR }
    : { id: JSON.stringify([kind, prompt, labels]), label: prompt };
  return (value) =>
    options
      .filter(({ id }) => id === (value as string[])[0])
      .map(({ id, label }) => ({ matter, value: isScale ? (LEANINGS.get(id.toLowerCase()) as number) : label }));
}

/** Places from 0. Options in one tier share the mean of their places, and so do the `rest`, which were left out. */
export function placesIn(
  tiers: readonly (readonly string[])[],
  count: number,
): { given: Map<string, number>; rest: number } {
  const given = new Map<string, number>();
  for (const tier of tiers) {
    const place = given.size + (tier.length - 1) / 2;
    for (const id of tier) given.set(id, place);
  }
  return { given, rest: (given.size + count - 1) / 2 };
}
