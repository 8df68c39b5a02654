import type { Form } from "../core/forms.ts";
import type { Tools } from "../core/participant.ts";
import type { Said, Told } from "../core/reader.ts";
import type { Ask, View } from "../core/view.ts";
import type { Spelled } from "../core/words.ts";
import { ranked } from "../maths/lists.ts";
import { mean, rounded, sum } from "../maths/statistics.ts";
import { dot, type Vector } from "../maths/vectors.ts";
import { ownSentences } from "../opinion/corpus.ts";
import { bareWords, isFunctionWord, leansOnContext, proposes, signOf, wordsIn } from "../opinion/cues.ts";
import { leanings, overall } from "../opinion/leaning.ts";
import { OPENING_SENTENCES, sideOf, sidesOn } from "../opinion/motion.ts";
import { sentenceTexts } from "../opinion/sentences.ts";
import { corrected, type Lesson, lessonsIn, personOf } from "./learning.ts";
import * as say from "./prompts.ts";
import { allocationBy, byId, choiceBy, rankingBy } from "./weighing.ts";

type Own = ReturnType<typeof ownSentences>;

/** Whose words are read, and with what. */
interface Reader {
  own: Own;
  question: string;
  tools: Tools;
  isProxy: boolean;
  /** For a delegate whose group voted: the ratings that those votes give some statements, by their words. */
  voted: ReadonlyMap<string, number>;
  /** For a proxy: the ratings that its person has given since. */
  lessons: readonly Lesson[];
}

/** From the tables of statements, agrees and disagrees that a delegate was told. */
function votesIn(heard: readonly (Told | Said)[]): Map<string, number> {
  const parts = heard.flatMap((item) => (item.type === "told" && item.topic.startsWith("votes-") ? item.parts : []));
  const rows = parts.flatMap((part) => (part.kind === "table" ? part.rows : [])) as [string, number, number][];
  return new Map(rows.map(([text, agree, disagree]) => [bareWords(text), (4 * (agree + 1)) / (agree + disagree + 2)]));
}

/** The cosine at which two sentences with the same sign are one claim, reworded. */
const REWORDED = 0.88;
/** A rating this near the middle told nothing of how people voted in Pol.is conversations. */
const NO_SIGN = 0.5;
/** Points of rating for using all of a text's words, and for each unit of log odds that it is moderate. From the same. */
const ECHO = 0.75;
const MODERATION = 0.2;

/** For each text, how far the person would agree with each of its sentences, from 0 to 4. */
function read({ own, question, tools }: Reader, texts: readonly string[]): Promise<number[][]> {
  const claims = [...new Set(texts.flatMap(sentenceTexts))];
  const sentences = own.map(({ text }) => text);
  return tools.derive("reading", async (instruments) => {
    const vectors = await instruments.embed(claims);
    const wordings = claims.map((claim, at) => {
      const isSame = (other: string, i: number): boolean =>
        signOf(other) === signOf(claim) && dot(vectors[i] as Vector, vectors[at] as Vector) >= REWORDED;
      return sentences.includes(claim) ? claim : (claims.find(isSame) ?? claim);
    });
    const found = await leanings(sentences, wordings, instruments);
    const opening = own.flatMap(({ text, direct }) => (direct ? [text] : [])).slice(0, OPENING_SENTENCES);
    const side = sideOf(await sidesOn(question, opening, instruments));
    const sides = side === 0 ? [] : await sidesOn(question, claims, instruments);
    const ratings = found.map(({ rating }, at) => {
      const accord = side * (sides[at] ?? 0);
      return rounded(accord < 0 ? Math.min(rating, 0.5) : accord > 0 ? Math.max(rating, 3) : rating);
    });
    return texts.map((text) => sentenceTexts(text).map((claim) => ratings[claims.indexOf(claim)] as number));
  });
}

/** The share of a text's words that the person used too. */
function echoOf(own: Own, text: string): number {
  const stemsIn = (words: string): Set<string> =>
    new Set(wordsIn(words).flatMap((word) => (isFunctionWord(word) ? [] : [word.slice(0, 5)])));
  const theirs = stemsIn(own.map((sentence) => sentence.text).join(" "));
  return mean([...stemsIn(text)].map((stem) => Number(theirs.has(stem))));
}

/** How much more moderate than the others each text strikes the model, in log odds. People agree more with those. */
async function moderationOf(texts: readonly string[], tools: Tools): Promise<number[]> {
  const { weigh } = await tools.model();
  if (!weigh || texts.length < 2) return texts.map(() => 0);
  const { chances } = await weigh("moderation", [{ role: "user", parts: [say.MODERATE_OR_EXTREME] }], {
    questions: texts.map((quoted) => [{ quoted }]),
    opening: say.THE_STATEMENT_IS,
    labels: ["moderate", "extreme"],
  });
  const odds = chances.map(([moderate = 0, extreme = 0]) => Math.log((moderate + 1e-3) / (extreme + 1e-3)));
  return odds.map((one) => one - mean(odds));
}

