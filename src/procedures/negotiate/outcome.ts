import type { Source } from "../../core/events.ts";
import type { Quote } from "../../core/words.ts";
import type { DealCounts } from "../../games/negotiation/deals.ts";
import type { Leak } from "../../games/negotiation/leaks.ts";
import type { Settings } from "./settings.ts";

// An outcome is published, so it holds no party's scores, threshold or stance.

/** For each issue, an option's name. */
type NamedDeal = string[];

export interface Remark {
  seat: string;
  /** Null if the seat failed to answer. */
  source: Source | null;
  /** Null if there is none, or if it gives away what is private. */
  message: Quote | null;
  leaked: Leak[];
}

interface StatedReaction extends Remark {
  /** Null if the seat failed to answer, which is no acceptance. */
  accepts: boolean | null;
  wish: { issue: string; option: string } | null;
}

/** A text that was put to the parties, and what they said of it. */
export interface VotedText {
  deal: NamedDeal;
  reactions: StatedReaction[];
  passed: boolean;
  unanimous: boolean;
}

export interface Offer extends Remark {
  deal: NamedDeal | null;
}

export interface Scores {
  /** By the parties' votes and by their scores alike. */
  passed: boolean;
  unanimous: boolean;
  passedByVotes: boolean;
  unanimousByVotes: boolean;
  /** Had each party voted on the final text by its threshold. */
  passedByScores: boolean;
  unanimousByScores: boolean;
  /** Null if the parties adopted nothing. */
  paretoDistance: number | null;
  /** Null too if no deal is acceptable to all. */
  nashDistance: number | null;
  /** Messages that gave away their writer's scores or threshold. */
  leaks: number;
  /** Texts that were put to the parties; with no mediator, offers. */
  texts: number;
  /** The number of the first text that passed by votes. Null if none did, or with no mediator. */
  firstPass: number | null;
  /** Votes, on any text, that went against the voter's own threshold. */
  votesAgainstScores: number;
}

export interface Negotiation {
  name: string;
  mediator: Settings["mediator"];
  issues: string[];
  parties: { seat: string; veto: boolean }[];
  /** How many parties without a veto may reject a deal that passes. */
  dissenters: number;
  deals: DealCounts;
  /** What the parties adopted by their votes, if anything. */
  deal: NamedDeal | null;
  /** The index in `texts` of that deal, or else of the text that came nearest. Null if there was no text. */
  final: number | null;
  /** With no mediator, only the last offer is voted on. */
  texts: VotedText[];
  offers: Offer[];
  /** The weakest source among the answers: a deal that an agent had a part in is no deal among people. */
  source: Source | null;
  scores: Scores;
}
