import { z } from "zod";
import { type Company, defineProcedure, type Work } from "../../core/procedure.ts";
import { isYesOrNo, OPENING_SENTENCES } from "../../opinion/motion.ts";
import { presentAmong } from "../casting.ts";
import { unworded } from "../opinions/crowd.ts";
import { formGroups, type Groups, seatDelegates } from "../opinions/delegates.ts";
import { opinionsAt } from "../opinions/voices.ts";
import { type Debate, holdDebate, type Speaker } from "./floor.ts";
import { VERDICTS } from "./prompts.ts";

const settings = z.strictObject({
  rounds: z.int().min(1).max(20).default(2).describe("The most rounds of speeches and replies."),
  motion: z
    .string()
    .min(1)
    .optional()
    .describe("What the speakers are for or against. A question that can be answered yes or no is its own motion."),
  devilsAdvocate: z.string().optional().describe("The name of the seat that must argue against the majority."),
  groups: z.int().min(1).max(20).default(5).describe("The most groups of respondents, each with a delegate."),
});

const NO_GROUPS: Groups = { groups: [], separation: 0, distinct: false, sides: null };

/** Each sentence is embedded, many a second time for their gist, and the first few are read for their side. */
export function planGroups({ question, present, respondents, sentences, votes }: Company): Work {
  if (votes.people > 0 && sentences === 0)
    return { key: "groups", doing: "Mapping the votes", derivations: 1, embeds: 0, compares: 0 };
  const all = sentences + 4 * present;
  const compares = isYesOrNo(question) ? Math.min(all, OPENING_SENTENCES * (present + respondents)) : 0;
  return { key: "groups", doing: "Reading the opinions", derivations: 1, embeds: 1.3 * all, compares };
}

export function planDebate(
  speakers: number,
  rounds: number,
  { question, backgroundTokens }: Company,
  isDelegates: boolean,
): Work[] {
  const reads = 350 + backgroundTokens + 110 * speakers * rounds;
  const doing = "Debating";
  return [
    {
      key: "position",
      doing,
      answers: isDelegates ? 0 : speakers,
      reads: 250 + backgroundTokens,
      writes: 40,
      options: 0,
    },
    {
      key: "stance",
      doing,
      answers: speakers * (rounds + 1),
      reads: reads + 30 * speakers,
      writes: 5 * speakers,
      options: isYesOrNo(question) ? 1 : speakers,
      ...(isDelegates && { judges: speakers }),
    },
    { key: "speech", doing, answers: speakers * rounds, reads, writes: 70, options: 0 },
    { key: "reply", doing, answers: speakers * rounds, reads, writes: 90, fields: 2, options: 0 },
    { key: "verdict", doing, answers: rounds, reads, writes: 5, options: VERDICTS.length },
  ];
}

/** The groups that so many people fall into, with a small one to spare. */
export const likelyGroups = (people: number, most: number): number =>
  Math.min(people, most + 1, Math.round(Math.sqrt(people)) + 1);

/** Members who are present speak for themselves, and respondents through a delegate for each group. */
export const debate = defineProcedure({
  name: "debate",
  version: 1,
  settings,
  async run(table, { rounds, motion, devilsAdvocate, groups: most }): Promise<Debate & Groups> {
    const present = presentAmong(table.members);
    const advocate = present.find(({ name }) => name === devilsAdvocate);
    const voices = opinionsAt(table);
    const grouping = present.length < table.members.length ? await formGroups(table, voices, most) : NO_GROUPS;
    const speakers: Speaker[] = [
      ...present.map((seat) => ({ seat, weight: 1 })),
      ...seatDelegates(table, grouping.groups),
    ];
    const rules = {
      rounds,
      advocate,
      motion: motion ?? (isYesOrNo(table.question) ? table.question : undefined),
    };
    return { ...(await holdDebate(table, speakers, rules)), ...grouping };
  },
  misfits({ devilsAdvocate }, members, company) {
    const speakers = presentAmong(members).map(({ name }) => name);
    if (members.length < 2) return [{ cause: "A debate needs at least two seats." }];
    if (devilsAdvocate === undefined || speakers.includes(devilsAdvocate)) {
      return company.sentences > 0 ? [] : unworded(company);
    }
    return [{ setting: "devilsAdvocate", cause: `No speaker is called "${devilsAdvocate}".`, choices: speakers }];
  },
  plan({ rounds, groups }, company) {
    const speakers = company.present + likelyGroups(company.respondents, groups);
    return [
      ...(company.respondents > 0 ? [planGroups(company)] : []),
      ...planDebate(speakers, rounds, company, company.present === 0),
    ];
  },
  savings: [{ rounds: 1 }, { rounds: 1, groups: 3 }],
});
