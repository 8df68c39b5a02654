import { compare, type Fraction, fraction, gcd, plus } from "../../maths/fraction.ts";
import { range, ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { tidy } from "../course.ts";
import { type Game, type Profile, profileCount } from "../game.ts";
import { additiveDominance, bestActions, effectsOf, profilesAmong, richestActions } from "./additive.ts";
import { correlatedOf } from "./correlated.ts";
import { dominanceOf } from "./dominance.ts";
import { type Equilibria, equilibriaIn, stableCells } from "./equilibria.ts";
import type { Analysis, Cell, Correlated, Outcome, Outcomes, Worth } from "./findings.ts";
import { cellAt, exactPayoffs, type Grid, gridOf, profileAt } from "./grid.ts";
import { asFloat, spelled, total, unspelled } from "./numbers.ts";
import { everyCell, improvesOn, lotteryTest, paidAt, paretoCells, richestCells } from "./welfare.ts";
import { attempt, TooLarge } from "./work.ts";

export type { Dominated, Elimination } from "./dominance.ts";
export type * from "./findings.ts";

const MOST_OUTCOMES = 100;
const MOST_CELLS = 256;
/** An additive game of more players with more profiles than this is analysed without a table. */
const MOST_WALKED = 1024;

type Part = keyof Analysis["missing"];
type Parts = Pick<Analysis, "worth" | "correlated" | "dominance" | "pareto" | "best" | "table">;
/** The result, or null with the reason noted. */
type Trying = <T>(part: Part, work: () => T | Promise<T>) => Promise<T | null>;

function worthOf(paid: readonly Fraction[], efficient: boolean | null): Worth {
  return { payoffs: paid.map(asFloat), exact: paid.map(spelled), welfare: asFloat(paid.reduce(plus)), efficient };
}

function outcomeOf(profile: Profile, paid: readonly Fraction[]): Outcome {
  return { profile: [...profile], payoffs: paid.map(asFloat), welfare: asFloat(paid.reduce(plus)) };
}

function firstOf<T>(all: Iterable<T>, outcome: (one: T) => Outcome): Outcomes {
  const outcomes: Outcome[] = [];
  for (const one of all) {
    if (outcomes.length === MOST_OUTCOMES) return { outcomes, complete: false };
    outcomes.push(outcome(one));
  }
  return { outcomes, complete: true };
}

const withWelfare = (best: Outcomes): Analysis["best"] => ({ welfare: (best.outcomes[0] as Outcome).welfare, ...best });

function lotteryOver(outcomes: Correlated["outcomes"], { players }: Game, caveat: string | null = null): Correlated {
  const mean = (of: (outcome: Outcome) => number): number => tidy(sum(outcomes.map((one) => one.chance * of(one))));
  return {
    outcomes: outcomes.map((one) => ({ ...one, chance: tidy(one.chance) })),
    payoffs: players.map((_, player) => mean(({ payoffs }) => payoffs[player] as number)),
    welfare: mean(({ welfare }) => welfare),
    caveat,
  };
}

/** The actions taken, or nothing if someone mixes. */
function pureProfile(mixes: readonly (readonly string[])[]): number[] | undefined {
  const profile = mixes.map((mix) => mix.indexOf("1"));
  return profile.includes(-1) ? undefined : profile;
}

/** In an equilibrium of two, a player gets what any one action that they use pays against the other's mix. */
function mixedPayoffs(grid: Grid, mixes: readonly string[][]): Fraction[] {
  const used = mixes.map((mix) => mix.findIndex((chance) => chance !== "0"));
  return used.map((_, player) => {
    const chances = (mixes[1 - player] as string[]).map(unspelled);
    const common = chances.reduce((unit, { bottom }) => unit * (bottom / gcd(unit, bottom)), 1n);
    const paid = (reply: number): bigint =>
      grid.payoffs[player]?.[cellAt(grid, used.with(1 - player, reply))] as bigint;
    const parts = chances.map(({ top, bottom }, reply) => top * (common / bottom) * paid(reply));
    return fraction(total(parts), common * grid.unit);
  });
}

async function fromGrid(game: Game, grid: Grid, { exact, equilibria }: Equilibria, trying: Trying): Promise<Parts> {
  const paid = (cell: number): Fraction[] => paidAt(grid, cell).map((one) => fraction(one, grid.unit));
  const outcomeAt = (cell: number): Outcome => outcomeOf(profileAt(grid, cell), paid(cell));
  const [front, richest] = [await trying("pareto", () => paretoCells(grid)), richestCells(grid)];
  const [efficient, pure] = [new Set(front), exact.map(pureProfile)];
  const isBettered = front && pure.includes(undefined) ? lotteryTest(grid, front) : undefined;
  const cells = pure.map((profile) => profile && cellAt(grid, profile));
  const worth = cells.map((cell, at) => {
    if (cell !== undefined) return worthOf(paid(cell), front && efficient.has(cell));
    const means = mixedPayoffs(grid, exact[at] as string[][]);
    return worthOf(means, isBettered ? !isBettered(means) : null);
  });
  const best = firstOf(richest, outcomeAt);
  const [top] = ranked(worth.entries(), ([, { welfare }]) => welfare);
  const nash = top && { mixes: equilibria[top[0]] ?? [], isUnbeatable: top[1].welfare === best.outcomes[0]?.welfare };
  const lottery = await trying("correlated", () => correlatedOf(grid, nash));
  const drawn = Array.from(lottery?.chances ?? [], ([cell, chance]) => ({ ...outcomeAt(cell), chance }));
  const stable = new Set(profileCount(game) > MOST_CELLS ? [] : stableCells(grid));
  const marked = (cell: number): Cell => ({
    profile: profileAt(grid, cell),
    payoffs: paid(cell).map(spelled),
    isEquilibrium: stable.has(cell),
    isEfficient: efficient.has(cell),
    isBest: richest.includes(cell),
  });
  return {
    worth,
    correlated: lottery && lotteryOver(drawn, game, lottery.caveat),
    dominance: await trying("dominance", () => dominanceOf(grid)),
    pareto: front && firstOf(front, outcomeAt),
    best: withWelfare(best),
    table: profileCount(game) > MOST_CELLS ? null : everyCell(grid).map(marked),
  };
}

function fromEffects(game: Game, { exact }: Equilibria): Parts {
  const effects = effectsOf(game);
  const paid = (profile: Profile): readonly Fraction[] => exactPayoffs(game, [profile])[0] as Fraction[];
  const outcome = (profile: Profile): Outcome => outcomeOf(profile, paid(profile));
  const first = (actions: number[][]): number[] => actions.map((own) => own[0] as number);
  const richest = richestActions(
    effects,
    game.actions.map((own) => range(own.length)),
  );
  const top = paid(first(richest));
  const worth = exact.map((mixes) => {
    const own = paid(pureProfile(mixes) as Profile);
    if (compare(own.reduce(plus), top.reduce(plus)) === 0) return worthOf(own, true);
    return worthOf(own, improvesOn(top, own) ? false : null);
  });
  // Only best actions can be recommended, so nothing is gained by a lottery.
  const told = first(richestActions(effects, bestActions(effects)));
  return {
    worth,
    correlated: lotteryOver([{ ...outcome(told), chance: 1 }], game),
    dominance: additiveDominance(effects),
    pareto: null,
    best: withWelfare(firstOf(profilesAmong(richest), outcome)),
    table: null,
  };
}

/** What theory says of a game, as plain JSON. A part that is too large is left out, unless it is `needed`. */
export async function analyse(game: Game, needed: readonly Part[] = []): Promise<Analysis> {
  const missing: Analysis["missing"] = {};
  const trying: Trying = async (part, work) => {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof TooLarge) || needed.includes(part)) throw error;
      missing[part] = error.message;
      return null;
    }
  };
  const skipsGrid = game.isAdditive && game.players.length > 2 && profileCount(game) > MOST_WALKED;
  const grid = skipsGrid ? new TooLarge("There are too many outcomes to compare.") : attempt(() => gridOf(game));
  const theGrid = (): Grid => {
    if (grid instanceof TooLarge) throw grid;
    return grid;
  };
  const none = { equilibria: [], exact: [], complete: false, degenerate: null, continua: [] };
  const solved = await trying("equilibria", () => equilibriaIn(game, theGrid));
  const found: Equilibria = solved ?? { ...none, caveat: missing.equilibria ?? null };
  let parts: Parts = { worth: [], correlated: null, dominance: null, pareto: null, best: null, table: null };
  if (grid instanceof TooLarge) {
    if (skipsGrid) parts = fromEffects(game, found);
    for (const part of ["correlated", "dominance", "pareto", "best"] as const) {
      if (!parts[part]) await trying(part, theGrid);
    }
  } else parts = await fromGrid(game, grid, found, trying);
  const [players, actions] = [[...game.players], game.actions.map((own) => [...own])];
  return { title: game.title, players, actions, ...found, ...parts, missing };
}
