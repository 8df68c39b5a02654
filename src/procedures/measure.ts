import { z } from "zod";
import type { Seat } from "../core/events.ts";
import { rating } from "../core/forms.ts";
import { type Company, defineProcedure, type Table, type Work } from "../core/procedure.ts";
import type { Words } from "../core/words.ts";
import { groupBy, ranked } from "../maths/lists.ts";
import { type Accuracy, accuracyOf } from "../opinion/accuracy.ts";
import { seatProxies } from "./opinions/panel.ts";
import { HOW_FAR } from "./opinions/prompts.ts";

export interface Measurement extends Accuracy {
  /** In the order of `shares`. */
  statements: Words[];
  /** Rated statements beyond the most that a proxy is asked about. */
  statementsLeftOut: number;
}

const MOST_STATEMENTS = 12;

const settings = z.strictObject({
  proxies: z.int().min(2).default(200).describe("The most respondents whose proxies are tested."),
});

/** A respondent's ratings are a table of statements and ratings from 0 to 4. */
function ratingsOf(table: Table, seat: Seat): { statement: Words; text: string; rating: number }[] {
  const [part] = table.brought(seat, "ratings")?.parts ?? [];
  return (part?.kind === "table" ? part.rows : []).map(([statement, given]) => ({
    statement: statement as Words,
    text: table.spell(statement as Words),
    rating: given as number,
  }));
}

export function planMeasure(proxies: number, { ratings, opinionTokens }: Company): Work[] {
  const reads = 300 + opinionTokens + 25 * ratings.sentences;
  const answers = Math.min(proxies, ratings.people);
  return [{ key: "predict", doing: "Testing the proxies", answers, reads, writes: 60, judges: ratings.sentences }];
}

/** Has proxies rate, from their people's words alone, statements that those people rated. Null if nothing can be told. */
export const measure = defineProcedure({
  name: "measure",
  version: 1,
  settings,
  async run(table, { proxies }): Promise<Measurement | null> {
    const raters = table.members.filter((seat) => table.brought(seat, "ratings"));
    if (raters.length < 2) return null;
    const voters = seatProxies(table, [raters], proxies);
    const given = new Map(voters.map(({ seat, member }) => [seat.id, ratingsOf(table, member)]));
    const rated = groupBy([...given.values()].flat(), ({ text }) => text);
    const asked = ranked(rated.values(), ({ length }) => length).flatMap((all) => all.slice(0, 1));
    const options = asked.slice(0, MOST_STATEMENTS).map(({ statement, text }, index) => ({
      id: String(index + 1),
      label: statement,
      text,
    }));

    const seats = voters.map(({ seat }) => seat);
    const { answers } = await table.askAll("predict", seats, rating(options, { prompt: HOW_FAR }));
    const people = answers.map(({ seat, value }) => ({
      actual: options.map(({ text }) => given.get(seat.id)?.find((own) => own.text === text)?.rating),
      predicted: options.map(({ id }) => value[id] as number),
    }));
    const accuracy = accuracyOf(people, table.random("intervals"));
    const statements = options.map(({ label }) => label);
    return accuracy && { ...accuracy, statements, statementsLeftOut: asked.length - options.length };
  },
  misfits: (_, members) =>
    members.some(({ kind }) => kind === "respondent") ? [] : [{ cause: "Only respondents have proxies to measure." }],
  plan: ({ proxies }, company) => planMeasure(proxies, company),
  savings: [100, 50, 20, 10].map((proxies) => ({ proxies })),
});

/** The accuracy of proxies that read opinions, from an earlier step or measured now. Null if nobody brought ratings. */
export async function measured(table: Table, proxies: number): Promise<Measurement | null> {
  const earlier = table.earlier.findLast(({ procedure }) => procedure === measure.name);
  if (earlier) return earlier.outcome as Measurement | null;
  if (!table.members.some((seat) => table.brought(seat, "ratings"))) return null;
  return table.run("measure", measure, { proxies: Math.max(proxies, 2) });
}
