/** A run to ask about: a debate and a vote among scripted seats, with background documents. */
export interface Case {
  question: string;
  documents: Record<string, string>;
  speeches: Record<string, string[]>;
  /** Each seat's choice, as a place among the options. */
  vote: { options: string[]; ballots: number[] };
  /** With words that the right citation holds. */
  answerable: [question: string, cited: string][];
  unanswerable: string[];
}
