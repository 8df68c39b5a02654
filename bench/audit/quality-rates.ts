import { range } from "../../src/maths/lists.ts";
import { type Random, seeded } from "../../src/maths/random.ts";
import { atLeast, atMost, type Figure } from "../figure.ts";

/** The checks were developed on the cases of FOLKMOOT_SEED=0. */
const SEED = process.env.FOLKMOOT_SEED ?? "1";
const CASES = Number(process.env.FOLKMOOT_CASES ?? 100);

export type Case = (random: Random, at: number) => Promise<boolean | null | undefined>;

/** A case that was not checked counts as not found, and as no alarm. */
async function rateOf(name: string, run: Case, cases: number): Promise<[rate: number, detail: string]> {
  const flags: unknown[] = [];
  for (const at of range(cases)) flags.push(await run(seeded(name, SEED, at), at));
  const [flagged, made] = [flags.filter(Boolean).length, flags.filter((flag) => typeof flag === "boolean").length];
  return [flagged / cases, `${flagged} of ${cases} cases${made < cases ? `; ${cases - made} not checked` : ""}`];
}

export async function found(name: string, run: Case, cases = CASES): Promise<Figure> {
  const [rate, detail] = await rateOf(name, run, cases);
  return atLeast(`Found: ${name}`, rate, 0.9, detail);
}

export async function falseAlarms(name: string, run: Case, cases = CASES): Promise<Figure> {
  const [rate, detail] = await rateOf(name, run, cases);
  return atMost(`False alarms: ${name}`, rate, 0.05, detail);
}
