import type { Form } from "../core/forms.ts";
import type { Instruments } from "../core/procedure.ts";
import type { Said, Told } from "../core/reader.ts";
import type { View } from "../core/view.ts";
import type { Spelled } from "../core/words.ts";
import { ramp, rounded, sum } from "../maths/statistics.ts";
import { dot, type Vector } from "../maths/vectors.ts";
import { signOf } from "../opinion/cues.ts";
import { sentenceTexts } from "../opinion/sentences.ts";

/** A text, and the person's own rating of it, from 0 to 4. */
export interface Lesson {
  text: string;
  rating: number;
}

/**
 * All that a proxy goes by: the opinion that its person brought or that it was told, and what they answered when asked.
 * Entries in collections are left out, since one may be a confidence, or the other side's case.
 */
export function personOf({ seat, briefing, heard }: View): { opinion: Told[]; answers: Said[] } {
  const since = seat.speaksFor === undefined ? [] : heard();
  const told = since.filter((item): item is Told => item.type === "told" && item.topic === `opinion-${seat.speaksFor}`);
  return {
    opinion: [
      ...briefing.filter(({ topic }) => topic === "opinion"),
      ...told.map((item) => ({ ...item, topic: "opinion" })),
    ],
    answers: since.filter(
      (item): item is Said =>
        item.type === "said" && item.speaker.id === seat.speaksFor && item.source === "person" && !item.entry,
    ),
  };
}

function ratingsIn(form: Spelled<Form>, value: unknown): Lesson[] {
  const given = value as Record<string, unknown> | null;
  if (given === null) return [];
  if (form.kind === "fields")
    return Object.entries(form.fields).flatMap(([name, field]) => ratingsIn(field, given[name]));
  if (form.kind !== "rating") return [];
  return form.options.map(({ id, label }) => ({
    text: label,
    rating: (4 * (given[id] as number)) / (form.scale.length - 1),
  }));
}

/** A later rating of a text replaces an earlier one. */
export const lessonsIn = (answers: readonly Said[]): Lesson[] => [
  ...new Map(answers.flatMap(({ form, value }) => ratingsIn(form, value)).map((one) => [one.text, one])).values(),
];

/** The cosines between which two sentences go from sharing a topic to saying the same. */
const [TOPIC, SAME] = [0.55, 0.95];
/** How much a lesson counts for an unlike text, for the same text reworded, and how much the first guess counts. */
const [UNLIKE, ALIKE, PRIOR] = [0.15, 3, 0.5];

/**
 * Moves each guess by a weighted mean of the errors on the lessons (Nadaraya and Watson, 1964), so a correction counts
 * most for what is like the text corrected. `guesses` are for the texts and then for the lessons.
 */
export async function corrected(
  texts: readonly string[],
  lessons: readonly Lesson[],
  guesses: readonly number[],
  embed: Instruments["embed"],
): Promise<number[]> {
  const sentences = [...new Set([...texts, ...lessons.map(({ text }) => text)].flatMap(sentenceTexts))];
  const vectors = await embed(sentences);
  const vectorOf = (sentence: string): Vector => vectors[sentences.indexOf(sentence)] as Vector;
  // Embeddings all but miss a "not", and what someone thinks of a claim says the opposite about its denial.
  const alike = (a: string, b: string): number =>
    signOf(a) * signOf(b) < 0 ? 0 : ramp(dot(vectorOf(a), vectorOf(b)), TOPIC, SAME);
  const likeness = (a: readonly string[], b: readonly string[]): number =>
    sum(a.map((one) => Math.max(0, ...b.map((other) => alike(one, other))))) / Math.max(a.length, b.length, 1);
  const errors = lessons.map(({ rating }, at) => rating - (guesses[texts.length + at] as number));
  return texts.map((text, index) => {
    const known = lessons.find((lesson) => lesson.text === text);
    if (known) return known.rating;
    const weights = lessons.map(
      (lesson) => UNLIKE + ALIKE * likeness(sentenceTexts(text), sentenceTexts(lesson.text)) ** 2,
    );
    const shift = sum(weights.map((weight, at) => weight * (errors[at] as number))) / (PRIOR + sum(weights));
    return rounded(Math.min(4, Math.max(0, (guesses[index] as number) + shift)));
  });
}
