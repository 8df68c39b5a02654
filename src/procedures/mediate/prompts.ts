// What mediation asks, in the order that it asks it.

export const READING =
  "A model picked out the points below, and judged who is for and against each. The counts are its reading of what " +
  "people wrote. They are not votes, and can be wrong.";
export const POINTS = "These are the points that the most people made.";
export const madeBy = (supporters: number, opponents: number): string =>
  `${supporters} for${opponents > 0 ? `, ${opponents} against` : ""}`;

export const UNITING = "Most of every group voted for these statements.";
export const NOTHING_UNITES = "No statement won most of every group.";
export const PARTING = "How many agreed with the statements that part the groups";
export const outOf = (agree: number, votes: number): string => `${agree} of ${votes}`;
export const agreeIn = (group: string, agree: number, votes: number): string => `${group}: ${outOf(agree, votes)}`;

const FORM =
  "Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, " +
  "and name nobody.";
const WRITE = "Write a joint statement that answers the question";

export const draft = (aim: string): string => `${WRITE} and ${aim}. ${FORM}`;
export const WIDEST = "that as many of these people as possible could accept";
export const MEETS_CONDITIONS = "meets the conditions on which the speakers said they would change their minds";
export const BRIDGES =
  "says what is missing: new sentences, on the very matters that part the groups, that each group could agree with";
export const CONCRETE = "makes the most specific commitments that most of these people would still accept";
export const winsOver = (group: string): string => `would win over ${group} without losing the others`;

export const RANK = "Put the statements in order, with the one that you most agree with first.";

export const STATEMENT = "The statement";
const QUOTED = "Your answer may be quoted in the published result.";
export const CRITIQUE = `What does this statement get wrong or leave out? Name the one change that matters most to you. ${QUOTED}`;
export const OBJECTION = `Why can you not accept this statement? ${QUOTED}`;

export const CRITIQUES = "Its critics said:";
export const revise = (aim: string): string =>
  `Rewrite the statement so that it ${aim}, and keep what people accept. ${FORM}`;
export const REVISIONS = [
  "meets the criticism that is made most often",
  "meets the strongest objection with the smallest change",
  "meets as many of the criticisms as it can",
];

export const TITLES = {
  draft: "Write a draft",
  ballot: "Rate and rank the drafts",
  critique: "Criticise the statement",
};
