import { range, ranked } from "../src/maths/lists.ts";
import { between, oneOf, type Random, shuffled } from "../src/maths/random.ts";
import { stakeholdersOf } from "../src/rehearsal/stakeholders/stakeholders.ts";
import { isFirm } from "../src/report/stakeholders/words.ts";
import { held, idOf, meeting, nameOf, normal, numberOf, onScale, seatsOf } from "../test/talking.ts";
import { type Case, falseAlarms, found } from "./audit/quality-rates.ts";
import type { Figure } from "./figure.ts";

const sideFrom = (random: Random): number => (random() < 0.5 ? 0 : 4);

/** Three of the seats follow one line, each on `loyalty` of the matters, and the others toss coins. */
const allying =
  (loyalty: number, judge: (allies: string[], isFirm: boolean) => boolean): Case =>
  async (random) => {
    const line = range(between(12, 20, random)).map(() => sideFrom(random));
    const ratings = range(between(6, 10, random)).map((seat) =>
      line.map((side) => (seat < 3 && random() < loyalty ? side : sideFrom(random))),
    );
    const map = await stakeholdersOf(await meeting({ ratings: [ratings], kind: "script" }));
    return map.alliances.some((allies) => judge(allies, isFirm(map, allies)));
  };

/** Everyone speaks in each round. After it each comes `pull` of the way to seat 0, whom some also name. */
async function moved(pull: number, naming: number, random: Random) {
  const [seats, matters] = [between(10, 16, random), between(2, 5, random)];
  let views = range(seats).map(() => range(matters).map(() => 4 * random() - 2));
  const lead = views[0] as number[];
  const ratings = range(3).map(() => {
    const given = views.map((own) => own.map((view) => onScale(view + 0.4 * normal(random))));
    views = views.map((own) => own.map((view, at) => view + pull * ((lead[at] as number) - view)));
    return given;
  });
  const turns = range(2).flatMap(() =>
    [0, ...shuffled(range(seats).slice(1), random)].map((seat): [number, string] => {
      const named = random() < naming ? 0 : random() < 0.3 ? oneOf(range(seats), random) : seat;
      return [seat, `So, ${nameOf(named)}.`];
    }),
  );
  return (await stakeholdersOf(await meeting({ ratings, turns, kind: "script" }))).pulls;
}

/** Seats with unequal weights vote, and the map is held against trying every other ballot of each. */
const pivoting =
  (judge: (named: string[], truth: string[]) => boolean): Case =>
  async (random) => {
    const [options, size] = [["A", "B", "C"], between(5, 9, random)];
    // No two sets of these weigh the same, so there is never a tie.
    const weights = range(size).map((seat) => 1024 * between(1, 6, random) + 2 ** seat);
    const picks = range(size).map(() => oneOf(options, random));
    const winnerWith = (seat: number, pick: string): string | undefined =>
      ranked(options, (option) =>
        weights.reduce((all, weight, at) => all + weight * Number((at === seat ? pick : picks[at]) === option), 0),
      )[0];
    const truth = range(size).filter((seat) => options.some((pick) => winnerWith(seat, pick) !== winnerWith(-1, "")));
    const settings = {
      options,
      rule: "plurality",
      weights: Object.fromEntries(weights.map((one, at) => [idOf(at), one])),
    };
    const map = await stakeholdersOf(
      await held([["vote", settings]], seatsOf(size, "script"), (_, seat) => picks[numberOf(seat)]),
    );
    const named = map.pivots[0]?.parties?.map(({ party }) => party);
    return named && judge(named, truth.map(idOf));
  };

export async function benchStakeholders(): Promise<Figure[]> {
  const isPlanted = (allies: string[]): boolean => range(3).every((seat) => allies.includes(idOf(seat)));
  const isFirst =
    (naming: number): Case =>
    async (random) =>
      (await moved(0.4, naming, random))[0]?.party === idOf(0);
  return [
    await found("three allies who keep a line on nine matters in ten", allying(0.9, isPlanted)),
    await found(
      "the same, called allied beyond chance",
      allying(0.9, (allies, isSure) => isSure && isPlanted(allies)),
    ),
    await falseAlarms(
      "an alliance beyond chance among seats that toss coins",
      allying(0, (_, isSure) => isSure),
    ),
    await found("the seat that draws the others, whom half of them name", isFirst(0.5)),
    await found("the seat that draws the others, whom nobody singles out", isFirst(0)),
    await found(
      "a pull beyond chance, where there is one",
      async (random) => ((await moved(0.4, 0.5, random))[0]?.chance ?? 1) <= 0.05,
    ),
    await falseAlarms(
      "a pull beyond chance, where views only waver",
      async (random) => ((await moved(0, 0, random))[0]?.chance ?? 1) <= 0.05,
    ),
    await found(
      "every pivotal voter",
      pivoting((named, truth) => truth.every((seat) => named.includes(seat))),
    ),
    await falseAlarms(
      "a voter wrongly called pivotal",
      pivoting((named, truth) => named.some((seat) => !truth.includes(seat))),
    ),
  ];
}
