import { groupBy } from "../../maths/lists.ts";
import { mean, sum } from "../../maths/statistics.ts";
import type { Played, Playing } from "../../procedures/scenario/outcome.ts";
import type { World } from "../../procedures/scenario/world.ts";
import type { Findings, OptionSpread } from "../../report/scenario/shape.ts";
import { bySeed, differenceOf, type Family, goalIn, isNil, leaderAmong, meanOf, spreadOf } from "./seeds.ts";

const playedIn = (run: Playing, option: number): Played => run.options[option] as Played;

function leadOf(run: Playing, option: number): number {
  const most = Math.max(...run.options.map(({ goal }) => goal));
  const leads = run.options.map(({ goal }) => Number(isNil(most - goal, most)));
  return (leads[option] as number) / sum(leads);
}

function variance(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** The variance among a seed's own forks, against that among runs of different seeds. */
function stillOpenIn(families: readonly Family[], option: number): number | null {
  const goals = families.map((runs) => runs.map((run) => goalIn(run, option)));
  const [first = []] = goals;
  if (first.length < 2 || meanOf(goals.map(mean)).low === null) return null;
  const whole = mean(first.map((_, fork) => variance(goals.map((own) => own[fork] as number))));
  return isNil(Math.sqrt(whole), first[0]) ? null : Math.min(1, mean(goals.map(variance)) / whole);
}

function actionsIn(played: readonly Played[]): OptionSpread["actions"] {
  const acts = played.flatMap(({ periods }) => periods.flatMap((period) => period.acts.filter(({ source }) => source)));
  return [...groupBy(acts, ({ stakeholder }) => stakeholder)].flatMap(([stakeholder, own]) =>
    Array.from(
      groupBy(own, ({ action }) => action),
      ([action, { length }]) => ({ stakeholder, action, share: length / own.length }),
    ).sort((a, b) => b.share - a.share),
  );
}

export function optionsIn(world: World, families: readonly Family[]): OptionSpread[] {
  const runs = families.flat();
  return world.options.map(({ name, description }, option) => {
    const played = runs.map((run) => playedIn(run, option));
    const gainsUnder = (under: number, at: number): number[] =>
      bySeed(families, (run) => playedIn(run, under).gains[at] ?? 0);
    const gains = world.stakeholders.flatMap(({ name: stakeholder, stakes }, at) =>
      stakes.length > 0 ? { stakeholder, ...differenceOf(gainsUnder(option, at), gainsUnder(world.baseline, at)) } : [],
    );
    return {
      name,
      description,
      goal: {
        ...meanOf(bySeed(families, (run) => goalIn(run, option))),
        spread: spreadOf(played.map(({ goal }) => goal)),
      },
      leads: mean(runs.map((run) => leadOf(run, option))),
      bad: world.badEnd && mean(played.map(({ isBad }) => Number(isBad))),
      stillOpen: stillOpenIn(families, option),
      indicators: world.indicators.map(({ name: key, start, min, max }) => ({
        name: key,
        course: [
          spreadOf([start]),
          ...world.periods.map((_, at) => spreadOf(played.map(({ periods }) => periods[at]?.values[key] as number))),
        ],
        end: meanOf(bySeed(families, (run) => playedIn(run, option).end[key] as number)),
        atBound: mean(played.map(({ end }) => Number(end[key] !== start && (end[key] === min || end[key] === max)))),
      })),
      gains: option === world.baseline ? null : gains,
      actions: actionsIn(played),
    };
  });
}

export function leaderIn({ options }: World, families: readonly Family[]): Findings["leader"] {
  if (options.length < 2) return null;
  const goals = options.map((_, option) => bySeed(families, (run) => goalIn(run, option)));
  const best = leaderAmong(goals);
  const rivals = options.filter(
    (_, option) => option !== best && differenceOf(goals[best] ?? [], goals[option] ?? []).verdict !== "better",
  );
  return { option: options[best]?.name ?? "", isClear: rivals.length === 0, rivals: rivals.map(({ name }) => name) };
}
