import { z } from "zod";
import type { Misfit } from "../../core/procedure.ts";
import { wordsIn } from "../../opinion/cues.ts";
import type { Theme } from "../../opinion/themes/shape.ts";
import type { OpenQuestion } from "./shape.ts";

const theme = z.strictObject({
  name: z.string().trim().min(1).max(200),
  description: z.string().trim().max(2000).default(""),
  question: z.string().trim().optional().describe("Its heading, the first words of that, or q1, q2… By default, all."),
});

export const settings = z.strictObject({
  themes: z.array(theme).max(500).default([]).describe("Your own list of themes."),
  discover: z.boolean().optional().describe("Also look for other themes. By default, only when no list is given."),
  method: z
    .enum(["read", "sift"])
    .optional()
    .describe("read: the chat model reads every answer. sift: embeddings do. By default, sift with a small model."),
  judge: z
    .int()
    .min(0)
    .max(100_000)
    .default(300)
    .describe(
      "In sift, the most doubtful cases put to the chat model: 100 for a small one. With 0 no chat model is opened.",
    ),
  small: z
    .boolean()
    .default(false)
    .describe("The chat model is small: it names no theme, and its word counts for less."),
  partLength: z.int().min(600).max(20_000).default(5000).describe("In read, the characters that are coded at a time."),
  minCell: z.int().min(1).max(1000).default(5).describe("No count below this is shown for a group."),
});

export type Settings = z.infer<typeof settings>;

export const methodOf = ({ method, small, judge }: Settings): "read" | "sift" =>
  method ?? (small || judge === 0 ? "sift" : "read");

export const discovers = ({ discover, themes }: Settings): boolean => discover ?? themes.length === 0;

export const keyOf = (text: string): string => wordsIn(text).join(" ") || text;

/** Those with this very heading, or else this id, or else those whose headings begin so. */
function questionsNamed(named: string, open: readonly OpenQuestion[]): OpenQuestion[] {
  const key = keyOf(named);
  const tries = [
    open.filter(({ text }) => text === named),
    open.filter(({ text }) => keyOf(text) === key),
    open.filter(({ id }) => id === key),
    open.filter(({ text }) => `${keyOf(text)} `.startsWith(`${key} `)),
    open.filter(({ text }) => keyOf(text).startsWith(key)),
  ];
  return tries.find((found) => found.length > 0) ?? [];
}

/** Entries with the same name are one theme, under all of their questions. */
export function givenThemes({ themes }: Settings, open: readonly OpenQuestion[]): Theme[] {
  const given = new Map<string, Theme>();
  for (const { name, description, question } of themes) {
    const known = given.get(keyOf(name));
    const named = question ? questionsNamed(question, open) : open;
    given.set(keyOf(name), {
      id: known?.id ?? `t${given.size + 1}`,
      name: known?.name ?? name,
      description: [...new Set([known?.description, description])].filter(Boolean).join(" "),
      questions: open.filter((one) => named.includes(one) || known?.questions.includes(one.id)).map(({ id }) => id),
      origin: "given",
    });
  }
  return [...given.values()];
}

export function misfitsOf({ themes }: Settings, open: readonly OpenQuestion[]): Misfit[] {
  const listed = (some: readonly OpenQuestion[]): string => some.map(({ id, text }) => `${id} ("${text}")`).join(", ");
  return themes.flatMap(({ name, question }, at) => {
    const named = question ? questionsNamed(question, open) : undefined;
    if (!named || named.length === 1) return [];
    const fault =
      named.length > 1
        ? `which could be ${listed(named)}. Give more of its heading, or its id`
        : `which is no open question of the table. ${open.length > 0 ? `Those are ${listed(open)}` : "It has none"}`;
    return [
      { setting: "themes", path: [at, "question"], cause: `The theme "${name}" is for "${question}", ${fault}.` },
    ];
  });
}
