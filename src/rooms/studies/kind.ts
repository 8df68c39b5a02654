import type { Level } from "../../core/level.ts";
import type { Prospect } from "../../run/run.ts";
import type { Attendant } from "../../run/sitting.ts";
import type { Stock } from "../backstage/line.ts";
import type { Order } from "../shapes/studies.ts";
import type { Lodged } from "./home.ts";

/** What a study is planned with. */
export interface Means {
  /** The folder of its uploads, or of the facilitator's copy of its run, or of its audit's `result.json`. */
  given: string;
  /** `out` is where it writes. The files at the top of it are offered, and `report.html` is shown. */
  options: { out: string; embedder?: string; concurrency: number };
  stock: Stock;
  attendant: Attendant;
  /** It is planned once to show its cost, and again when that is agreed. */
  isAgreed: boolean;
}

export interface Plan {
  title: string;
  level?: Level;
  /** What it would take of models. Without this, it is carried out at once. */
  needs?: Pick<Prospect, "estimate" | "models" | "recipients">;
  /** Until its cost is agreed, `carryOut` calls no model, and does what it can without. */
  hasFreePart?: boolean;
  /** Gives the reason if it stopped short, but has something to show. */
  carryOut(): Promise<string | undefined>;
}

export interface Kind<Name extends Order["kind"] = Order["kind"]> {
  /** Whether it carries on in an `out` that it left unfinished. Otherwise it starts again. */
  resumes?: boolean;
  /** Which of the files at the top of `out` are offered, where that is not all but its working ones. */
  offers?(name: string): boolean;
  plan(order: Lodged<Name>, means: Means): Promise<Plan>;
}
