import type { Span } from "../spans.ts";

/** Towards what the question proposes or asks about, in the passage that raises a theme. */
export const STANCES = ["supports", "opposes", "mixed", "unclear"] as const;
export type Stance = (typeof STANCES)[number];

/** One person's written answer to one open question, by their ids. */
export interface AnswerId {
  response: string;
  question: string;
}

export interface Written extends AnswerId {
  text: string;
}

export interface Passage extends AnswerId {
  span: Span;
}

export interface Theme {
  /** `t1`, `t2` and so on. It outlasts a renaming, and is never used again. */
  id: string;
  name: string;
  /** Empty if there is none. */
  description: string;
  /** The ids of the open questions whose answers may carry it. */
  questions: string[];
  /** `given` in the officer's list, `found` in the responses, or `added` in review. */
  origin: "given" | "found" | "added";
}

/** A model's judgement on one answer and one theme. Where there is none, the answer plainly does not raise it. */
export interface Code extends Passage {
  theme: string;
  /** That the answer raises the theme. It is coded so from 0.5, and those nearest 0.5 are reviewed first. */
  chance: number;
  stance: Stance;
  /** Set if a capable chat model was asked, so that learning does not throw its judgement away. */
  judged?: true;
  /** The chance before any correction was learnt from, if it differs. Learning starts from it, so no lesson counts twice. */
  first?: number;
}

/** The officer's word on one answer and one theme. */
export interface Lesson extends AnswerId {
  theme: string;
  has: boolean;
}

/** A point that no theme covers, and that hardly anyone else made. */
export interface OneOff extends Passage {
  /** `o1`, `o2` and so on, the most pressing first. */
  id: string;
  /** Why it may not wait, such as `safety`, `law` or `equality`. */
  concern: string | null;
}

export const answerKey = ({ response, question }: AnswerId): string => `${question} ${response}`;

export const isCoded = ({ chance }: Pick<Code, "chance">): boolean => chance >= 0.5;
