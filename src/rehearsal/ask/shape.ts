import type { Spending } from "../../report/result.ts";
import type { RunOptions } from "../../run/run.ts";

/** Whose eyes the companion reads with. With neither, it reads what is public. */
export interface Clearance {
  /** A seat's id or name: what it heard is read too. */
  as?: string;
  /** Private facts, answers, thoughts and prompts are read too. */
  private?: boolean;
}

/** Give a question or a draft. `out` is where a draft's fork is kept. Without it, the fork is deleted afterwards. */
export interface AskRequest extends Clearance, RunOptions {
  question?: string;
  /** The text of a proposal, to be put to the simulated stakeholders. */
  draft?: string;
  /** Use the models and endpoints that the record names. */
  trust?: boolean;
  /** Names the record in messages. */
  file?: string;
}

/**
 * Whose words a passage holds. `simulated` is a model's or a script's seat, `proxy` a model's guess at a person's view,
 * and `record` the engine's own account of the proceedings.
 */
export type Voice = "document" | "person" | "simulated" | "proxy" | "record";

export interface Citation {
  /** Verbatim. */
  quote: string;
  /** For a reader: `traffic-study.pdf, page 3`, or `debate/round-1, speech`. */
  place: string;
  voice: Voice;
  /** Who said it, with what they are: `Shopkeepers (simulated)`. Null for a document or the record itself. */
  speaker: string | null;
  /** The id of the event that holds it. */
  event: string;
}

export interface AnswerSentence {
  text: string;
  /** A model's own wording, which its citations bear out. Otherwise the text is the passage itself. */
  isWritten: boolean;
  /** Such as `Simulated, not a person's view`. Show it beside the text wherever it is not null. */
  caveat: string | null;
  /** Places in the reply's `citations`, from 0. */
  citations: number[];
}

interface Replied {
  /** What was read, in words. */
  scope: string;
  notes: string[];
  usage: Spending;
  /** The head of the record that was asked. */
  head: string;
}

export interface Answer extends Replied {
  kind: "answer";
  question: string;
  /** False where the sources hold no answer. */
  answered: boolean;
  /** The sentences with their caveats and citation marks, or the words that say there is no answer. */
  answer: string;
  sentences: AnswerSentence[];
  citations: Citation[];
  /** Where there is no answer: the passages that came nearest. */
  nearest: Citation[];
  /** How many of a model's sentences failed their check. */
  cut: number;
}

export interface Objection {
  seat: string;
  name: string;
  /** `member` or `delegate`. */
  role: string;
  /** From "Strongly against" to "Strongly in favour". */
  stance: string;
  /** From 0 to 4. */
  support: number;
  objection: string | null;
  /** What would meet the objection. */
  remedy: string | null;
}

export interface Objections extends Replied {
  kind: "objections";
  draft: string;
  simulated: true;
  /** Says that these are no person's views. */
  caveat: string;
  /** The least in favour first. */
  objections: Objection[];
  failed: { seat: string; name: string; reason: string }[];
}

export type Reply = Answer | Objections;
