import type { Code, OneOff, Passage, Span, Theme, Written } from "../../opinion/themes/shape.ts";

// What a consultation's table brought to the record, and what the `consult` step made of it.

export interface OpenQuestion {
  /** `q1`, `q2` and so on, in the table's order. */
  id: string;
  text: string;
  /** People give here an argument that they do not hold. */
  isReported: boolean;
}

export interface ClosedQuestion {
  text: string;
  /** In the order to show them: a scale's own, or else the commonest first. */
  options: string[];
  /** One person may tick several. */
  isMultiple: boolean;
}

export interface Respondent {
  id: string;
  /** By the position of the closed question: the options ticked, or none. */
  closed: string[][];
  /** By the position of the `by` column: their value, or "" if they gave none. */
  traits: string[];
  /** False if they asked not to be published. They are counted, and never quoted. */
  mayPublish: boolean;
}

export type Fate = "empty" | "duplicate" | "excluded";

export interface UnusedRow {
  /** As the file numbers it. */
  row: number;
  fate: Fate;
  /** A phrase such as "the same id and answers as row 4". It holds nobody's words or contact details. */
  reason: string;
}

/** Every row of the table is a respondent, was erased, or is among the unused. */
export interface Returns {
  open: OpenQuestion[];
  closed: ClosedQuestion[];
  /** The headings of the columns to break results down by. */
  by: string[];
  /** The heading of the do-not-publish column, if there is one. */
  doNotPublish: string | null;
  /** In the table's order, without the erased. */
  respondents: Respondent[];
  /** Theirs, in the same order. */
  answers: Written[];
  erased: number;
  unused: UnusedRow[];
}

/** Responses that are copies of one text. */
export interface Campaign {
  /** `c1`, `c2` and so on, the largest first. */
  id: string;
  responses: string[];
  /** Those of them that add or change something. */
  personalised: string[];
  /** The copy that is most like the others. */
  text: Passage;
}

/** A passage that could identify its writer, or someone else. It is held back until the officer has seen it. */
export interface Flag extends Passage {
  /** `f1`, `f2` and so on. */
  id: string;
  /** Such as `job`, `years`, `age`, `health`, `family`, `place`, `name` or `organisation`. */
  reasons: string[];
  /** The telling words, as spans of the answer. They are masked if the officer so chooses. */
  details: Span[];
}

/** The outcome of a `consult` step. It holds no one's words. */
export interface Coding {
  themes: Theme[];
  codes: Code[];
  oneOffs: OneOff[];
  campaigns: Campaign[];
  flags: Flag[];
  /** `read`: the chat model read every answer. `sift`: embeddings did, and the chat model judged some doubtful cases. */
  method: "read" | "sift";
  /** The doubtful pairs of an answer and a theme, and how many of them the chat model judged. */
  doubtful: number;
  judged: number;
  /** No count below this is shown for a group. */
  minCell: number;
  /** What a reader should know about this coding, as sentences. */
  caveats: string[];
}
