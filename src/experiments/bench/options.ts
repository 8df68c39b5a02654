import type { ScaffoldName } from "../../core/mind.ts";
import type { ModelSettings } from "../../core/model.ts";
import type { Stance } from "../../games/negotiation/stances.ts";
import type { Settings as Deciding, Talk } from "../../procedures/decide/settings.ts";
import type { Settings as Negotiating } from "../../procedures/negotiate/settings.ts";
import type { Caps } from "../account.ts";

/** One value of each setting that a benchmark can vary. */
export interface Levels {
  agent: "model" | "solver" | "random";
  scaffold: ScaffoldName;
  tools: Deciding["tools"];
  condition: "team" | "central" | "full-sight" | "no-talk";
  rounds: number;
  length: number;
  links: Extract<Talk["links"], string>;
  mediator: Negotiating["mediator"];
  /** `auto` is four for each party. */
  texts: number | "auto";
}

export type Factor = keyof Levels;

/** Each list's first value is the baseline for the others. */
export type Factors = { [Name in Factor]?: Levels[Name][] };

export interface BenchOptions extends Factors, Caps, Pick<ModelSettings, "temperature" | "reasoning"> {
  model?: string;
  /** In US dollars for a million tokens. */
  price?: ModelSettings["price"];
  preset?: "paper";
  level?: ("given" | "inferred")[];
  closing?: Deciding["closing"];
  probes?: boolean;
  /** A party is given by its name, or by its place from 1. */
  stance?: [party: string, stance: Stance][];
  /** For generated tasks. */
  agents?: number;
  size?: number;
  unevenness?: number;
  /** The most tasks from each suite. */
  limit?: number;
  /** Seeds for each task. */
  repeat?: number;
  seed?: number;
  /** No new task begins after so long. */
  minutes?: number;
  concurrency?: number;
  workers?: boolean;
  out?: string;
}
