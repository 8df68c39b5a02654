import type { Campaign } from "../../opinion/campaigns.ts";
import type { Flag } from "../../opinion/identifying.ts";
import type { Code, OneOff, Theme, Written } from "../../opinion/themes/shape.ts";

export type { Campaign, Flag };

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
