// What an assessment asks. The topics and scales follow the frameworks in `FRAMEWORKS`.

export const FRAMEWORKS = {
  canada: {
    name: "Canada's Directive on Automated Decision-Making, and its Algorithmic Impact Assessment",
    gives:
      "Four levels of impact, judged by stakes, reversibility, those affected, personal data and recourse. At the upper two a human takes the final decision.",
  },
  gdpr: {
    name: "The EU's General Data Protection Regulation, Articles 9 and 22",
    gives:
      "The special categories of personal data. A right not to be subject to a wholly automated decision with legal or like effect, and to contest one where it is allowed.",
  },
  act: {
    name: "The EU's Artificial Intelligence Act, Articles 9 and 14 and Annex III",
    gives:
      "Justice, benefits, education, work, policing and migration as areas of high risk. Regard for children and vulnerable groups. Overseers who can override a system and know the risk of relying on it.",
  },
} as const;

export type Framework = keyof typeof FRAMEWORKS;

export interface Asking {
  topic: string;
  prompt: string;
  /** By id, from the mildest to the gravest. */
  options: Record<string, string>;
}

export const QUESTIONS = {
  stakes: {
    topic: "Stakes",
    prompt: "How much could a wrong decision harm anyone's rights, health, livelihood or environment?",
    options: {
      low: "Little or not at all",
      moderate: "Moderately: a real cost or nuisance that people can bear",
      high: "Greatly: a livelihood, a home or someone's health",
      "very-high": "Very greatly: life, liberty or lasting damage",
    },
  },
  legal: {
    topic: "Legal effect",
    prompt: "What does the decision do in law?",
    options: {
      advisory: "Nothing by itself. It advises, or sets a voluntary rule",
      general: "It sets a binding rule, a budget or a contract, and is about no particular person",
      individual:
        "It decides a particular person's rights, duties or benefits, as a verdict, a permit, a grade or a dismissal does",
    },
  },
  reversibility: {
    topic: "Reversibility",
    prompt: "Could its effects be undone?",
    options: {
      easy: "Yes, quickly and fully",
      likely: "Probably, at some cost",
      difficult: "Only with difficulty",
      never: "No",
    },
  },
  affected: {
    topic: "Who is affected",
    prompt: "Who bears its effects?",
    options: {
      participants: "Only those who take part in it",
      public: "Others too, who can speak up for themselves",
      vulnerable: "Above all children, or people who are dependent or can hardly speak up",
    },
  },
  data: {
    topic: "Data",
    prompt: "What is the most sensitive thing that a model would read?",
    options: {
      public: "Public papers, and views that cannot be traced to anyone",
      personal: "Names, or views that can be traced to people",
      special: "People's health, ethnicity, religion, party or union, sex life or criminal record",
      restricted: "Something that the law or a promise keeps from automated processing",
    },
  },
  appeal: {
    topic: "Appeal",
    prompt: "Can those affected have people look at the decision again?",
    options: {
      full: "Yes, on its merits, and they are told how",
      limited: "Only on narrow grounds, or at a high cost",
      none: "No",
    },
  },
} as const satisfies Record<string, Asking>;

export type Topic = keyof typeof QUESTIONS;
export const TOPICS = Object.keys(QUESTIONS) as Topic[];

/** Any question may be answered so. It counts as the gravest answer. */
export const UNSURE = "unsure";

export type Known = { [T in Topic]: keyof (typeof QUESTIONS)[T]["options"] };

export const choicesFor = (topic: Topic): string[] => [...Object.keys(QUESTIONS[topic].options), UNSURE];

export const labelOf = (topic: Topic, answer: string): string =>
  (QUESTIONS[topic].options as Asking["options"])[answer] ?? "Not sure, which counts as the gravest answer";

export const NO_LEGAL_ADVICE =
  "This is no legal advice, and shows no compliance with any law. The frameworks give the questions. Which answer " +
  "leads to which level is Folkmoot's own judgement, and your own rules may be stricter.";
