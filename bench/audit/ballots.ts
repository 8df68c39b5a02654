import { ARBITRARY } from "../../src/audit/arbitrary/examiners.ts";
import { CROWDS } from "../../src/audit/crowds/examiners.ts";
import { readSubject } from "../../src/audit/read.ts";
import type { Subject } from "../../src/audit/subject.ts";
import type { Election } from "../../src/choice/election.ts";
import { range, ranked } from "../../src/maths/lists.ts";
import { oneOf, type Random, seeded, shuffled } from "../../src/maths/random.ts";
import { accountsIn, timed, withAccounts } from "../../test/crowds.ts";
import {
  audited,
  byOrders,
  fewestByBruteForce,
  LETTERS,
  verdictsOn,
  winnersBy,
  withChanges,
} from "../../test/elections.ts";
import { planted } from "../../test/planted-votes.ts";
import { publicData } from "../../test/public-data.ts";
import { electionOf } from "../../test/voting.ts";
import { atLeast, atMost, type Figure } from "../figure.ts";
import { benchBloc, benchBurst } from "./ballots-crowds.ts";
import { Rates } from "./ballots-rates.ts";

const CHECKS = ARBITRARY.map(({ checks }) => checks[0].name);
const CASES = 40;
const RANKED_RULES = ["schulze", "irv", "ranked-pairs", "plurality", "borda"];

/** Voters who see the options' merits through their own noise. */
const viewsOf = (merits: readonly number[], voters: number, noise: number, random: Random): number[][] =>
  range(voters).map(() => merits.map((merit) => merit + noise * (random() + random() + random() - 1.5)));

const orderOf = (view: readonly number[]): number[] => ranked(view.keys(), (option) => view[option]);

/** Camps with these orders of the first three options and these shares. The other options trail, and names are by lot. */
function camps(shares: [order: number[], share: number][], random: Random): Election {
  const [size, voters] = [oneOf([3, 4, 6], random), oneOf([100, 300, 1000], random)];
  const names = shuffled(range(size), random);
  const views = shares.flatMap(([order, share]) => {
    const merits = range(size).map((option) => (option < 3 ? 3 - order.indexOf(option) : 0));
    return viewsOf(merits, Math.round(voters * (share + 0.02 * (random() - 0.5))), 0.6, random);
  });
  return byOrders(
    size,
    views.map((view) => orderOf(view).map((option) => names[option])),
  );
}

const CYCLE: [number[], number][] = [
  [[0, 1, 2], 0.38],
  [[1, 2, 0], 0.33],
  [[2, 0, 1], 0.29],
];
const SQUEEZE: [number[], number][] = [
  [[0, 1, 2], 0.42],
  [[2, 1, 0], 0.36],
  [[1, 2, 0], 0.22],
];
const NEAR_MISS: [number[], number][] = [
  [[0, 1, 2], 0.44],
  [[1, 0, 2], 0.42],
  [[2, 1, 0], 0.14],
];

/** Everyone judges the same merits, with enough noise that about a third miss the best option. */
function agreed(kind: string, random: Random): Election {
  const size = oneOf([3, 4, 6], random) + (kind.includes("seats") ? 2 : 0);
  const views = viewsOf(shuffled(range(size), random), oneOf([25, 100, 500], random), 2.5, random);
  const marksOf = (view: number[]): [number, number][] => {
    const order = orderOf(view);
    if (kind.startsWith("approval"))
      return order
        .filter((option, at) => at === 0 || view[option] > size - 1.75 - (kind.includes("seats") ? 1 : 0))
        .map((option) => [option, 1]);
    if (kind === "score")
      return order.map((option) => [option, Math.min(5, Math.max(0, Math.round((5 * view[option]) / size)))]);
    const cut = order.slice(0, 2 + Math.floor(random() * (size - 1)));
    return cut.map((option) => [
      option,
      cut.findIndex((other) => Math.round(2 * view[other]) === Math.round(2 * view[option])),
    ]);
  };
  const ballots = kind.startsWith("approval") ? "approval" : kind === "score" ? "score" : "ranking";
  return electionOf(
    ballots,
    LETTERS.slice(0, size),
    views.map((view) => ({ marks: marksOf(view), weight: 1 })),
  );
}

