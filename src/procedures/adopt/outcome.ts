import type { Count, Presence, Vote } from "../../choice/adoption/count.ts";
import type { Source } from "../../core/events.ts";
import type { Words } from "../../core/words.ts";
import type { Member } from "./roster.ts";
import type { Rules } from "./settings.ts";

export type Stand = "agree" | "comment" | "aside" | "object";

export interface Position {
  seat: string;
  stand: Stand;
  reason: Words | null;
  /** The chair wrote it down, and the member confirmed it. */
  isMinuted: boolean;
  /** False for an alternate's, where their voter or an earlier alternate gave one. */
  counts: boolean;
}

/** Words that decide nothing. */
export interface Remark {
  seat: string;
  source: Source;
  text: Words;
  /** The seat whose position it answers. */
  to: string | null;
}

export interface Suggestion extends Remark {
  /** What it would replace. Null if it would be added at the end. */
  passage: Words | null;
  /** A member moved it as their amendment. */
  isTakenUp: boolean;
}

export interface Poll extends Count {
  /** Null if the ballots are secret. */
  ballots: { seat: string; vote: Vote; counts: boolean }[] | null;
}

export interface Amendment {
  /** In the order of taking, counted through all rounds. */
  number: number;
  seat: string;
  reason: Words | null;
  /** Who wrote the wording, if the mover took up the mediator's. */
  suggestedBy: Source | null;
  /** The version with this amendment alone. */
  text: Words;
  /** `withdrawn` if its mover was erased before it was decided. */
  fate: "carried" | "lost" | "no-quorum" | "fell" | "withdrawn";
  /** The carried amendment that it clashed with, or the earlier one that it repeated. */
  fellTo: number | null;
  poll: Poll | null;
}

export interface Review {
  positions: Position[];
  /** Minutes that counted for nothing, as their members did not confirm them. */
  unconfirmed: { seat: string; stand: Stand; isDenied: boolean }[];
  attendance: Presence;
  remarks: Remark[];
  suggestions: Suggestion[];
}

export interface Version extends Review {
  number: number;
  text: Words;
  amendments: Amendment[];
}

export interface Objection {
  seat: string;
  version: number;
  reason: Words;
  /** `renewed` if its author objected to a later version. One that is `sustained` or `unanswered` stands. */
  fate: "resolved" | "minuted" | "sustained" | "unanswered" | "renewed";
  /** The later version whose review ended it. */
  endedIn: number | null;
}

export interface Adoption {
  result: "consensus" | "carried" | "rejected" | "no-quorum" | "no-voters";
  /** The adopted text, or null if none was. */
  text: Words | null;
  rules: Rules;
  /** How many votes there are, and how many of them make a quorum. */
  quorum: { needed: number; of: number };
  roster: Member[];
  versions: Version[];
  objections: Objection[];
  vote: Poll | null;
}

export const stands = ({ fate }: Pick<Objection, "fate">): boolean => fate === "sustained" || fate === "unanswered";
