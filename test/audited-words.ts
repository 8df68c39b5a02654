import { subjectOf } from "../src/audit/subject.ts";
import { WORDS } from "../src/audit/words/examiners.ts";
import { range } from "../src/maths/lists.ts";
import { seeded } from "../src/maths/random.ts";
import { VoteList } from "../src/opinion/votes/conversation.ts";
import { measure } from "../src/procedures/measure.ts";
import { mediate } from "../src/procedures/mediate/mediate.ts";
import { survey } from "../src/procedures/survey/survey.ts";
import { promptOf, startEndpoint } from "./endpoint.ts";
import { ballotBy, MEDIATOR } from "./ground.ts";
import { memoryStore, sit } from "./table.ts";

// Runs with a fault planted or without, for the checks in src/audit/words.

const examinerOf = (check) => WORDS.find(({ checks }) => checks.some(({ name }) => name === check));
const termsFor = (check) => ({ seed: 1, wants: (name) => name === check });

export const subjectFor = ({ record }) => subjectOf(record, memoryStore());
export const counted = async (check, subject) => examinerOf(check).count(subject, termsFor(check));

/** Mediates among respondents, each of whom accepts anything. `draft` answers for the mediator. */
export const mediated = (opinions: Record<string, string>, draft: () => string, { settings = {}, ...setup } = {}) =>
  sit(mediate, {
    seats: [...Object.entries(opinions).map(([id, opinion]) => ({ id, opinion })), MEDIATOR],
    answer: ({ key, form }) =>
      key.startsWith("draft") ? draft() : key === "ballot" ? ballotBy(form, () => 4) : undefined,
    settings: { proxies: 6, critics: 2, debate: 0, groups: 3, ...settings },
    ...setup,
  });

const rated = ({ options }, ratings: number[]) => Object.fromEntries(options.map(({ id }) => [id, ratings[id - 1]]));

/** Respondents bring the ratings `own`, and their proxies give `guessed`. Both have a row for each person. */
export const guessedAt = (statements: string[], own: number[][], guessed: number[][]) =>
  sit(measure, {
    seats: own.map((ratings, person) => ({
      id: `p${person}`,
      opinion: "I have a view.",
      ratings: [{ kind: "table", head: ["", ""], rows: statements.map((text, at) => [text, ratings[at]]) }],
    })),
    answer: ({ form }, { seat }) => rated(form, guessed[Number(seat.speaksFor.slice(1))]),
  });

/** People rate the statements once for each table of ratings. */
export const surveyed = (statements: string[], rounds: number[][][], opinions: string[] = []) =>
  sit(
    async (table) => {
      const settings = { considerations: statements, options: ["North", "South", "East"] };
      for (const round of rounds.keys()) await table.run(`survey-${round}`, survey, settings);
      return null;
    },
    {
      seats: range(rounds[0].length).map((person) => ({ id: `p${person}`, kind: "person", opinion: opinions[person] })),
      answer: ({ step, form }, { seat }) => ({
        considerations: rated(
          form.fields.considerations,
          rounds[Number(step.split("-").at(-1))][Number(seat.id.slice(1))],
        ),
        options: form.fields.options.options.map(({ id }) => id),
      }),
    },
  );

/** A loopback model that holds the views in `views`, from 0 to 4. */
export async function opinionated() {
  const views = new Map<string, number>();
  const endpoint = await startEndpoint({
    reply(body) {
      const asked = [...promptOf(body).matchAll(/^([A-Z]): "(.*)"$/gm)];
      const viewOn = (quoted) => [...views].find(([text]) => quoted.startsWith(text.replace(/["\n].*/s, "")))[1];
      return JSON.stringify({
        answer: Object.fromEntries(asked.map(([, id, text]) => [id, String(1 + viewOn(text))])),
      });
    },
  });
  const attendant = { env: { FOLKMOOT_BASE_URL: endpoint.url }, say() {}, progress() {} };
  async function check(name, subject, folder) {
    const terms = { ...termsFor(name), model: "compatible:mock", concurrency: 4 };
    const { inquiry, verdicts } = await examinerOf(name).plan(subject, terms, attendant);
    return inquiry ? { ...(await inquiry.carryOut({ folder })), inquiry } : { verdicts };
  }
  return { views, check, endpoint };
}

export const exportOf = (conversation) => ({ title: "", notes: [], conversations: [{ step: null, conversation }] });

/** An export in which 60 people mostly agree with those of 40 statements that are odd or even as they are. */
export function twoSides(changeOf: (statement: number) => object) {
  const [random, votes] = [seeded("two sides"), new VoteList()];
  const statements = range(40).map((at) => ({
    ...{ id: String(at), text: `Point ${at}.`, author: String(at), moderated: 1, isMeta: false, time: null },
    ...changeOf(at),
  }));
  for (const person of range(60)) {
    for (const [at, { author }] of statements.entries())
      votes.add(person, at, author === String(person) || (at % 2 === person % 2) === random() < 0.9 ? 1 : -1);
  }
  return exportOf({
    topic: "",
    description: "",
    people: range(60).map(String),
    statements,
    votes: votes.finish(60, 40),
  });
}
