import type { Matter, Value } from "../proceedings/matters.ts";
import type { Basis } from "../proceedings/stances.ts";

// A stakeholder map as plain JSON: what `folkmoot stakeholders --json` prints, and all that its page is made from.

/** A seat, or a group of them. */
export interface Party {
  id: string;
  name: string;
  kind: "person" | "simulated" | "delegate" | "group";
  /** How many it stands for. */
  size: number;
  /** `guess` if any of its stands holds a proxy's guess. */
  basis: Basis;
  /** The names of a group's members, where that gives nothing away. */
  members?: string[];
}

export interface Stand {
  party: string;
  /** A place in `moments`. */
  moment: number;
  /** From -1 to 1 on a scale, or the option that was picked. For a group: its mean, or what most of it picked. */
  value: Value;
  basis: Basis;
  /** How many answers it is made of. */
  answers: number;
}

export interface Topic extends Matter {
  /** Oldest first. */
  stands: Stand[];
  /** Its text changed between moments, so a changed stand need not be a changed mind. */
  isAmended: boolean;
}

export type Bond = "allied" | "opposed" | "mixed";

/** How often two parties were on the same side and on opposite sides, going by their last word on each matter. */
export interface Tie {
  between: [string, string];
  same: number;
  opposite: number;
  bond: Bond;
  /** How often two who picked sides by tossing a coin would be as lopsided in this direction. */
  chance: number;
  /** At each moment at which both took a side. */
  course: { moment: number; same: number; opposite: number; bond: Bond }[];
}

/** An inference: `moved` came nearer to `toward`, having heard them in between. */
export interface Influence {
  toward: string;
  moved: string;
  /** How many such moves there were, and how many of them had no other candidate. */
  moves: number;
  sole: number;
  /** Each move counts for its length, as a share of the whole scale, divided among its candidates. One who was taken up gets three shares. */
  weight: number;
  /** The mover also replied to them, named them or repeated their words. */
  isTakenUp: boolean;
  /** The weaker of the two parties' bases. */
  basis: Basis;
  /** The longest move, for a single seat. `quote` is something that everyone heard `toward` say in between. */
  example: { matter: string; from: Value; to: Value; moment: number; quote: string | null } | null;
}

/** Of the named seats that heard one party, how many moved toward it on balance, and how many away. */
export interface Pull {
  party: string;
  toward: number;
  away: number;
  /** How much nearer they came in all, in whole scales. A move by someone who took the party up counts three times. */
  weight: number;
  /** How often any party would draw as large a share of them, if each were as likely to go either way. */
  chance: number;
}

/** In a scenario: how much better one party ended under an option than if another had always waited. */
export interface Effect {
  step: string;
  option: string;
  by: string;
  on: string;
  points: number;
}

/** Who could have changed one decision. */
export interface Pivot {
  step: string;
  title: string;
  /** How it was decided, and what came of it. */
  rule: string;
  result: string;
  /** False where nothing was decided, and a simple majority is supposed. */
  isByRule: boolean;
  basis: Basis;
  /** Those who could have changed the result alone. Null if the record cannot show it. */
  parties: { party: string; how: string }[] | null;
  notes: string[];
}

export interface StakeholderMap {
  question: string;
  /** The hash of the record's last event. */
  head: string;
  /** It shows how named people answered in private. */
  isPrivate: boolean;
  /** The brief's, for example that the people are invented. */
  notice: string | null;
  parties: Party[];
  moments: { step: string; title: string }[];
  /** Those that were decided on come first, and then the most divisive. */
  matters: Topic[];
  ties: Tie[];
  /** Parties of whom every two are allied. */
  alliances: string[][];
  /** The strongest first. */
  influences: Influence[];
  /** The strongest first. */
  pulls: Pull[];
  /** Moves by the seats that are shown which were toward nobody whom they had heard. */
  unexplained: number;
  /** The largest first. */
  effects: Effect[];
  pivots: Pivot[];
  /** What this record cannot show, or this copy leaves out. */
  limits: string[];
}