/** From 0 to 4. Weak signs fill in only where the person's words say little, and never soften an objection. */
async function guess(reader: Reader, texts: readonly string[]): Promise<number[]> {
  const { own, tools, isProxy } = reader;
  const stated = (await read(reader, texts)).map(overall);
  if (!isProxy) return stated.map((rating, index) => reader.voted.get(bareWords(texts[index] as string)) ?? rating);
  const moderation = await moderationOf(texts, tools);
  return stated.map((rating, index) => {
    const hint = ECHO * echoOf(own, texts[index] as string) + MODERATION * (moderation[index] as number);
    const room = rating < 2 ? Math.max(0, 1 - (2 - rating) / NO_SIGN) : (4 - rating) / 2;
    return Math.min(4, rating + room * Math.max(hint, -NO_SIGN / 2));
  });
}

/** The guess from the person's words, moved by how far such guesses were from the ratings that they then gave. */
async function rate(reader: Reader, texts: readonly string[]): Promise<number[]> {
  const { lessons, tools } = reader;
  if (lessons.length === 0) return guess(reader, texts);
  const guesses = await guess(reader, [...texts, ...lessons.map(({ text }) => text)]);
  return tools.derive("learning", ({ embed }) => corrected(texts, lessons, guesses, embed));
}

/** The person's own sentence that goes against what is shown or, failing that, their proposal that it most lacks. */
async function speak({ own, tools }: Reader, shown: string, longest: number): Promise<string | undefined> {
  const claims = sentenceTexts(shown);
  const sentences = own.map(({ text }) => text);
  const index = await tools.derive("reading", async (instruments) => {
    const found = await leanings(sentences, claims, instruments);
    const conflicts = ranked(found, ({ rating }) => -rating).flatMap(({ against }) => against ?? []);
    const vectors = await instruments.embed([...sentences, ...claims]);
    const novelty = (at: number): number =>
      1 - Math.max(0, ...vectors.slice(own.length).map((claim) => dot(claim, vectors[at] as Vector)));
    const wishes = ranked(
      own.entries(),
      ([at, { text, direct }]) => Number(direct) + Number(proposes(text)) - Number(leansOnContext(text)) + novelty(at),
    );
    return [...conflicts, ...wishes.map(([at]) => at)].find((at) => (sentences[at]?.length ?? 0) <= longest) ?? null;
  });
  return sentences[index ?? -1];
}

async function answer(form: Spelled<Form>, reader: Reader, shown: string): Promise<unknown> {
  if (form.kind === "text") return speak(reader, shown, form.maxLength);
  if (form.kind === "list") throw new Error("A small model's proxy cannot make up a list for its person.");
  if (form.kind === "fields") {
    const entries: [string, unknown][] = [];
    for (const [name, field] of Object.entries(form.fields)) entries.push([name, await answer(field, reader, shown)]);
    return Object.fromEntries(entries);
  }
  const texts = form.options.map(({ label }) => label);
  if (form.kind === "rating") {
    const ratings = await rate(reader, texts);
    return byId(
      form.options,
      ratings.map((rating) => rounded((rating * (form.scale.length - 1)) / 4)),
    );
  }
  // A choice rests on what the person said alone: all that they want from a text, less all that they object to. Once
  // they have rated something, it follows the ratings that they are now expected to give.
  const readings =
    reader.lessons.length > 0 ? (await rate(reader, texts)).map((one) => [one]) : await read(reader, texts);
  const least = reader.lessons.length > 0 ? 0 : NO_SIGN;
  const worths = readings.map((ratings) =>
    rounded(sum(ratings.map((rating) => (Math.abs(rating - 2) < least ? 0 : rating - 2))), 1),
  );
  switch (form.kind) {
    case "ranking":
      return rankingBy(form, worths);
    case "allocation":
      return allocationBy(
        form,
        readings.map((ratings) => overall(ratings) / 4),
      );
    case "choice":
      return choiceBy(form, worths, 0);
  }
}

/** A proxy never writes with a small model. A delegate does, but its stances follow from its group's words and its own. */
export function readsClosely({ form }: Ask, { seat }: View): boolean {
  return seat.role === "proxy" || (seat.role === "delegate" && form.kind === "rating");
}

/**
 * Answers for other people where only a small model is at hand. Such a model cannot put itself in someone's place, so
 * this compares their sentences with the options instead. It makes up no words: asked for text, it gives one of theirs.
 */
export function readClosely(ask: Ask, view: View, tools: Tools): Promise<unknown> {
  const { id, role, persona = "" } = view.seat;
  const person = personOf(view);
  const opinion = person.opinion.flatMap(({ parts }) => parts);
  const heard = role === "proxy" ? [] : view.heard();
  const speeches = heard.flatMap((item) =>
    item.type === "said" && item.speaker.id === id && item.form.kind === "text" ? [{ text: item.value as string }] : [],
  );
  const writings = [...opinion.filter((part) => part.kind === "text"), { text: persona }, ...speeches];
  const own = ownSentences(writings).filter(({ citable }) => citable);
  const shown = ask.show.flatMap((part) => (part.kind === "text" ? [part.text] : [])).join("\n");
  return answer(
    ask.form,
    {
      own,
      question: view.question,
      tools,
      isProxy: role === "proxy",
      voted: votesIn(heard),
      lessons: lessonsIn(person.answers),
    },
    shown,
  );
}
