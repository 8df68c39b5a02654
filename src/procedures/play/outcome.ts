import type { Source } from "../../core/events.ts";
import type { Quote } from "../../core/words.ts";
import type { Scores } from "../../games/scores.ts";
import type { Analysis } from "../../games/theory/findings.ts";
import type { Objective } from "../../games/variations.ts";

/** One set of moves. Lists are by player, and actions have the game's own names, however they were disguised. */
export interface Turn {
  round: number;
  /** In a dynamic game, from 1. */
  period?: number;
  /** Null for a player who gave no legal action. */
  actions: (string | null)[];
  /** Null if anyone gave none in this round, so that it did not count. */
  points: number[] | null;
  /** What each chose, if noise changed any. */
  meant?: (string | null)[];
  /** What each last announced, if any did. */
  said?: (string | null)[];
  /** Who was held to a pact or to their word, if any was. */
  bound?: boolean[];
}

/** A player announced one action, and freely chose another. */
interface BrokenWord {
  round: number;
  seat: string;
  said: string;
  did: string;
  /** If everyone heard it. */
  message: Quote | null;
}

export interface Player {
  seat: string;
  /** The game's name for their part. */
  part: string;
  /** What their moves count as. Null if they made none. */
  source: Source | null;
  type: string | null;
  objective: Objective;
  /** With taxes and subsidies: in all, and in a round that counted. */
  total: number;
  mean: number | null;
  regret: number | null;
  /** By action: how often it was played, and what the player saw it called. */
  counts: Record<string, number>;
  names: Record<string, string>;
  failures: number;
  brokenWords: number;
}

interface Failed {
  round: number;
  seat: string;
  reason: string;
}

export interface Play {
  game: string;
  rounds: number;
  /** A player was erased before it ended, so none of it counts. */
  abandoned?: true;
  hasTransfers: boolean;
  players: Player[];
  scores: Scores & {
    /** Subsidies less taxes in a round. */
    transferred: number | null;
    /** The share of rounds that did not count. */
    void: number;
    /** The share of announced actions that were not kept. */
    brokenWords: number | null;
  };
  /** The scores of all play up to each round, at 100 points or fewer. */
  curves: (Scores & { round: number })[];
  turns: Turn[];
  brokenWords: BrokenWord[];
  failed: Failed[];
}

export interface SolvedPlay extends Play {
  /** Of one round, with the transfers, the objectives and the types that were drawn. */
  theory: Analysis;
}
