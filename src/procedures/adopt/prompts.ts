// What adopting a text asks and tells.

export const RULES = "The rules";
export const RULE_COLUMNS = ["Rule", "What it says"];
export const RULE = {
  who: "Who counts",
  quorum: "Quorum",
  silence: "Silence",
  abstention: "Abstention",
  review: "Review period",
  changes: "Changes",
  rounds: "Most rounds",
  order: "Rival amendments",
  objections: "Objections",
  minutes: "Live meetings",
  adoption: "Adoption",
  supermajority: "Supermajority",
  votes: "Votes",
  ballots: "Ballots",
  voting: "Voting period",
};
export const WHO_COUNTS =
  "Only voters count. An alternate counts when their voter gives no answer. Observers and agents may comment.";
export const outOf = (some: number, all: number): string => `${some} of ${all}`;
export const SILENCE = {
  absent: "Silence counts for nothing.",
  consent: "Silence counts toward the quorum of a review, if anyone takes part. In a vote it counts for nothing.",
  against: "Silence does not count toward the quorum. In a vote it counts against.",
};
export const ABSTENTION = {
  present: "Standing aside or abstaining counts toward the quorum, but not for or against.",
  absent: "Standing aside or abstaining counts for nothing.",
  against: "Standing aside or abstaining counts toward the quorum. In a vote, abstaining counts against.",
};
export function period(minutes: number): string {
  if (minutes % 1440 === 0) return minutes === 1440 ? "1 day" : `${minutes / 1440} days`;
  if (minutes % 60 === 0) return minutes === 60 ? "1 hour" : `${minutes / 60} hours`;
  return minutes === 1 ? "1 minute" : `${minutes} minutes`;
}
export const CHANGES =
  "An amendment needs a quorum and more than half of the votes. Any change opens a new review. The last round takes no amendments.";
export const ORDER = {
  earliest: "The earliest is taken first. Once one is carried, any that changes the same sentence falls.",
  furthest: "The one that changes most is taken first. Once one is carried, any that changes the same sentence falls.",
};
export const OBJECTION_RULE =
  "Only its author can end an objection. Unanswered, it stands, even if the text changes. Giving another position on a later version resolves it.";
export const MINUTE_RULE = "The chair may minute your position. It counts only once you confirm it.";
export const ADOPTION_RULE =
  "With a quorum and no standing objection, the text is adopted. Otherwise it goes to a vote.";
export const atLeast = (some: bigint, all: bigint): string => `At least ${some} in ${all}`;
export const VOTE_EACH = "Each voter has one vote.";
export const VOTE_PER_ORGANISATION =
  "Each organisation has one vote. It votes as more of its voters do, and abstains if they are evenly split.";
export const BALLOTS = {
  named: "Everyone sees how each person voted.",
  secret: "Only the totals of a vote are shown. Positions and objections are named.",
};

export const ROSTER = "The roster";
export const ROSTER_COLUMNS = ["Name", "Organisation", "Standing", "Stands in for"];
export const STANDINGS = { voter: "Voter", alternate: "Alternate", observer: "Observer", agent: "Agent, not a person" };

export const version = (number: number): string => `Version ${number}`;
export const reviewOf = (number: number): string => `Review of version ${number}`;
export const WHAT_CHANGED = "What changed";
export const REOPENED =
  "The text has changed, so earlier positions no longer count. Voters are asked for theirs again.";
export const LAST_ROUND = "This is the last round, so the text cannot be amended.";
export const STANDING_OBJECTIONS = "Objections that stand";
export const OBJECTION_COLUMNS = ["Name", "Version", "Reason"];
export const REMOVED = "The chair removed these words.";

export const POSITION = "Position";
export const YOUR_POSITION = "What is your position on this version?";
export const STANDS = { agree: "Agree", comment: "Comment", aside: "Stand aside", object: "Object" };
export const REASON = "What is your comment, or your reason for objecting?";
export const REMARK = "Comment that does not count";
export const YOUR_REMARK = "What would you like to say about this text?";
export const AGENTS_REMARK = "An agent's comment";
export const REPLY = "Reply";
export const YOUR_REPLY = "What is your reply?";

