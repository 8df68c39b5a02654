import type { Interval } from "../../maths/statistics.ts";
import type { Span } from "../../opinion/spans.ts";
import type { Stance, Theme } from "../../opinion/themes/shape.ts";
import type { Decision } from "../../procedures/consult/changes.ts";
import type { Coding, OpenQuestion, UnusedRow } from "../../procedures/consult/shape.ts";

/** People, with every campaign's copies and with none of them. */
export interface Count {
  all: number;
  withoutCampaigns: number;
}

/** Null where the count is hidden, because it could identify someone or let another hidden count be worked out. */
export type Cell = number | null;

/** Verbatim, but for contact details and masked words. */
export interface Quotation {
  response: string;
  question: string;
  text: string;
  stance: Stance;
  /** The id of the campaign that it came with. */
  campaign: string | null;
}

/** One theme among the answers to one question. */
export interface Finding {
  theme: string;
  count: Count;
  stances: Record<Stance, number>;
  quotations: Quotation[];
}

export interface PublishedTheme extends Theme {
  /** The ids of those who raised it under any of its questions. */
  responses: string[];
  count: Count;
  /** The officer's, or "". */
  reply: string;
}

export interface PublishedPoint {
  id: string;
  /** Null, like `text`, if the writer is not to be published or the passage is held back. */
  response: string | null;
  text: string | null;
  heldBack: "do-not-publish" | "flagged" | null;
  concern: string | null;
  reply: string;
}

export interface PublishedQuestion extends OpenQuestion {
  answered: Count;
  /** The most raised first. Themes that nobody raised here come last, with counts of 0. */
  findings: Finding[];
  /** The most pressing first. */
  oneOffs: PublishedPoint[];
  /** Answers that carry no theme and no one-off point. */
  uncoded: number;
}

export interface ClosedCount {
  text: string;
  isMultiple: boolean;
  answered: Count;
  options: { label: string; count: Count }[];
}

/** All responses, campaigns' too. Each list of cells follows `groups`. */
export interface Breakdown {
  column: string;
  /** Small groups are pooled, unnamed, in a last one. */
  groups: { label: string; size: Cell; isPooled: boolean }[];
  themes: { theme: string; cells: Cell[] }[];
  closed: { question: string; options: { label: string; cells: Cell[] }[] }[];
}

/** The coding against the officer's own, on answers drawn at random. The model never learns from those. */
export interface Accuracy {
  /** Answers checked, and those drawn before the last of them that were passed over. */
  checked: number;
  skipped: number;
  /** Of the themes given, the share that the officer gave too; and the other way round. Null if there were none. */
  precision: Interval | null;
  recall: Interval | null;
  /** The share of answers whose themes were all as the officer had them. */
  exact: Interval;
  themes: { theme: string; agreed: number; extra: number; missed: number }[];
}

export interface PublishedStatement {
  /** Null if the mediation found no common ground, or all of it is held back. */
  text: string | null;
  /** `edited` is the officer's version of the mediator's, and `officer` has no mediation behind it. */
  author: "mediator" | "edited" | "officer";
  sources: string[];
  dissent: { text: string; sources: string[] }[];
  /** Sentences to print with it: who chose it, its estimated support, why there is none, what is held back. */
  notes: string[];
}

/** All that may be published, and nothing else. The page, the Word file, the sheets and the JSON are made from it. */
export interface Consultation {
  title: string;
  /** When the record was opened. */
  date: string;
  status: "draft" | "signed";
  signed: { name: string; role: string; time: string } | null;
  rows: { used: number; empty: number; duplicate: number; excluded: number };
  /** `row` is null for a response that was erased, or that the officer excluded. The second has its id. */
  unused: (Omit<UnusedRow, "row"> & { row: number | null; response?: string })[];
  respondents: Count;
  /** How many are counted and never quoted, at their own wish or the officer's. */
  unpublished: number;
  campaigns: { id: string; responses: string[]; personalised: number; text: string | null }[];
  closed: ClosedCount[];
  questions: PublishedQuestion[];
  themes: PublishedTheme[];
  breakdowns: Breakdown[];
  minCell: number;
  /** Passages that could identify someone. Their words, and why they were flagged, are given in review alone. */
  flagged: { id: string; response: string; question: string; decision: Decision | null }[];
  coding: Pick<Coding, "method" | "doubtful" | "judged" | "caveats"> & {
    /** Always `model-labelled`. */
    label: string;
    models: string[];
    embedder: string;
    /** Written answers, and those of them that the officer has recoded, confirmed or checked. */
    answers: number;
    reviewed: number;
    /** Null until some of the sample is checked. */
    accuracy: Accuracy | null;
  };
  statement: PublishedStatement | null;
  /** Each sitting of review, oldest first, with a sentence for each kind of change. It holds no respondent's words. An erasure or a mediation has no `via`. */
  history: { time: string; by: string; via: string; changes: string[] }[];
  /** What is left to do before signing, as sentences. None of it bars a signature. */
  outstanding: string[];
  /** What was made of the file. */
  notes: string[];
  /** Rises with each save in review, each erasure, and a mediation. */
  revision: number;
}

// What the officer sees in review. None of it is published.

export interface AnswerInReview {
  response: string;
  question: string;
  text: string;
  /** From 0 to 1: how sure the model is of its least sure judgement on this answer. */
  certainty: number;
  /** Whether the officer has recoded, confirmed or checked it. */
  isReviewed: boolean;
  /** How many gave these very words, this one included. Recoding one recodes them all. */
  copies: number;
  /** The themes that it carries, and those that it nearly does. */
  codes: { theme: string; has: boolean; chance: number; stance: Stance; span: Span }[];
  campaign: string | null;
  /** The writer's own wish, which the officer cannot overrule. */
  mayPublish: boolean;
  isWithheld: boolean;
  /** The reason, if the officer excluded the response. */
  excluded: string | null;
}

/** It shows none of the model's codes, so that they cannot sway the check. */
export interface AnswerInSample {
  response: string;
  question: string;
  text: string;
  /** The officer's, once checked. */
  themes: string[] | null;
}

export interface FlagInReview {
  id: string;
  response: string;
  question: string;
  text: string;
  masked: string;
  reasons: string[];
  decision: Decision | null;
  /** Whether the report would print it, were it published. These come first. */
  isWanted: boolean;
}

export interface PointInReview {
  id: string;
  response: string;
  question: string;
  text: string;
  concern: string | null;
  heldBack: PublishedPoint["heldBack"];
  reply: string;
  isDismissed: boolean;
  /** The theme that it became. */
  theme: string | null;
}
