import { z } from "zod";
import type { Seat } from "../../core/events.ts";
import type { Company, Misfit, Work } from "../../core/procedure.ts";
import { planGroups } from "../debate/debate.ts";
import { HANDED_OVER, pointCount } from "../mediate/settings.ts";

const toggle = (title: string, description: string) => z.boolean().default(true).meta({ title, description });
const whole = (least: number, most: number, usual: number, title: string, description: string) =>
  z.int().min(least).max(most).default(usual).meta({ title, description });

export const settings = z.strictObject({
  interview: toggle("Offer an interview", "People may give their reasons in a short private interview."),
  confidences: toggle("Allow confidences", "People may tell the mediator something that is never published."),
  ownDrafts: toggle("Take people's drafts", "People may write drafts, which compete blind with the mediator's."),
  review: toggle("Review the drafts", "Before each ballot the facilitator may edit, strike or add a draft."),
  smallGroups: toggle("Talk in small groups", "People with different views restate each other's case. It needs four."),
  groupSize: whole(2, 8, 4, "Size of a small group", "About how many people talk together."),
  rounds: whole(1, 5, 2, "Rounds", "Ballots. Between two of them, people criticise the leading draft."),
  ballot: whole(
    2,
    8,
    5,
    "Drafts on a ballot",
    "The most drafts that people rank, besides one that the facilitator adds.",
  ),
  drafts: whole(0, 4, 2, "Mediator's drafts", "Drafts that a model mediator writes in each round."),
  sentences: whole(1, 10, 3, "Length of the statement", "About how many sentences it has."),
  items: whole(
    0,
    8,
    5,
    "Statements to measure agreement",
    "People rate these before and after. Under 2, nothing is measured.",
  ),
  proxies: whole(
    0,
    1000,
    40,
    "Proxies",
    "The most people in a round whose ballot a model guesses, and again for respondents.",
  ),
  standIns: toggle(
    "Count proxies' guesses",
    "A guess stands for someone who does not vote, and the result is marked an estimate.",
  ),
  critics: whole(0, 100, 6, "Model critics", "Agents and respondents' proxies that are asked to criticise a draft."),
  groups: whole(1, 8, 3, "Opinion groups", "The most groups of like opinions, besides small distinct ones."),
});

export type Settings = z.infer<typeof settings>;

export const savings: Partial<Settings>[] = [
  { proxies: 20, critics: 3 },
  { proxies: 12, critics: 2, drafts: 1 },
  { proxies: 6, critics: 0, drafts: 1, rounds: 1 },
];

/** People may yet join a room, so too few members is no misfit. */
export function misfits(_: Settings, __: readonly Seat[], { votes, sentences }: Omit<Company, "earlier">): Misfit[] {
  const cause = 'Finding common ground needs written opinions, and these respondents only voted. Use "mediate".';
  return votes.people > 0 && sentences === 0 ? [{ cause }] : [];
}

export function plan(chosen: Settings, company: Company): Work[] {
  const { rounds, drafts, sentences, proxies, critics } = chosen;
  const { present, respondents, opinionTokens, backgroundTokens } = company;
  const near = Math.min(present + respondents, 25);
  const statement = 30 * sentences;
  const ballot = { reads: 600 + opinionTokens + chosen.ballot * statement, writes: 100, fields: 2 };
  const sampled = Math.min(respondents, Math.max(proxies, chosen.groups));
  const voting = { key: "ballot", doing: "Ranking the drafts", ...ballot };
  return [
    {
      key: "opinions",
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
      embeds: 0,
      compares: 1.3 * pointCount(chosen) * near,
    },
    {
      key: "draft",
      doing: "Drafting",
      answers: drafts * rounds,
      reads: 1500 + backgroundTokens + 100 * present + (Math.min(respondents, HANDED_OVER) * opinionTokens) / 2,
      writes: statement,
      options: 0,
    },
    { key: "vetting", doing: "Checking the drafts", derivations: rounds, embeds: 8, compares: 25 * drafts },
    { ...voting, answers: present * rounds },
    { ...voting, answers: sampled * rounds, judges: 2 * sentences + drafts },
    {
      key: "critique",
      doing: "Hearing the critics",
      answers: Math.min(critics, sampled + present) * rounds,
      reads: 400 + opinionTokens + statement,
      writes: 60,
    },
    { key: "findings", doing: "Tracing the statement", derivations: 1, embeds: 0, compares: sentences * near },
  ];
}
