import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readBrief } from "../src/formats/brief.ts";
import { range } from "../src/maths/lists.ts";
import { mean } from "../src/maths/statistics.ts";
import { planRehearsal } from "../src/rehearsal/rehearse/rehearse.ts";
import type { Findings, OptionSpread } from "../src/report/scenario/shape.ts";
import { rehearsed, withEdge, withKeyAssumption, withKnownSpread, withWarningSign } from "../test/rehearsals.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "./figure.ts";

// The tests use the first few cases, and these come after them.
const FIRST = 100;
const CASES = { planted: 40, clean: 100, forked: 3 };
/** A rehearsal has the most by default with scripts, and the fewest with a hosted model. */
const SEEDS = [100, 50, 20];

/** For each scenario, its findings with each number of seeds. No two share a seed. */
async function over(
  cases: number,
  make: (at: number) => Record<string, unknown>,
  first = FIRST,
): Promise<Findings[][]> {
  const all: Findings[][] = [];
  for (const at of range(cases)) {
    const findings = await rehearsed(make(first + at), Math.max(...SEEDS), (first + at) * 1000);
    all.push(SEEDS.map((seeds) => findings(seeds)));
  }
  return all;
}

function rates(
  limit: typeof atLeast,
  name: string,
  all: Findings[][],
  test: (one: Findings, at: number) => unknown,
): Figure[] {
  return SEEDS.map((seeds, size) => {
    const { length } = all.filter((found, at) => test(found[size] as Findings, at));
    const target = limit === atLeast ? 0.9 : 0.05;
    return limit(`${name}, ${seeds} seeds`, length / all.length, target, `${length} of ${all.length} scenarios`);
  });
}

async function assumptions(): Promise<Figure[]> {
  const [figures, all]: [Figure[], Findings[][]] = [[], []];
  for (const how of ["line", "peak", "reaction"] as const) {
    const found = await over(CASES.planted, (at) => withKeyAssumption(at, how), FIRST + all.length);
    figures.push(
      ...rates(atLeast, `key assumption first (${how})`, found, (one) => one.assumptions[0]?.name === "key"),
    );
    all.push(...found);
  }
  const isIdleBlamed = (one: Findings) =>
    one.assumptions.some(({ name, weight, turns }) => name === "idle" && (weight > 0 || turns));
  return [...figures, ...rates(atMost, "idle assumption said to matter", all, isIdleBlamed)];
}

async function warnings(): Promise<Figure[]> {
  const planted = await over(CASES.planted, (at) => withWarningSign(at, true));
  const clean = await over(CASES.clean, (at) => withWarningSign(at, false));
  const isFirst = ({ warnings: { signs } }: Findings) =>
    signs[0]?.sign.kind === "indicator" && signs[0].sign.indicator === "canary";
  return [
    ...rates(atLeast, "leading indicator is the first warning sign", planted, isFirst),
    ...rates(atMost, "warning sign claimed from noise", clean, (one) => one.warnings.signs.length > 0),
  ];
}

async function gains(): Promise<Figure[]> {
  const verdictIn = ({ options }: Findings) => options[1]?.gains?.[0]?.verdict;
  const planted = await over(CASES.planted, (at) => withEdge(at, 5));
  const clean = await over(CASES.clean, (at) => withEdge(at, 0));
  return [
    ...rates(atLeast, "gain found", planted, (one) => verdictIn(one) === "better"),
    ...rates(atMost, "gain or loss claimed where there is none", clean, (one) => verdictIn(one) !== "unclear"),
  ];
}

async function spreads(): Promise<Figure[]> {
  const all = await over(CASES.clean, (at) => withKnownSpread(at).written);
  const goalIn = (found?: Findings) => found?.options[0]?.goal as OptionSpread["goal"];
  const holdsMean = (found: Findings, at: number): boolean => {
    const [{ low, high }, known] = [goalIn(found), withKnownSpread(FIRST + at)];
    return (low as number) <= known.mean && known.mean <= (high as number);
  };
  const bands = SEEDS.map((seeds, size) => {
    const held = mean(
      all.map((found, at) => {
        const [{ spread }, { below }] = [goalIn(found[size]), withKnownSpread(FIRST + at)];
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
