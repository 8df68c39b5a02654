import type { Part } from "../../core/events.ts";
import { choice, fields, list, text } from "../../core/forms.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { mean, rounded } from "../../maths/statistics.ts";
import { chanceOf, FAINT, oddsOf, spanAround } from "../../opinion/themes/codes.ts";
import type { Use } from "../../opinion/themes/pool.ts";
import { answerKey, type Code, type Stance, type Theme } from "../../opinion/themes/shape.ts";
import { type Batch, batchesOf } from "./batches.ts";
import { type Desk, labelOf } from "./desk.ts";
import * as say from "./prompts.ts";
import { matched } from "./sifting.ts";

// A capable model codes every answer. It cites sentences by number, so no quotation can be made up.

export interface Read {
  codes: Code[];
  /** The remarks that the model pointed out, with their concern if it named one. */
  noted: Map<number, string | null>;
  /** Whether the model's word was taken on any answer. */
  isRead: boolean;
}

interface Mark {
  use: Use;
  theme: string;
  stance: Stance;
}

/** Embeddings are seldom wrong from this chance up. */
const SURE = 0.85;
/** With so many marks, and so many sure cases, it can be told whether the marks are better than chance. */
const TELLING = 6;

const itemsFor = (sentences: number): number => Math.ceil(1.5 * sentences) + 4;

/** There are no marks if the model failed, or most of the sentences that it cites are not there. */
async function readBatch(
  desk: Desk,
  { question, answers }: Batch,
  themes: readonly Theme[],
  number: number,
): Promise<{ marks: Mark[] | null; points: [number, string | null][] }> {
  const { table, sentences, voices } = desk;
  const numbered = new Map<string, Use>(
    answers.flatMap((uses, answer) => uses.map((use, at) => [`${answer + 1}.${at + 1}`, use] as const)),
  );
  const rows = Array.from(numbered, ([label, use]) => [label, desk.quote(sentences.passageOf(use))]);
  const show: Part[] = [desk.asked(question), { kind: "table", title: say.NUMBERED, columns: say.COLUMNS, rows }];
  const point = fields({
    sentence: text(say.POINT, { maxLength: 12 }),
    kind: choice(say.KINDS, { prompt: say.CONCERN }),
  });
  const points = list(point, { prompt: say.POINTS, least: 0, most: Math.min(numbered.size, 12) });
  const options = themes.map((theme) => ({ id: theme.id, label: labelOf(theme) }));
  const mark = fields({
    sentence: text(say.SENTENCE, { maxLength: 12 }),
    theme: choice(options.length > 0 ? options : ["none"], { prompt: say.THEME }),
    stance: choice(say.STANCES, { prompt: say.STANCE }),
  });
  const most = Math.min(itemsFor(numbered.size), answers.length * themes.length);
  const form = fields({ codes: list(mark, { prompt: say.CODE, least: 0, most }), points });
  const answer = await table.ask(`code-${number}`, table.chair("observer"), form, { show, probe: true });
  if (!answer) return { marks: null, points: [] };
  const cited = (sentence: string): Use | undefined => numbered.get(/\d+\.\d+/.exec(sentence)?.[0] ?? "");
  const marks = answer.value.codes.flatMap(({ sentence, theme: [theme = ""], stance: [stance] }) => {
    const use = cited(sentence);
    return use ? [{ use, theme, stance: stance as Stance }] : [];
  });
  return {
    marks: marks.length < answer.value.codes.length / 2 ? null : marks,
    points: answer.value.points.flatMap(({ sentence, kind: [kind = "other"] }): [number, string | null][] => {
      const use = cited(sentence);
      return use ? [[voices.wordingOf(use), kind === "other" ? null : kind]] : [];
    }),
  };
}

/**
 * The model's codes. Embeddings give a second opinion, which sets how sure each is and so the order of review. They
 * take over wherever the model fails.
 */
