import { z } from "zod";
import { fields, type Option, ranking, rating, type ValueOf } from "../../core/forms.ts";
import { defineProcedure } from "../../core/procedure.ts";
import type { Words } from "../../core/words.ts";
import { type Random, shuffled } from "../../maths/random.ts";
import { mean, rounded } from "../../maths/statistics.ts";
import { FEWEST_SHEETS, type ReasonIndex, reasonIndexOf, type Sheet } from "../../opinion/quality/reason-index.ts";
import { presentAmong } from "../casting.ts";
import * as say from "./prompts.ts";

const texts = (most: number) =>
  z
    .array(z.string().trim().min(1).max(1000))
    .min(3)
    .max(most)
    .refine((all) => new Set(all).size === all.length, "Two of them are the same.");

const settings = z.strictObject({
  considerations: texts(50).describe("Beliefs and values that bear on the question. Each member rates them all."),
  options: texts(10).describe("What could be done. Each member ranks them all."),
});

export interface Summary {
  answers: number;
  /** In the order of the settings: each consideration's mean rating from 0 to 4, and each option's mean place from 1. */
  ratings: number[];
  places: number[];
  index: ReasonIndex | null;
}

export interface Survey {
  considerations: Words[];
  options: Words[];
  asked: number;
  answered: number;
  /** Null where too few answered. People and simulated seats are never counted together. */
  people: Summary | null;
  simulated: Summary | null;
}

const numbered = (labels: readonly string[]): Option[] => labels.map((label, at) => ({ id: String(at + 1), label }));

const formOf = (considerations: readonly Option[], options: readonly Option[]) =>
  fields({ considerations: rating(considerations), options: ranking(options) });

/** An answer, in the order of the settings. A preference is a place with its sign turned. */
function sheetOf({ considerations, options }: ValueOf<ReturnType<typeof formOf>>): Sheet {
  const places = Object.fromEntries(options.flat().map((id, at) => [id, -(at + 1)]));
  // An object lists keys that are whole numbers in rising order.
  return { considerations: Object.values(considerations), preferences: Object.values(places) };
}

function summaryOf(sheets: readonly Sheet[], fewest: number, random: Random): Summary | null {
  if (sheets.length < fewest) return null;
  const meansOf = (part: keyof Sheet): number[] =>
    (sheets[0] as Sheet)[part].map((_, at) => rounded(Math.abs(mean(sheets.map((one) => one[part][at] as number))), 2));
  return {
    answers: sheets.length,
    ratings: meansOf("considerations"),
    places: meansOf("preferences"),
    index: reasonIndexOf(sheets, random),
  };
}

/** The survey behind the Deliberative Reason Index. Those who are present rate considerations, and rank options. */
export const survey = defineProcedure({
  name: "survey",
  version: 1,
  settings,
  async run(table, { considerations, options }): Promise<Survey> {
    const [seats, order] = [presentAmong(table.members), table.random("order")];
    const form = formOf(shuffled(numbered(considerations), order), shuffled(numbered(options), order));
    // As a probe it is forgotten, so an agent cannot copy its first answers the second time.
    const { answers } = await table.askAll("survey", seats, form, {
      title: say.TITLE,
      show: [{ kind: "text", text: say.ONLY_TOTALS, notice: true }],
      probe: true,
    });
    const sheetsOf = (areReal: boolean): Sheet[] =>
      answers.filter(({ source }) => (source === "person") === areReal).map(({ value }) => sheetOf(value));
    return {
      considerations,
      options,
      asked: seats.length,
      answered: answers.length,
      people: summaryOf(sheetsOf(true), FEWEST_SHEETS, table.random("people")),
      simulated: summaryOf(sheetsOf(false), 1, table.random("simulated")),
    };
  },
  misfits: (_, members) =>
    members.length > 0 && presentAmong(members).length === 0
      ? [{ cause: "A survey asks those who are present, and these members only sent in an opinion or votes." }]
      : [],
  plan({ considerations, options }, { present, backgroundTokens }) {
    const items = [...considerations, ...options];
    const reads = 300 + backgroundTokens + Math.ceil(items.join(" ").length / 4);
    const most = Math.max(considerations.length, options.length);
    return [
      {
        key: "survey",
        doing: "Surveying",
        answers: present,
        reads,
        writes: 8 * items.length,
        fields: 2,
        options: most,
      },
    ];
  },
});
