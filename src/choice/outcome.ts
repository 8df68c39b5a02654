import type { BallotKind, Election } from "./election.ts";

// What every rule gives, as plain JSON. Options are named by id. Figures are for showing, in voters and in the
// currency: the rule decided on exact ones.

/** A sentence that names options by id, so that their names stay apart from its own words. */
export type Sentence = (string | { option: string })[];

/** Options that the rule could not tell apart, at a point where it had to. */
export interface Tie {
  among: string[];
  /** Such as "for first place" or "for elimination in round 3". */
  at: string;
  /** Those that the tie-break favoured. */
  favoured: string[];
  /** `draw` is the seeded order. Any other value says in a few words what broke it, such as "the lower cost". */
  by: string;
}

export interface Round {
  /** Of the options still in the count. */
  totals: Record<string, number>;
  /** Ballots that no longer count for anyone. */
  exhausted: number;
  elected: string[];
  eliminated: string[];
  what: Sentence;
}

export type Picture =
  | { kind: "totals"; unit: string; totals: Record<string, number> }
  /** `quota` is what it takes to be elected, where that is fixed. */
  | { kind: "rounds"; unit: string; quota: number | null; rounds: Round[] }
  /** `preferred[i][j]` voters put `options[i]` above `options[j]`. */
  | { kind: "pairwise"; options: string[]; preferred: number[][] }
  /** For each project, in the order of choosing and then of support. `available` is what its supporters had left. */
  | {
      kind: "budget";
      budget: number;
      spent: number;
      projects: { option: string; cost: number; support: number; won: boolean; available: number | null }[];
    }
  | { kind: "funding"; pool: number; projects: { option: string; donors: number; given: number; matched: number }[] };

export interface Outcome {
  /** In the order of winning. */
  winners: string[];
  ties: Tie[];
  /** Why it came out so, in a few plain sentences. */
  why: Sentence[];
  /** Why each option that lost did, where the rule can say. */
  whyNot: Record<string, Sentence>;
  pictures: Picture[];
  /** Every winning set that some way of breaking the ties gives, where the rule can list them. */
  alternatives?: string[][];
}

/** An outcome with nothing said of it. */
export const UNTOLD: Omit<Outcome, "winners"> = { ties: [], why: [], whyNot: {}, pictures: [] };

export interface Terms {
  /** How many winners. */
  seats: number;
  /** The options' positions in a seeded order. A tie that nothing else breaks goes to the earlier. */
  draw: readonly number[];
  /** Only the winners will be read, so the rule need not look for other ways to break its ties. */
  winnersOnly?: boolean;
}

export interface Rule {
  /** As `--rule` takes it. */
  name: string;
  /** For a heading, and one sentence on how it works. */
  title: string;
  summary: string;
  /** The ballots that it can count. The first is what it asks for. */
  ballots: readonly BallotKind[];
  /** `one` winner; some `seats`; or projects within a `budget`. */
  chooses: readonly ("one" | "seats" | "budget")[];
  /** There is at least one option and one ballot that is not empty, and `seats` is at most the options. */
  count(election: Election, terms: Terms): Outcome | Promise<Outcome>;
}

type Piece = string | number | { option: string } | readonly { option: string }[];

export const named = (option: string): { option: string } => ({ option });

/** say`${named(id)} won with ${votes} votes.` Numbers get separators, and a list of options its commas and "and". */
export function say(strings: TemplateStringsArray, ...pieces: readonly Piece[]): Sentence {
  const spelled = (piece: Piece = ""): Sentence => {
    if (typeof piece === "number") return [piece.toLocaleString("en", { maximumFractionDigits: 2 })];
    if (typeof piece === "string" || "option" in piece) return [piece];
    return piece.flatMap((one, at) => (at === 0 ? [one] : [at === piece.length - 1 ? " and " : ", ", one]));
  };
  const sentence: Sentence = [];
  for (const part of strings.flatMap((literal, at) => [literal, ...spelled(pieces[at])])) {
    if (typeof part === "string" && typeof sentence.at(-1) === "string") sentence.push(`${sentence.pop()}${part}`);
    else if (part !== "") sentence.push(part);
  }
  return sentence;
}

export const spell = (sentence: Sentence, nameOf: (option: string) => string): string =>
  sentence.map((part) => (typeof part === "string" ? part : nameOf(part.option))).join("");
