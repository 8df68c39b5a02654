import { execFile } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { BallotKind } from "../src/choice/election.ts";
import type { Rule } from "../src/choice/outcome.ts";
import { VOTING_RULES } from "../src/choice/voting/rules.ts";
import { groupBy, range, ranked } from "../src/maths/lists.ts";
import { between, type Random, seeded, shuffled } from "../src/maths/random.ts";
import { count, electionOf, type Paper } from "../test/voting.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "./figure.ts";
import { askPython, beside, pythonWith } from "./python.ts";

const PREF_VOTING = "pref_voting==1.18.2";
const ELECTIONS = 500;
/** Any ranking of six options has a number of strict orders that divides this. */
const ORDERS = 720;

const run = promisify(execFile);

interface Question {
  rule: string;
  size: number;
  seats: number;
  papers: Paper[];
}

/** Small, so that ties and cycles are common. Half have tied and partial rankings. */
function randomElection({ name, ballots: [kind] }: Rule, seed: number): Question {
  const random = seeded("voting peers", name, seed);
  const [size, loose] = [between(3, 6, random), kind !== "ranking" || seed % 2 === 1];
  const markAt = (at: number): number => {
    if (kind !== "ranking") return kind === "approval" ? 1 : between(kind === "votes" ? -5 : 0, 5, random);
    // pref_voting refuses to count a shared first place by plurality.
    return loose && name !== "plurality" ? between(0, size - 1, random) : at;
  };
  const unit = name === "stv" && loose ? ORDERS : 1;
  const papers = range(between(2, 25, random)).map((): Paper => {
    const options = shuffled(range(size), random).slice(0, loose ? between(1, size, random) : size);
    return { marks: options.map((option, at) => [option, markAt(at)]), weight: unit * between(1, 3, random) };
  });
  return { rule: name, size, seats: name === "stv" ? between(2, size - 1, random) : 1, papers };
}

/** For one seat all the possible winners must match. pref_voting's STV gives one committee, which must be among ours. */
export async function benchVotingPeers(): Promise<Figure[]> {
  const questions = VOTING_RULES.flatMap((rule) => range(ELECTIONS).map((seed) => randomElection(rule, seed)));
  const answers = await askPython<number[][]>(
    await pythonWith("pref-voting", PREF_VOTING),
    "pref-voting.py",
    questions,
  );
  return VOTING_RULES.map(({ name, ballots: [kind] }, turn) => {
    const results = range(ELECTIONS).map((seed) => {
      const { size, seats, papers } = questions[turn * ELECTIONS + seed] as Question;
      const theirs = String(answers[turn * ELECTIONS + seed]?.toSorted());
      const election = electionOf(kind as BallotKind, range(size).map(String), papers);
      const ours = count(name, election, seats).alternatives?.map(String) ?? [];
      return { agree: seats > 1 ? ours.includes(theirs) : String(ours) === theirs, tied: ours.length > 1 };
    });
    const [agree, tied] = [results.filter(({ agree }) => agree).length, results.filter(({ tied }) => tied).length];
    const detail = `${agree} of ${ELECTIONS} random elections, ${tied} with a tie`;
    return atLeast(`Agreement with pref_voting, ${name}`, agree / ELECTIONS, 1, detail);
  });
}

/** Voters and options lie on a line, with noise. Nearly every ballot differs, and ranks every option. */
function orderAt(random: Random, size: number, tieChance: number): string {
  const position = random();
  const order = ranked(range(size), (option) => random() - Math.abs(position - option / size));
  let place = 0;
  const tiers = groupBy(order, () => (random() < tieChance ? place : ++place));
  return Array.from(tiers.values(), (tier) =>
    tier.length > 1 ? `{${tier.map((option) => option + 1)}}` : (tier[0] as number) + 1,
  ).join();
}

function ballotFile(voters: number, size: number, tieChance: number): string {
  const file = join(SCRATCH, `${voters}.toc`);
  const random = seeded("many ballots");
  writeFileSync(file, `# DATA TYPE: toc\n# NUMBER ALTERNATIVES: ${size}\n`);
  for (let written = 0; written < voters; written += 10_000)
    appendFileSync(
      file,
      range(10_000)
        .map(() => `1: ${orderAt(random, size, tieChance)}\n`)
        .join(""),
    );
  return file;
}

export async function benchVotingScale(): Promise<Figure[]> {
  const figures: Figure[] = [];
  const cases: [size: number, tieChance: number, rules: string[]][] = [
    [10, 0, ["irv", "schulze", "ranked-pairs"]],
    [20, 0, ["irv", "stv"]],
    [20, 0.2, ["stv"]],
  ];
  for (const [size, tieChance, rules] of cases) {
    const [small, large] = [ballotFile(100_000, size, tieChance), ballotFile(1_000_000, size, tieChance)];
    for (const rule of rules) {
      const seats = rule === "stv" ? 10 : 1;
      const measured = async (file: string): Promise<{ seconds: number; readSeconds: number; megabytes: number }> =>
        JSON.parse(
          (await run(process.execPath, ["--import", "tsx", beside("voting-scale.ts"), file, rule, String(seats)]))
            .stdout,
        );
      const [few, many] = [await measured(small), await measured(large)];
      const times = `${few.seconds.toFixed(2)} to ${many.seconds.toFixed(2)} s, of which reading ${many.readSeconds.toFixed(2)}`;
      const name = `${rule} on ${tieChance > 0 ? "tied" : "strict"} rankings of ${size}`;
      figures.push(
        atMost(`Time of ${name}, a million over 100,000`, many.seconds / few.seconds, 10, times),
        atMost(`Peak MB of ${name}, a million`, many.megabytes, 500, `${seats} to elect`),
      );
    }
  }
  return figures;
}
