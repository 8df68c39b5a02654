import type { Part } from "../../core/events.ts";
import { fields, list, text } from "../../core/forms.ts";
import { joined } from "../../core/words.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { mostFor } from "../../opinion/themes/finding.ts";
import { match, type Wanted } from "../../opinion/themes/matching.ts";
import type { Theme } from "../../opinion/themes/shape.ts";
import { batchesOf } from "./batches.ts";
import { type Desk, labelOf } from "./desk.ts";
import * as say from "./prompts.ts";
import { keyOf } from "./settings.ts";
import type { OpenQuestion } from "./shape.ts";
import { sifted } from "./sifting.ts";
import { vetted } from "./vetting.ts";

// A capable model reads every answer, notes the themes in each batch, and makes one list for each question.

/** A batch is so many times as long as one that is coded, since less is written about it. */
export const LONGER = 2;
export const MOST_NOTED = 12;
/** The characters that a theme takes in a list. */
const LISTED = 120;

type Noted = Wanted & { times: number };

const item = fields({
  name: text(say.NAME, { maxLength: 80 }),
  description: text(say.DESCRIPTION, { maxLength: 240 }),
});

export const heatFor = (partLength: number): number => Math.max(60, Math.floor((LONGER * partLength) / LISTED));

const tallied = (noted: readonly Noted[]): Noted[] =>
  ranked(
    Array.from(groupBy(noted, ({ name }) => keyOf(name)).values(), (same) => ({
      ...(same[0] as Noted),
      times: sum(same.map(({ times }) => times)),
    })),
    ({ times }) => times,
  );

/** A long list goes through in heats. Where the model fails, the most noted stay. */
async function consolidated(
  desk: Desk,
  lists: Map<OpenQuestion, Noted[]>,
  partLength: number,
): Promise<Map<OpenQuestion, Noted[]>> {
  const { table, voices } = desk;
  const [done, waiting] = [new Map<OpenQuestion, Noted[]>(), new Map(lists)];
  for (let count = 0; waiting.size > 0; ) {
    const heats = [...waiting].flatMap(([question, noted]) => {
      const most = mostFor(voices.count([...voices.said(question.id).values()].flat()));
      const number = Math.ceil(noted.length / heatFor(partLength));
      return range(number).map((at) => ({
        question,
        most,
        isFinal: number === 1,
        field: noted.filter((_, index) => index % number === at),
      }));
    });
    const answers = await Promise.all(
      heats.map(({ question, field, most }) => {
        const rows = field.map((one) => [labelOf(one), one.times]);
        const show: Part[] = [
          desk.asked(question),
          { kind: "table", title: say.CANDIDATES, columns: ["Theme", "Parts"], rows },
        ];
        const form = list(item, { prompt: say.CONSOLIDATE, least: 1, most });
        return table.ask(`list-${++count}`, table.chair("observer"), form, { show, probe: true });
      }),
    );
    waiting.clear();
    for (const [at, { question, field, most, isFinal }] of heats.entries()) {
      const each = Math.ceil(sum(field.map(({ times }) => times)) / most);
      const kept = answers[at]?.value.map((one) => ({ ...one, times: each })) ?? field.slice(0, most);
      (isFinal ? done : waiting).set(question, tallied([...(waiting.get(question) ?? []), ...kept]));
    }
  }
  return done;
}

/**
 * The given themes, and those that the model finds. Where it gives none that hold, embeddings find them. `secret` has
 * the ids of those that are to be coded by their names, but not published by them.
 */
export async function proposed(
  desk: Desk,
  given: readonly Theme[],
  partLength: number,
): Promise<{ themes: Theme[]; secret: string[] }> {
  const { table, sentences, returns } = desk;
  const batches = batchesOf(desk, LONGER * partLength);
  const theirs = ({ id }: OpenQuestion): Theme[] => given.filter(({ questions }) => questions.includes(id));
  const answers = await Promise.all(
    batches.map(({ question, answers }, at) => {
      const rows = answers.map((uses) => [
        joined(
          uses.map((use) => desk.quote(sentences.passageOf(use))),
          " ",
        ),
      ]);
      const show: Part[] = [desk.asked(question), { kind: "table", title: say.ANSWERS, columns: ["Answer"], rows }];
      if (theirs(question).length > 0)
        show.push({
          kind: "text",
          title: say.KNOWN,
          text: theirs(question)
            .map(({ name }) => name)
            .join("; "),
        });
      const form = list(item, { prompt: say.PROPOSE, least: 0, most: MOST_NOTED });
      return table.ask(`notes-${at + 1}`, table.chair("observer"), form, { show, probe: true });
    }),
  );
  const byQuestion = groupBy(batches.keys(), (at) => batches[at]?.question as OpenQuestion);
  const notes = new Map(
    Array.from(byQuestion, ([question, own]) => [
      question,
      tallied(own.flatMap((at) => answers[at]?.value ?? []).map((one) => ({ ...one, times: 1 }))),
    ]),
  );
  const long = [...notes].filter(
    ([question, noted]) => noted.length > 1 && (byQuestion.get(question)?.length ?? 0) > 1,
  );
  const lists = new Map([...notes, ...(await consolidated(desk, new Map(long), partLength))]);

  const offers = [...lists].flatMap(([question, noted]) => noted.map((one) => ({ question, ...one })));
  const holds = await desk.derive("fitting", async (pool) =>
    (offers.length > 0 ? await match(pool, offers) : []).map((odds) => odds.some((one) => one > -1)),
  );
  const lost = [...byQuestion].flatMap(([question, own]) => {
    const verdicts = holds.filter((_, at) => offers[at]?.question === question);
    const isRubbish = verdicts.filter(Boolean).length < verdicts.length / 2;
    const isSilent = verdicts.length === 0 && theirs(question).length === 0;
    return isRubbish || isSilent
      ? [{ question, isWhole: true }]
      : own.some((at) => !answers[at])
        ? [{ question, isWhole: false }]
        : [];
  });
  const vet = vetted(desk);
  const own = offers.flatMap(({ question, ...offer }) => {
    const isKnown = theirs(question).some(({ name }) => keyOf(name) === keyOf(offer.name));
    if (isKnown || lost.some((one) => one.question === question && one.isWhole)) return [];
    const safe = vet(offer);
    const { name, description } = safe ?? offer;
    return [{ theme: { name, description, questions: [question.id], origin: "found" as const }, isSecret: !safe }];
  });
  const numbered = (all: readonly Omit<Theme, "id">[]): Theme[] =>
    all.map((theme, at) => ({ ...theme, id: `t${at + 1}` }));
  const themes = numbered([...given, ...own.map(({ theme }) => theme)]);
  const secret = themes.flatMap(({ id }, at) => (own[at - given.length]?.isSecret ? id : []));
  if (lost.length === 0) return { themes, secret };

  const more = (await sifted(desk, themes, true)).themes.slice(themes.length);
  const taken = more.filter(({ questions }) => lost.some(({ question }) => questions.includes(question.id)));
  const where = returns.open.length > 1 ? ` under ${lost.map(({ question }) => `"${question.text}"`).join(", ")}` : "";
  if (taken.length > 0 || answers.includes(null))
    desk.caveats.push(
      `The chat model gave no usable themes for some or all of the answers${where}, so embeddings looked for them. Those themes are named by their key phrases.`,
    );
  return { themes: numbered([...themes, ...taken]), secret };
}
