import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readBrief } from "../src/formats/brief.ts";
import { range } from "../src/maths/lists.ts";
import { mean } from "../src/maths/statistics.ts";
import type { World } from "../src/procedures/scenario/world.ts";
import { assumptionsIn } from "../src/rehearsal/rehearse/assumptions.ts";
import { earlyIn } from "../src/rehearsal/rehearse/findings.ts";
import { planRehearsal } from "../src/rehearsal/rehearse/rehearse.ts";
import type { Family } from "../src/rehearsal/rehearse/seeds.ts";
import { optionsIn } from "../src/rehearsal/rehearse/spread.ts";
import { warningsIn } from "../src/rehearsal/rehearse/warnings.ts";
import type { Mean, OptionSpread, Sensitivity } from "../src/report/scenario/shape.ts";
import { played, withEdge, withKeyAssumption, withKnownSpread, withWarningSign } from "../test/rehearsals.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "./figure.ts";

// The tests use the first few cases, and these come after them.
const FIRST = 100;
const CASES = { assumptions: 40, planted: 100, clean: 200, forked: 3 };
/** A rehearsal has the most by default with scripts, and the fewest with a hosted model. */
const SEEDS = [100, 50, 20];

/** For each scenario, what is found with each number of seeds. No two scenarios share a seed. */
async function over<Found>(
  cases: number,
  make: (at: number) => Record<string, unknown>,
  find: (world: World, families: Family[]) => Found,
  first = FIRST,
): Promise<Found[][]> {
  const all: Found[][] = [];
  for (const at of range(cases)) {
    const [world, families] = await played(make(first + at), Math.max(...SEEDS), (first + at) * 1000);
    all.push(SEEDS.map((seeds) => find(world, families.slice(0, seeds))));
  }
  return all;
}

function rates<Found>(
  limit: typeof atLeast,
  name: string,
  all: Found[][],
  test: (one: Found, at: number) => unknown,
): Figure[] {
  return SEEDS.map((seeds, size) => {
    const { length } = all.filter((found, at) => test(found[size] as Found, at));
    const target = limit === atLeast ? 0.9 : 0.05;
    return limit(`${name}, ${seeds} seeds`, length / all.length, target, `${length} of ${all.length} scenarios`);
  });
}

async function assumptions(): Promise<Figure[]> {
  const [figures, all]: [Figure[], Sensitivity[][][]] = [[], []];
  for (const how of ["line", "peak", "reaction"] as const) {
    const found = await over(CASES.assumptions, (at) => withKeyAssumption(at, how), assumptionsIn, FIRST + all.length);
    figures.push(...rates(atLeast, `key assumption first (${how})`, found, ([first]) => first?.name === "key"));
    all.push(...found);
  }
  const isBlamed = ({ name, weight, turns }: Sensitivity) => name === "idle" && (weight > 0 || turns);
  return [...figures, ...rates(atMost, "idle assumption said to matter", all, (found) => found.some(isBlamed))];
}

async function warnings(): Promise<Figure[]> {
  const firstSign = (world: World, families: Family[]) => warningsIn(world, families, earlyIn(world)).signs[0]?.sign;
  const planted = await over(CASES.planted, (at) => withWarningSign(at, true), firstSign);
  const clean = await over(CASES.clean, (at) => withWarningSign(at, false), firstSign);
  return [
    ...rates(
      atLeast,
      "leading indicator is the first warning sign",
      planted,
      (sign) => sign?.kind === "indicator" && sign.indicator === "canary",
    ),
    ...rates(atMost, "warning sign claimed from noise", clean, Boolean),
  ];
}

async function gains(): Promise<Figure[]> {
  const verdictIn = (world: World, families: Family[]) => optionsIn(world, families)[1]?.gains?.[0]?.verdict;
  const planted = await over(CASES.planted, (at) => withEdge(at, 5), verdictIn);
  const clean = await over(CASES.clean, (at) => withEdge(at, 0), verdictIn);
  return [
    ...rates(atLeast, "gain found", planted, (verdict) => verdict === "better"),
    ...rates(atMost, "gain or loss claimed where there is none", clean, (verdict) => verdict !== "unclear"),
  ];
}

async function spreads(): Promise<Figure[]> {
  const goalIn = (world: World, families: Family[]) => (optionsIn(world, families)[0] as OptionSpread).goal;
  const all = await over(CASES.clean, (at) => withKnownSpread(at).written, goalIn);
  const holdsMean = ({ low, high }: Mean, at: number): boolean => {
    const known = withKnownSpread(FIRST + at).mean;
    return (low as number) <= known && known <= (high as number);
  };
  const bands = SEEDS.map((seeds, size) => {
    const held = mean(
      all.map((found, at) => {
        const [{ spread }, { below }] = [found[size] as OptionSpread["goal"], withKnownSpread(FIRST + at)];
        return below(spread.high) - below(spread.low);
      }),
    );
    const detail = `it held ${held.toFixed(3)} of the true spread, over ${all.length} scenarios`;
    return atMost(`band for 8 runs in 10 is off by, ${seeds} seeds`, Math.abs(held - 0.8), 0.03, detail);
  });
  return [...rates(atLeast, "95% interval holds the true mean", all, holdsMean), ...bands];
}

/** On records and real forks, as the command does it. */
async function forks(): Promise<Figure> {
  const pairs: [number, number][] = [];
  for (const at of range(CASES.forked)) {
    const { written, stillOpen } = withKnownSpread(FIRST + at);
    const file = join(SCRATCH, "forks.json");
    writeFileSync(
      file,
      JSON.stringify({ question: "Build?", seats: [{ name: "Town" }], agenda: [{ scenario: written }] }),
    );
    const options = {
      scripted: true,
      seeds: 100,
      forks: 1,
      seed: 1000 * (FIRST + at),
      out: join(SCRATCH, `forks-${at}`),
    };
    const prospect = await planRehearsal(await readBrief(file), options, { env: {}, say() {}, progress() {} });
    pairs.push([(await prospect.carryOut()).result.options[0]?.stillOpen ?? Number.NaN, stillOpen]);
  }
  const detail = pairs.map((pair) => pair.map((share) => share.toFixed(2)).join(" for ")).join(", ");
  return atMost(
    "share of the spread still open, off by",
    mean(pairs.map(([found, known]) => Math.abs(found - known))),
    0.1,
    detail,
  );
}

export async function benchRehearsal(): Promise<Figure[]> {
  return [...(await assumptions()), ...(await warnings()), ...(await gains()), ...(await spreads()), await forks()];
}
