import { BallotBox, type Election } from "../src/choice/election.ts";
import type { Outcome } from "../src/choice/outcome.ts";
import { PROPORTIONAL_RULES } from "../src/choice/proportional/rules.ts";
import { readElection } from "../src/formats/ballots/read.ts";
import { range } from "../src/maths/lists.ts";
import { between, seeded } from "../src/maths/random.ts";
import { publicData } from "../test/public-data.ts";
import { atLeast, atMost, type Figure } from "./figure.ts";
import { askPython, pythonWith } from "./python.ts";

const CASES = 300;

const askPeers = async <Answer>(request: unknown): Promise<Answer> =>
  askPython(await pythonWith("committee-peers", "pabutools==1.2.3", "abcvoting==2.19.2"), "budgets-peers.py", request);

/** Each ballot has a mark for every option, 0 for none. */
interface Case {
  costs: number[];
  ballots: number[][];
  seats: number;
  budget?: number;
}

function electionOf({ costs, ballots, budget }: Case): Election {
  const box = new BallotBox(ballots.flat().some((mark) => mark > 1) ? "points" : "approval");
  for (const marks of ballots)
    box.add(
      range(marks.length).filter((at) => marks[at]),
      marks.filter(Boolean),
    );
  const options = costs.map((cost, at) => ({ id: `${at}`, name: `${at}`, cost }));
  return { title: "", options, ballots: box.finish(), budget };
}

async function count(name: string, election: Election, seats = 1): Promise<Outcome> {
  const rule = PROPORTIONAL_RULES.find((rule) => rule.name === name);
  if (!rule) throw new Error(`There is no rule "${name}".`);
  return rule.count(election, { seats, draw: range(election.options.length) });
}

async function timed<T>(work: () => Promise<T>): Promise<{ seconds: number; result: T }> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { seconds: (user + system) / 1e6, result };
}

/** Every project has a vote and fits the budget, since pabutools treats the others differently. */
function randomCase(kind: "seats" | "budget", seed: number): Case {
  const random = seeded("proportional", kind, seed);
  const [options, voters, chance] = [range(between(4, 10, random)), between(3, 40, random), 0.15 + 0.4 * random()];
  const topMark = kind === "budget" && seed % 2 === 1 ? 4 : 1;
  const surely = options.map(() => between(0, voters - 1, random));
  const ballots = range(voters).map((voter) =>
    options.map((at) => (random() < chance || surely[at] === voter ? between(1, topMark, random) : 0)),
  );
  if (kind === "seats") return { costs: options.map(() => 1), ballots, seats: between(1, Math.min(5, options.length)) };
  return {
    costs: options.map(() => 20 * between(1, 10, random)),
    ballots,
    seats: 1,
    budget: 20 * between(10, 40, random),
  };
}

/** For committees every tied result must agree. For budgets the peer is given the same tie-break. */
export async function benchProportionalPeers(): Promise<Figure[]> {
  const key = (sets: (string | number)[][]): string => JSON.stringify(sets.map((set) => set.map(String).sort()).sort());
  const figures: Figure[] = [];
  for (const [kind, peer] of [
    ["seats", "abcvoting"],
    ["budget", "pabutools"],
  ] as const) {
    const cases = range(CASES).map((seed) => randomCase(kind, seed));
    const answers = await askPeers<Record<string, number[][]>[]>({ cases });
    for (const rule of Object.keys(answers[0] ?? {})) {
      const outcomes = await Promise.all(cases.map((one) => count(rule, electionOf(one), one.seats)));
      const differing = outcomes.filter(
        ({ alternatives, winners }, at) => key(alternatives ?? [winners]) !== key(answers[at]?.[rule] ?? []),
      );
      const tied = outcomes.filter(({ ties }) => ties.length > 0).length;
      figures.push(
        atMost(`Elections where ${rule} differs from ${peer}`, differing.length, 0, `of ${CASES}, ${tied} with ties`),
      );
    }
  }
  return figures;
}

/** CPU time from the file to the result, once each. Neither side's imports are counted. */
export async function benchBudgetSpeed(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [rule, file, increment] of [
    ["equal-shares", "poland_lodz_2022.pb", null],
    ["equal-shares-add1", "poland_wieliczka_2023.pb", 1],
  ] as const) {
    const path = publicData("pabulib", file);
    if (!path) continue;
    const ours = await timed(async () => count(rule, (await readElection(path, { want: ["approval"] })).election));
    const theirs = await askPeers<{ seconds: number; winners: number }>({ path, increment });
    const times = `${ours.seconds.toFixed(2)} s against ${theirs.seconds.toFixed(1)} s`;
    const detail = `${times}; ${ours.result.winners.length} projects against ${theirs.winners}`;
    figures.push(atLeast(`${rule} on ${file}, speed over pabutools`, theirs.seconds / ours.seconds, 10, detail));
  }
  return figures;
}

/** Voters who approve at random make a hard case, since a great many committees score nearly alike. */
export async function benchPav(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [voters, candidates, seats] of [
    [200, 50, 10],
    [200, 50, 25],
    [500, 50, 10],
    [1000, 30, 10],
  ] as const) {
    const random = seeded("pav", voters, candidates, seats);
    const ballots = range(voters).map(() => range(candidates).map(() => Number(random() < 0.2)));
    const election = electionOf({ costs: range(candidates).map(() => 1), ballots, seats });
    const { seconds } = await timed(() => count("pav", election, seats));
    figures.push(atMost(`PAV for ${seats} of ${candidates} candidates, seconds`, seconds, 30, `${voters} voters`));
  }
  return figures;
}
