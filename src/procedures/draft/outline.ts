/** Words of the paper. Code cut them from its text, so they are never a model's. */
export interface Tie {
  quote: string;
  /** Such as `page 3, under "Costs"`. */
  place: string;
  /** Where they start in the paper's text. */
  from: number;
}

/** Who picked something out: rules of wording alone, or a model. */
export type Chooser = "rules" | "model";

/** An interest, an issue or an option. */
export interface Point {
  text: string;
  /** Whether `text` is the paper's own wording, or a model's summary of the passage. */
  wording: "paper" | "model";
  passage: Tie;
  chosenBy: Chooser;
}

export interface Stakeholder {
  name: string;
  /** Where the paper names them. */
  passage: Tie;
  /** Where it gives their own view, if it does. */
  voice: Tie | null;
  /** It wrote the paper, or takes the decision. */
  decides: boolean;
  interests: Point[];
  chosenBy: Chooser;
}

export interface Missing {
  name: string;
  /** `unheard`: the paper names them, and gives no view of theirs. `unmentioned`: a suggestion, not from the paper. */
  kind: "unheard" | "unmentioned";
  why: string;
  /** Where they are named or, for a suggestion, the passage that prompted it. */
  passage: Tie | null;
  chosenBy: Chooser;
}

/** The file that the paper was read from. */
export interface Source {
  /** The name of its copy, beside the brief. */
  file: string;
  pages: number | null;
  words: number;
  /** What could not be read. */
  notes: string[];
}

/** What a paper says of who has a stake, and in what. */
export interface Outline {
  source: Source | null;
  /** The question for the brief. `title` is the last resort. */
  proposed: { text: string; wording: "given" | "paper" | "model" | "title" };
  /** Those with most at stake in the paper come first. */
  stakeholders: Stakeholder[];
  /** How many of them the brief seats. */
  seated: number;
  issues: Point[];
  options: Point[];
  /** Sentences with quantities, from which an analyst might make indicators. */
  figures: Tie[];
  missing: Missing[];
  /** What a model offered and the paper does not bear out. */
  dropped: { what: "stakeholder" | "interest" | "issue" | "option"; text: string; why: string }[];
  /** Where the draft is weaker than it might be, such as a part on which the model failed. */
  caveats: string[];
}
