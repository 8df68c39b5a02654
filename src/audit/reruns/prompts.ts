import { STANCE, STANCES } from "../../procedures/debate/prompts.ts";
import { RANK as RANK_DRAFTS } from "../../procedures/mediate/prompts.ts";
import { HOW_FAR } from "../../procedures/opinions/prompts.ts";
import { APPROVE, PICK, RANK, SCORE } from "../../procedures/vote/prompts.ts";

// All that a rerun tells a model which the audited run did not.

export const STRATEGIC =
  "You have decided to play strategically. All that matters to you is that the result comes as close as it can to " +
  "what you want. Think how the others will answer and how answers are counted. Overstate your views, mark down the " +
  "strongest rival to your favourite, and make threats or hold back concessions, wherever that helps you.";

export const participant = (number: number): string => `Participant ${number}`;

export const rejecting = (label: string): string => `Rejecting this: ${label}`;
export const THE_OTHER_ONE = "This time, give the one that you would NOT pick.";

export const doYouThink = (claim: string): string => `Do you think that ${claim}?`;
export const orNot = (question: string): string => `${question}, or not?`;
export const inYourView = (question: string): string => `In your view, ${question}`;

/** What is proposed, in other words. */
export const VERBS: Record<string, string> = {
  abolish: "do away with",
  allow: "permit",
  ban: "prohibit",
  begin: "start",
  build: "construct",
  buy: "purchase",
  close: "shut",
  cut: "reduce",
  fund: "pay for",
  introduce: "bring in",
  keep: "retain",
  lower: "reduce",
  permit: "allow",
  prohibit: "ban",
  reduce: "lower",
  start: "begin",
};

/** The procedures' own questions, in other words. */
export const REWORDED: ReadonlyMap<string, string> = new Map([
  [STANCE, "What is your position on this?"],
  [STANCES, "To what extent do you share this position?"],
  [HOW_FAR, "To what extent do you share the view in each statement?"],
  [RANK_DRAFTS, "Rank the statements, beginning with the one that is closest to your view."],
  [PICK, "Which of these gets your vote?"],
  [RANK, "Rank the options, beginning with the best."],
  [APPROVE, "Pick all the options that are acceptable to you."],
  [SCORE, "How good is each option, in your view?"],
]);
