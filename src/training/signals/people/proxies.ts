import { modelAgent } from "../../../agents/agent.ts";
import type { Tools } from "../../../core/participant.ts";
import { meanOrNull } from "../../../maths/statistics.ts";
import { type Demonstration, fromDemonstrations, refuseEmpty, SUPERVISED } from "../../datasets.ts";
import { testing } from "../../episodes/episodes.ts";
import type { Shop } from "../../shop.ts";
import { type Person, peopleIn } from "./answers.ts";
import { leftOutBy, type Seating, withSeating } from "./seating.ts";
import { exchangesFor } from "./standing-in.ts";
import { type Tuner, tokensAmong } from "./tuner.ts";
import { creditsOf, nearnessOf, type Verdict, verdictsIn } from "./verdicts.ts";

const SMALL =
  "This model is small, so in a room its proxies read with encoders, and ask it only how moderate a statement is. The tuning is of the prompts that a capable model's proxy gets, so it takes effect in rooms only from a capable base. The first two figures are for those prompts, and the last for a room as it would run this model.";

const MARKS = [
  "Pairs of options that the chat model orders as the person did",
  "Nearness of its ratings to the person's",
  "Pairs that a room's proxy, reading with encoders, orders as the person did",
];

/** Each of a person's verdicts, beside their proxy's. */
async function guessesFor(person: Person, toolsFor: (key: string) => Tools, shop: Shop): Promise<[Verdict, Verdict][]> {
  const all: [Verdict, Verdict][] = [];
  for (const [at, { ask, view, value }] of person.questions.entries()) {
    const guess = await (async () => modelAgent.answer(ask, view, toolsFor(`${person.id}/${at}`)))().catch(
      leftOutBy(shop),
    );
    const own = verdictsIn(ask.form, value);
    for (const [field, one] of verdictsIn(ask.form, guess).entries()) all.push([own[field] as Verdict, one]);
  }
  return all;
}

/** In the order of `MARKS`. */
async function marksFor(person: Person, { toolsFor, isSmall }: Seating, shop: Shop): Promise<(number | null)[]> {
  const asked = await guessesFor(person, (key) => toolsFor(key, true), shop);
  const read = isSmall ? await guessesFor(person, toolsFor, shop) : [];
  return [
    asked.flatMap((pair) => creditsOf(...pair)),
    asked.flatMap((pair) => nearnessOf(...pair)),
    read.flatMap((pair) => creditsOf(...pair)),
  ].map(meanOrNull);
}

/** The model learns to give, from a person's words, the answers that they then gave. */
export const proxies: Tuner<Person> = {
  nouns: ["person", "people"],
  needs: "someone who agreed, wrote an opinion, and then rated, ranked or chose among options that may be used",
  casesIn: peopleIn,
  contentOf: ({ questions }) => questions.map(({ ask, view, value }) => [ask, view.briefing, view.heard(), value]),
  tokensOf({ questions }) {
    // The engine's own wording adds about as much again.
    const tokens = 2 * tokensAmong(questions.map(({ ask, view }) => [ask.form, view.briefing]));
    return { tested: tokens, learnt: tokens };
  },
  // Each field may be weighed in a call of its own, and a small model is asked in two ways.
  callsOf: ({ questions }, isSmall) =>
    (isSmall ? 2 : 1) * questions.flatMap(({ ask, value }) => verdictsIn(ask.form, value)).length,
  courseOf({ train, test }, { base, encoders, isSmall }) {
    return {
      method: `${SUPERVISED}, on people's own answers to what their proxies are asked.`,
      notes: isSmall ? [SMALL] : [],
      ...fromDemonstrations("people", async (shop) => {
        const examples: Demonstration[] = [];
        await withSeating(base.settings, encoders, shop, async ({ toolsFor }) => {
          for (const [number, { id, questions }] of train.entries()) {
            for (const [at, question] of questions.entries()) {
              const exchanges = await exchangesFor(question, toolsFor(`${id}/${at}`, true)).catch(leftOutBy(shop));
              const origin = { case: number + 1, correction: question.isCorrection };
              if (exchanges?.length) examples.push({ origin, exchanges });
            }
          }
        });
        refuseEmpty(examples, "No answer both fits the model's context and says something of an option.");
        return examples;
      }),
      async examine(shop, tuned) {
        const settings = { ...base.settings, ...(tuned !== null && { spec: `local:${tuned}` }) };
        const rows = await withSeating(settings, encoders, shop, async (seating) => {
          const advance = shop.begin(`${testing(tuned)} unseen people`, test.length);
          const all: (number | null)[][] = [];
          for (const [at, person] of test.entries()) {
            const name = `${tuned === null ? "base" : "tuned"}-case-${at + 1}`;
            advance(all.push(await shop.once(name, () => marksFor(person, seating, shop))));
          }
          return all;
        });
        const marks = MARKS.map((name, at) => ({ name, sample: rows.map((row) => row[at] ?? null) }));
        return marks.filter(({ sample }, at) => at === 0 || sample.some((value) => value !== null));
      },
    };
  },
};
