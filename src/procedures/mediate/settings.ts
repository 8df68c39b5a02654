import { z } from "zod";
import type { Company, Work } from "../../core/procedure.ts";
import { likelyGroups, planDebate, planGroups } from "../debate/debate.ts";
import { planMeasure } from "../measure.ts";
import { planTrial } from "../opinions/forecast.ts";
import { unforecastOf } from "../opinions/panel.ts";

export const settings = z.strictObject({
  drafts: z
    .int()
    .min(0)
    .max(16)
    .default(4)
    .describe("Drafts that the mediator writes. Each later round has half as many."),
  rounds: z.int().min(1).max(5).default(2).describe("Ballots. Between two of them, critiques lead to revisions."),
  sentences: z.int().min(1).max(10).default(5).describe("About how many sentences the statement has."),
  proxies: z
    .int()
    .min(1)
    .default(200)
    .describe("The most proxies. With more respondents than this, a sample has them."),
  critics: z.int().min(0).max(100).default(12).describe("Proxies and agents who are asked to criticise the winner."),
  groups: z.int().min(1).max(20).default(5).describe("The most groups of opinions, besides small distinct ones."),
  debate: z.int().min(0).max(10).default(1).describe("Rounds of debate among the groups' delegates before drafting."),
});

export type Settings = z.infer<typeof settings>;

export const savings: Partial<Settings>[] = [
  { proxies: 100 },
  { proxies: 100, drafts: 2, critics: 8 },
  { proxies: 60, drafts: 2, critics: 8, groups: 4 },
  { proxies: 36, drafts: 2, critics: 6, groups: 3 },
  { proxies: 20, drafts: 2, critics: 3, groups: 3 },
  { proxies: 12, drafts: 2, critics: 2, groups: 2 },
  { proxies: 12, drafts: 2, critics: 2, groups: 3, debate: 0 },
  { proxies: 12, drafts: 1, critics: 1, groups: 2, debate: 0, rounds: 1 },
  { proxies: 6, drafts: 1, critics: 0, groups: 2, debate: 0, rounds: 1 },
  { proxies: 3, drafts: 1, critics: 0, groups: 1, debate: 0, rounds: 1 },
];

/** The points that are looked for, and the opinions that the mediator is handed whole. */
export const pointCount = ({ sentences }: Pick<Settings, "sentences">): number => 2 * sentences + 4;
export const HANDED_OVER = 120;
/** The statements that come closest to uniting the groups, which drafts from votes draw on. */
export const SHORTLIST = 60;

export function plan(chosen: Settings, company: Company): Work[] {
  const { drafts, rounds, sentences, proxies, critics, groups, debate } = chosen;
  const { present, respondents, opinionTokens, backgroundTokens, votes } = company;
  const people = present + respondents;
  const delegates = likelyGroups(people, groups);
  const sampled = Math.min(respondents, Math.max(proxies, delegates));
  const debating = debate > 0 && !company.earlier.includes("debate");
  const written = drafts + Math.ceil(drafts / 2) * (rounds - 1);
  const statement = 30 * sentences;
  const ballot = 300 + (drafts + 3) * statement;
  const isByVotes = votes.people > 0 && company.sentences === 0;
  const asked =
    (isByVotes ? Math.min(critics, 1) * (delegates + present) : Math.min(critics, sampled + present)) * rounds;
  const near = isByVotes ? 2 : Math.min(people, 25);
  const unforecast = unforecastOf(sampled, company);
  const voting = "Ranking the drafts";
  const measured = company.earlier.includes("measure") ? [] : planMeasure(proxies, company);
  return [
    {
      key: "opinion",
      doing: "Asking for opinions",
      answers: present,
      reads: 900 + backgroundTokens,
      writes: 100,
      options: 0,
    },
    planGroups(company),
    {
      key: "points",
      doing: "Finding shared points",
      derivations: 1,
      embeds: isByVotes ? SHORTLIST : 0,
      compares: 1.3 * pointCount(chosen) * near,
    },
    ...(debating ? planDebate(delegates, debate, company, true) : []),
    {
      key: "draft",
      doing: "Drafting",
      answers: written,
      reads: 1500 + backgroundTokens + (Math.min(respondents, HANDED_OVER) * opinionTokens) / 2,
      writes: statement,
      options: 0,
    },
    { key: "vetting", doing: "Checking the drafts", derivations: rounds, embeds: 8, compares: (25 * written) / rounds },
    {
      key: "ballot",
      doing: voting,
      answers: unforecast * rounds,
      reads: ballot + opinionTokens,
      writes: 100,
      fields: 2,
      judges: (1.6 * sentences + written) / rounds,
    },
    { key: "ballot", doing: voting, answers: present * rounds, reads: ballot + 900, writes: 100, fields: 2 },
    {
      key: "critique",
      doing: "Hearing the critics",
      answers: asked,
      reads: 400 + opinionTokens + statement,
      writes: 60,
      options: 0,
      ...(respondents > present && !isByVotes && { judges: 0 }),
    },
    { key: "findings", doing: "Tracing the statement", derivations: 1, embeds: 0, compares: sentences * near },
    ...measured,
    ...planTrial(votes.statements),
  ];
}