export const AMENDMENT = "Amendment";
export const EDIT =
  "Edit the text to read as you would have it. If it is carried, your wording stays in the text even if you later erase what you gave.";
export const WHY_AMEND = "Why should it change?";
export const WITHDRAWAL = "Withdraw or keep";
export const WITHDRAW = "Do you withdraw your amendment?";
export const WITHDRAWALS = { withdraw: "Withdraw it", keep: "Keep it" };

export const SUGGESTION = "Suggested wording";
export const WHICH_PASSAGE = "Which passage should change to meet the objection?";
export const AT_THE_END = "None: add to the end";
export const NEW_WORDING = "Write new wording for that passage that would meet the objection. Give only the wording.";
export const TAKING_UP = "Take up this wording";
export const TAKE_UP = "Do you move this wording as your amendment?";
export const TAKINGS = { move: "Yes, I move it", leave: "No" };

export const MINUTE = "Minute of a meeting";
export const WHOSE = "Whose position is it?";
export const THEIR_POSITION = "What position did they take?";
export const THEIR_REASON = "What comment or reason did they give?";
export const CONFIRMATION = "Confirm the minute";
export const CONFIRM = "The chair has minuted this as your position. Is it right?";
export const CONFIRMATIONS = { confirm: "Yes, that is my position", deny: "No, it is not" };

export const positionsOn = (number: number): string => `Positions on version ${number}`;
export const PRESENT = "Counted toward the quorum";
export const NEEDED = "Needed for a quorum";
export const COUNT_COLUMNS = ["Answer", "Number"];

export const amendment = (number: number): string => `Amendment ${number}`;
export const voteOnAmendment = (number: number): string => `Vote on amendment ${number}`;
export const MOVER = "Moved by";
export const MOVERS_REASON = "Reason";
export const MODELS_WORDING = "A model suggested this wording.";
export const MEDIATORS_WORDING = "The mediator suggested this wording.";
export const rivalWaits = (number: number): string =>
  `Amendment ${number} is waiting, and falls without a vote if this one is carried. It would make this change instead`;
export const AMEND = "Should the text be changed in this way?";
export const VOTES = { for: "For", against: "Against", abstain: "Abstain" };
export const SILENT = "Did not vote";
export const BY_ORGANISATION = "Each organisation is counted once.";
export const AMENDMENT_FATES = {
  carried: "The amendment is carried.",
  lost: "The amendment is lost.",
  "no-quorum": "The amendment is lost, as there was no quorum.",
  withdrawn: "The amendment is withdrawn, as what its mover gave was erased.",
};
export const fell = (number: number): string => `It falls, as it clashes with or repeats amendment ${number}.`;

export const YOUR_OBJECTION = "Your objection";
export const DISPOSE = "What becomes of your objection? If you do not answer, it stands.";
export const DISPOSALS = {
  resolved: "Resolved: I no longer object",
  minuted: "Minuted: record it, but do not hold up the text",
  sustained: "Sustained: I still object",
};
export const OBJECTIONS = "Objections";
export const FATE_COLUMNS = ["Name", "Version", "Fate"];
export const FATES = {
  resolved: "Resolved",
  minuted: "Minuted",
  sustained: "Sustained",
  unanswered: "Unanswered, so it stands",
  renewed: "Renewed on a later version",
};

export const FINAL_VOTE = "Vote on the text";
export const OBJECTED = "An objection stands, so the text goes to a vote.";
export const INQUORATE = "The review had no quorum, so the text goes to a vote.";
export const ADOPT = "Should this text be adopted?";

export const RESULT = "Result";
export const RESULTS = {
  consensus: "The text is adopted by consensus.",
  carried: "The text is adopted by a vote.",
  rejected: "The text is not adopted. The vote fell short of the supermajority.",
  "no-quorum": "The text is not adopted. There was no quorum.",
  "no-voters": "The text is not adopted. The roster has no voters.",
};
export const ADOPTED_TEXT = "The adopted text";
