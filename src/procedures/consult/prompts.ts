import { CONCERNS } from "../../opinion/themes/examples.ts";

export const QUESTION = "The question in a public consultation";
export const ANSWERS = "Answers to it";
export const NUMBERED = "Answers to it, sentence by sentence. Sentence 3.2 is the second in the third answer";
export const COLUMNS = ["Sentence", "Text"];
export const REPORTED = "People were asked here for an argument that they do not hold.";
export const KNOWN = "Themes that the officer already has. Give none of these again";
export const CANDIDATES = "Themes that were noted in parts of the answers, and in how many parts";

const GOOD_THEMES =
  "A theme is one subject, reason or request that a committee could reply to, whichever side people take on it. " +
  "Mere support or opposition is no theme, and nor is the question's own subject.";
export const PROPOSE = `List the themes that these answers raise. ${GOOD_THEMES} Add nothing that the answers do not say.`;
export const CONSOLIDATE =
  `Make one list of these themes, the most raised first. ${GOOD_THEMES} Join those that are the same, keep apart ` +
  "those that need different replies, and leave none out that was noted more than once.";
export const NAME =
  "A plain, neutral name of two to six words, in the answers' language. Name no person, and use no detail that could identify a writer.";
export const DESCRIPTION = "What belongs under it, in one sentence of your own words, in the same language.";

export const groupTitle = (number: number): string => `Group ${number}`;
export const NAME_GROUPS =
  "Each group holds typical sentences from answers that are about the same thing. Name each group's theme. " +
  "Give two groups the very same name only if they are one theme.";
export const GROUP = "The group's number.";

export const CODE =
  "Code every answer. Give an item for each theme that an answer raises, in whatever words and on whichever side. " +
  "An answer may raise several themes, or none. Give each theme once for an answer, and do not stretch one to fit.";
export const SENTENCE = "The number of the one sentence that shows it best, such as 3.2.";
export const THEME = "The theme:";
export const STANCE = "How does the writer stand, in that passage, to what the question proposes or asks about?";
export const STANCES = [
  { id: "supports", label: "Supports it" },
  { id: "opposes", label: "Opposes it" },
  { id: "mixed", label: "Partly each, or supports it on a condition" },
  { id: "unclear", label: "Takes no side, or the question proposes nothing" },
];
export const POINTS =
  "List the sentences that make a specific point which no theme covers, and any that reports a particular risk, " +
  "even if it also falls under a theme. Leave out courtesies and general remarks.";
export const POINT = "The sentence's number, such as 3.2.";
export const CONCERN = "What kind of point is it?";
export const KINDS = [
  ...CONCERNS.map(({ name, meaning }) => ({ id: name, label: meaning })),
  { id: "other", label: "Any other" },
];

export const JUDGED_THEME = "A theme in a public consultation";
export const JUDGE = "Does each of these passages raise that theme, in whatever words and on whichever side?";
export const VERDICTS = ["No", "Probably not", "Probably", "Yes"];