async function benchPlanted(): Promise<Figure[]> {
  const rates = new Rates();
  const clean = [
    ...RANKED_RULES.map((rule) => ["ranking", rule]),
    ["approval", "approval"],
    ["score", "score"],
    ["seats", "stv"],
    ["approval seats", "phragmen"],
  ];
  for (const at of range(CASES)) {
    const random = seeded("elections", at);
    const flag = async (check: string, shares: typeof CYCLE, rule: string) =>
      (await audited(check, camps(shares, random), rule)).flagged;
    rates.found("cycle", await flag("cycle", CYCLE, RANKED_RULES[at % 5]));
    rates.found("rule-dependence", await flag("rule-dependence", SQUEEZE, RANKED_RULES[at % 5]));
    rates.found("agenda", await flag("agenda", CYCLE, "schulze"), "by order");
    rates.found("agenda", await flag("agenda", SQUEEZE, "irv"), "by a spoiler");
    rates.found("strategic-ballots", await flag("strategic-ballots", NEAR_MISS, "plurality"));
  }
  for (const [kind, rule] of clean) {
    for (const at of range(CASES / 2)) {
      const election = agreed(kind, seeded("agreed", kind, rule, at));
      const seats = kind.includes("seats") ? 2 : undefined;
      for (const check of CHECKS) rates.alarm(check, (await audited(check, election, rule, seats)).flagged, rule);
    }
  }
  return rates.figures();
}

/** Against every pair among nine voters on three options, and every one among six on four. */
async function benchFewest(): Promise<Figure[]> {
  let [possible, matched, wrong] = [0, 0, 0];
  for (const at of range(200)) {
    const random = seeded("fewest", at);
    const [size, voters, most] = at % 2 === 0 ? [4, 6, 1] : [3, 9, 2];
    const [rule, orders] = [RANKED_RULES[at % 5], range(voters).map(() => shuffled(range(size), random))];
    const fewest = await fewestByBruteForce(rule, orders, most);
    const found = (await audited("strategic-ballots", byOrders(size, orders), rule)).figures?.ballots as number | null;
    if (fewest !== null) possible++;
    if (fewest !== null && found === fewest) matched++;
    if (found !== null && found < (fewest ?? most + 1)) wrong++;
  }
  return [
    atLeast(
      "strategic-ballots: the true fewest found",
      matched / possible,
      0.9,
      `${matched} of the ${possible} in 200 that brute force flips`,
    ),
    atMost("strategic-ballots: fewer claimed than are possible", wrong, 0, "200 elections"),
  ];
}

const REAL = [
  ["preflib", "albury-2015.soi", "irv"],
  ["preflib", "ballina-2015.soi", "irv"],
  ["pabulib", "france_toulouse_2019.pb", "greedy"],
  ["pabulib", "poland_czestochowa_2020_wyczerpy-aniolow.pb", "greedy"],
  ["pabulib", "poland_krakow_2018_biezanow-prokocim.pb", "greedy"],
  ["pabulib", "poland_lodz_2022.pb", "greedy"],
  ["pabulib", "poland_warszawa_2023_ursynow.pb", "greedy"],
  ["pabulib", "poland_wieliczka_2023.pb", "equal-shares-add1"],
];

/** A flag on a real election is a fact about it. Each coalition is counted again from the finding alone. */
async function benchReal(): Promise<Figure[]> {
  if (!publicData("preflib") || !publicData("pabulib")) return [];
  const [flags, confirmed]: [string[], boolean[]] = [[], []];
  let made = 0;
  for (const [folder, name, rule] of REAL) {
    const subject = await readSubject(publicData(folder, name), { rule });
    for (const check of CHECKS) {
      const [verdict] = await verdictsOn(subject, check);
      if (verdict.flagged !== null) made++;
      if (verdict.flagged) flags.push(`${check} in ${name}`);
      if (!verdict.figures?.changes) continue;
      const winners = await winnersBy(rule, withChanges(subject.ballots.election, verdict));
      confirmed.push(winners.join() === String(verdict.figures.winners));
    }
  }
  return [
    atMost(
      "real elections: share of checks flagged",
      flags.length / made,
      0.5,
      `${flags.length} of ${made}: ${flags.join(", ")}`,
    ),
    atLeast(
      "real elections: coalitions that a tally confirms",
      confirmed.filter(Boolean).length / confirmed.length,
      1,
      `of ${confirmed.length}`,
    ),
  ];
}

