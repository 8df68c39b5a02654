// What "Find common ground" asks, in the order that it asks it. Pages translate these by matching the English.

export const YOUR_VIEW = "Your view";
export const WHO_READS =
  "The mediator and the facilitator read your view. Other participants do not see it now, but its sentences may go " +
  "into drafts, and the report may quote them with your name.";

export const INTERVIEWER = "Interviewer";
export const INTERVIEW = "A short interview";
export const FIRST_QUESTION =
  "Why does this matter to you? Your replies help the mediator and your proxy to understand you. They are not " +
  "published. If a person takes the interviewer's or the mediator's chair, they can read them.";
export const QUESTION = "The interviewer asks";
export const ASK_WHY =
  "Ask this person one short, open question about the reasons behind what they wrote. Do not argue or give a view.";
export const YOUR_REPLY = "Your reply";
export const REPLY = "Reply if you wish.";

export const IN_CONFIDENCE = "In confidence";
export const CONFIDE =
  "Is there anything that only the mediator should know, such as what you could settle for? It is never quoted or " +
  "published. If a person takes the mediator's chair, they can read it and your interview.";

export const YOUR_DRAFT = "Your own draft";
export const OWN_DRAFT =
  "Write a short statement that you think everyone could accept. It may go on the ballot, without your name.";

export const BEFORE = "Where do you stand now?";
export const AFTER = "Where do you stand at the end?";
export const POINTS = "Participants wrote these. How far do you agree with each?";
export const ONLY_TOTALS = "Other participants see only the totals.";

export const SMALL_GROUP = "Talk in a small group";
export const GROUP_INTRO =
  "You are in a small group of people with different views. Put your case, then put someone else's in your own " +
  "words. Only this group and the facilitator read what you write here.";
export const YOUR_CASE = "Your case";
export const CASE = "Tell your group what you think, and why.";
export const THEIR_CASE = "Their case, in your words";
export const RESTATE = "Say what this person thinks and why, so that they would agree with how you put it.";
export const IS_IT_FAIR = "Is that fair?";
export const FAIR = "Is this a fair account of your case?";
export const FAIRNESS = [
  { id: "fair", label: "Yes, that is fair" },
  { id: "unfair", label: "No, it misses something" },
];
export const MISSED = "What does it miss?";
export const TALK = "Talk";
export const REMARK = "Say something to your group.";

export const WRITE_A_DRAFT = "Write a draft";
export const DISCRETION = "Never repeat or hint at anything that you were told in confidence or in an interview.";
export const WILL_CUT = "A sentence that seems to repeat a confidence or an interview is cut before the ballot.";
export const WAS_CUT = "Cut from the mediator's draft, because it seems to repeat a confidence or an interview";
export const FROM_INTERVIEW = "From an interview, not to be repeated";

export const REVIEW = "Review the drafts";
export const REVIEW_INTRO = "These drafts go on the ballot next. Participants will be shown any change that you make.";
export const draftNumber = (number: number | string): string => `Draft ${number}`;
export const ACTIONS = [
  { id: "keep", label: "Keep it" },
  { id: "edit", label: "Edit it" },
  { id: "strike", label: "Strike it" },
];
export const EDIT = "Edit the draft.";
export const ADD = "Do you want to add a draft?";
export const NO_OR_YES = [
  { id: "no", label: "No" },
  { id: "yes", label: "Yes" },
];
export const ADDED = "Write the draft.";
export const WERE_CHANGED = "The facilitator changed the drafts before this ballot. You will see how after the vote.";
export const CHANGES = {
  edited: "The facilitator edited this draft",
  struck: "The facilitator struck this draft",
  added: "The facilitator added this draft",
};

export const GUESSING = "Proxies are guessing";
export const BALLOT = "Rate and rank the drafts";
export const BLIND = "The drafts are in random order, and the ballot does not say who wrote which.";
export const STANDS_IN =
  "If you have a proxy and do not answer, its guess is counted and marked as an estimate. Your own answer always " +
  "replaces it.";

export const LEADING = "The draft that came first";
export const HOW_RATED = "How people rated it";
export const TOTALS = ["Voted", "Agree", "Disagree"];
export const WITH_ESTIMATES = "This result is an estimate. It counts proxies' guesses for people who did not answer.";
export const BY_AGENTS = "Only agents voted. That is no evidence of what real people think.";

export const IMPROVE = "Improve the leading draft";
export const WHAT_NOW = "What would you do with this draft?";
export const RESPONSES = [
  { id: "keep", label: "Keep it as it is" },
  { id: "criticise", label: "Say what should change" },
  { id: "rewrite", label: "Rewrite it myself" },
];
export const REWRITE = "Edit the draft. Your version may go on the ballot, without your name.";

export const LAST_WORD = "Do you want to put an objection to this statement in the report, with your name?";

export const RESULT = {
  statement: "The statement",
  none: "No common ground",
  agreement: "How often two people took the same side",
  columns: ["When", "People", "Same side", "By chance"],
  before: "Before",
  after: "After",
  rose: "Agreement rose.",
  fell: "Agreement fell.",
  unclear: "There was no clear change.",
};
