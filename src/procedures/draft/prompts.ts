export const part = (number: number, parts: number, heading?: string): string =>
  `A policy paper${parts > 1 ? `, part ${number} of ${parts}` : ""}${heading ? `, from within its section ${heading}` : ""}`;

export const STAKES =
  "List what this text says of each stakeholder: every group of people or organisation that the decision would affect, " +
  "that takes a position on it, or that takes it. Give an item for each distinct interest, so a group may have several, " +
  "but give every group one before any has a third. Keep apart groups whose interests differ. Leave out places, things, " +
  "named individuals, and bodies that are only cited as a source. Add nothing that the text does not say.";
export const GROUP = "The group's name, in the text's own words and language, and the same each time.";
export const INTEREST =
  "What it wants, fears, or stands to gain or lose, as a short sentence in the text's language. Leave it blank if the text only names the group.";
export const QUOTE =
  "A run of at least five words from the one sentence that shows this, copied exactly, with nothing left out or changed.";
export const STANDING = "How does that sentence stand to the group?";
export const STANDINGS = [
  { id: "voice", label: "It reports the group's own view" },
  { id: "stake", label: "It speaks about the group, without its own view" },
  { id: "decides", label: "The group wrote the paper, or takes the decision" },
];

export const ISSUES =
  "List the issues that this text raises: the matters that are disputed, uncertain or to be traded off, and that a meeting of the stakeholders would have to settle.";
export const ISSUE = "The issue, as a short neutral question in the text's language.";
export const OPTIONS =
  "List the courses of action that this text sets out to choose between, if it sets any out. Invent none.";
export const OPTION = "The option, in a few words of the text's language.";
export const QUESTION =
  "The decision that the paper puts, as one neutral question in its language. Leave it blank if this text does not show it.";

export const FOUND = "The groups found in a policy paper";
export const SAME =
  "Which of these are different names for the very same group? Do not join groups whose interests differ.";
export const SAME_NAMES = "The names of one group.";
export const OVERLOOKED =
  "These phrases are also in the paper. Which name a group that has a stake in the decision, and is not among those already found?";
export const MAIN_ISSUES = "Choose the issues that matter most to the decision, with none that repeats another.";
export const MAIN_OPTIONS = "Choose the distinct options for the main decision, with none that repeats another.";

export const ITS_ISSUES = "Its issues";
export const ABSENT =
  "Who is missing? List groups that such a decision usually affects, and that are not among those found. Think of those " +
  "affected indirectly, later or elsewhere, and of those who seldom answer consultations. Be specific to this decision.";
export const ABSENT_GROUP = "The group, in the paper's language.";
export const ABSENT_WHY = "How it may be affected, in one sentence, with no figures.";

export const IS_A_GROUP = "Is this phrase the name of some people or an organisation, or of something else?";
export const GROUP_OR_NOT = ["It is something else", "It is people or an organisation"];

/** A doubtful phrase is compared with these by the sentence model. */
export const LIKE_PEOPLE = [
  "people",
  "workers",
  "residents",
  "professionals",
  "enthusiasts",
  "an organisation",
  "a company",
  "campaigners",
  "tradesmen",
  "applicants",
];
export const LIKE_THINGS = [
  "equipment",
  "machines",
  "objects",
  "animals",
  "chemicals",
  "documents",
  "measurements",
  "a place",
  "events",
  "structures",
];
export const LIKE_PERSONS = ["John Smith", "Maria Garcia", "Priya Patel", "Ahmed Khan", "Wei Chen", "Emma Okafor"];
export const LIKE_BODIES = [
  "Northern Rail",
  "Age Concern",
  "Acme Foods",
  "Green Future",
  "Safer Streets",
  "Apex Energy",
];