export async function read(desk: Desk, themes: readonly Theme[], partLength: number): Promise<Read> {
  const { sentences, voices } = desk;
  const second = await desk.derive("second-opinion", async (pool) => (await matched(pool, themes)).codes);
  const batches = batchesOf(desk, partLength);
  const themesOf = ({ question }: Batch): Theme[] => themes.filter(({ questions }) => questions.includes(question.id));
  const replies = await Promise.all(batches.map((batch, at) => readBatch(desk, batch, themesOf(batch), at + 1)));

  const keyOf = (answer: number | undefined, theme: string): string => `${answer} ${theme}`;
  const seconds = new Map(second.map((code) => [keyOf(sentences.placeOf(code), code.theme), code]));
  const chanceFor = (answer: number, theme: string): number => seconds.get(keyOf(answer, theme))?.chance ?? 0;
  /** The embeddings' chance, if they rest it on this very sentence. */
  const backingOf = (use: Use, theme: string): number => {
    const code = seconds.get(keyOf(use.answer, theme));
    return code && sentences.within(code).includes(use) ? code.chance : 0;
  };
  const chancesIn = (batch: Batch): number[] =>
    batch.answers.flat().flatMap((use) => themesOf(batch).map(({ id }) => backingOf(use, id)));
  const marked = replies.flatMap(({ marks }) => marks ?? []).map(({ use, theme }) => backingOf(use, theme));
  const everywhere = batches.flatMap(chancesIn);
  const [usual, sure] = [mean(everywhere), everywhere.filter((one) => one >= SURE).length];
  const isChance = marked.length >= TELLING && sure >= TELLING && usual < 0.5 && mean(marked) < usual + 0.1;
  const taken = replies.map(({ marks }, at) => {
    const isBlank = marks?.length === 0 && chancesIn(batches[at] as Batch).filter((one) => one >= SURE).length >= 3;
    return isChance || isBlank ? null : marks;
  });
  const lost = batches.filter((_, at) => !taken[at]);
  if (lost.length > 0) {
    const how =
      lost.length === batches.length ? "any of the answers" : `${lost.length} of ${batches.length} batches of answers`;
    desk.caveats.push(`The chat model gave no usable coding for ${how}, so embeddings coded them.`);
  }

  const unread = new Set(
    lost.flatMap(({ answers, copies }) => answers.flat().flatMap((use) => copies.get(use) ?? use)),
  );
  const marks = batches.flatMap(({ copies }, at) =>
    (taken[at] ?? []).flatMap((mark) => (copies.get(mark.use) ?? [mark.use]).map((use) => ({ ...mark, use }))),
  );
  const codes = Array.from(groupBy(marks, ({ use, theme }) => keyOf(use.answer, theme)).values(), (same): Code => {
    // A copy's own words make the better quotation.
    const { use, theme, stance } = ranked(same, (one) => Number(!voices.isVerbatim(one.use)))[0] as Mark;
    const sides = new Set(same.map((one) => one.stance));
    return {
      ...sentences.passageOf({ ...use, span: spanAround(sentences, use) }),
      theme,
      chance: rounded(chanceOf(2 + 0.6 * oddsOf(Math.max(chanceFor(use.answer, theme), 0.12)))),
      stance: sides.has("supports") && sides.has("opposes") ? "mixed" : stance,
      judged: true,
    };
  });
  const given = new Set(codes.map((code) => `${code.theme} ${answerKey(code)}`));
  const others = second.flatMap((code): Code[] => {
    if (given.has(`${code.theme} ${answerKey(code)}`)) return [];
    if (sentences.within(code).some((use) => unread.has(use))) return [code];
    const chance = rounded(0.45 * code.chance ** 2);
    return chance >= FAINT ? [{ ...code, chance, judged: true }] : [];
  });
  // A warning is worth a look even from a reply whose codes are not trusted.
  const noted: Read["noted"] = new Map();
  for (const [at, { points }] of replies.entries())
    for (const [remark, concern] of points) if (concern || taken[at]) noted.set(remark, noted.get(remark) ?? concern);
  return { codes: [...codes, ...others], noted, isRead: lost.length < batches.length };
}