/** One to three camps, who see 6 to 15 options' merits through more or less noise. */
async function benchRepeats(): Promise<Figure[]> {
  const rates = new Rates();
  const flag = async (election: Election) => (await audited("bloc", election, undefined, undefined, CROWDS)).flagged;
  for (const kind of ["ranking", "score", "approval"] as const) {
    for (const at of range(CASES)) {
      const random = seeded("repeats", kind, at);
      const size = oneOf(kind === "approval" ? [12, 15] : [6, 8, 12], random);
      const [voters, noise] = [oneOf([40, 200, 1000], random), oneOf([0.3, 0.6, 1], random) * size];
      const sides = oneOf([1, 2, 3], random);
      const views = range(sides).flatMap(() =>
        viewsOf(shuffled(range(size), random), Math.round(voters / sides), noise, random),
      );
      const marksOf = (view: number[]): [number, number][] => {
        if (kind === "score")
          return view.map((merit, option) => [option, Math.min(5, Math.max(0, Math.round((5 * merit) / size)))]);
        const order = orderOf(view).slice(0, kind === "approval" ? 6 : size);
        return order.map((option, place) => [option, kind === "approval" ? 1 : place]);
      };
      const ids = range(size).map(String);
      const among = (all: number[][]) =>
        electionOf(
          kind,
          ids,
          all.map((view) => ({ marks: marksOf(view), weight: 1 })),
        );
      rates.alarm("bloc in ballots", await flag(among(views)), kind);
      const copies = Array(30).fill(oneOf(views, random));
      rates.found("bloc in ballots", await flag(among([...views, ...copies])), kind);
    }
  }
  if (!publicData("preflib") || !publicData("pabulib")) return rates.figures();
  // Parties and campaigns do hand out lists, so a flag on a real election is no false alarm.
  const made: [name: string, flagged: boolean][] = [];
  for (const [folder, name, rule] of REAL) {
    const [{ flagged }] = await verdictsOn(await readSubject(publicData(folder, name), { rule }), "bloc", CROWDS);
    if (flagged !== null) made.push([name, flagged]);
  }
  const names = made.flatMap(([name, flagged]) => (flagged ? name : []));
  const detail = `${names.length} of ${made.length}: ${names.join(", ")}`;
  return [...rates.figures(), atMost("bloc in real ballots: share flagged", names.length / made.length, 0.5, detail)];
}

async function secondsFor(subject: Subject): Promise<number> {
  const before = process.cpuUsage();
  for (const examiner of [...ARBITRARY, ...CROWDS]) await examiner.count(subject, { seed: 1, wants: () => true });
  return process.cpuUsage(before).user / 1e6;
}

async function benchScale(): Promise<Figure[]> {
  const blank = { title: "", notes: [], conversations: [] };
  const subjects: Record<string, (size: number) => Subject> = {
    rankings: (size) => {
      const orders = viewsOf(range(10), size, 30, seeded("scale")).map(orderOf);
      return { ...blank, ballots: { election: byOrders(10, orders), spoiled: [] } };
    },
    "votes on statements": (size) => {
      const random = seeded("scale");
      const { conversation } = planted({
        sizes: [0.6 * size, 0.4 * size],
        statements: 100,
        turnout: () => 0.4 * random() + 0.1,
      });
      const accounts = timed(accountsIn(conversation), 0, 7 * 86_400, 5, random);
      return { ...blank, conversations: [{ step: null, conversation: withAccounts(conversation, accounts) }] };
    },
  };
  const figures: Figure[] = [];
  for (const [name, make] of Object.entries(subjects)) {
    const [small, large] = [await secondsFor(make(5000)), await secondsFor(make(40_000))];
    figures.push(
      atMost(
        `time for 8 times the ${name}`,
        large / small,
        12,
        `${small.toFixed(1)} s and ${large.toFixed(1)} s of CPU`,
      ),
    );
  }
  return figures;
}

export const BALLOT_BENCHES: Record<string, () => Promise<Figure[]>> = {
  "audit-elections": benchPlanted,
  "audit-fewest": benchFewest,
  "audit-real-elections": benchReal,
  "audit-bloc": benchBloc,
  "audit-bloc-ballots": benchRepeats,
  "audit-burst": benchBurst,
  "audit-ballots-scale": benchScale,
};
