import { expect, it } from "vitest";
import { seeded } from "../maths/random.ts";
import { solutionsOf } from "./concepts.ts";
import { described, gameOf } from "./described.ts";
import { dials, generateGame } from "./generating.ts";
import { solved } from "./worth.ts";

const NAMES = [..."abcdef"];

it.each([
  [{}, [1]],
  [{ actions: 3, top: 2 }, [1]],
  [{ equilibria: "several" }, [2]],
  [{ equilibria: "any" }, [0, 1, 2]],
])("games of %j have as many pure equilibria as the exact solver finds", (given, counts) => {
  const found = new Set();
  for (let seed = 0; seed < 60; seed++) {
    const game = gameOf(described.parse(generateGame(dials.parse(given), NAMES, seeded(seed))));
    const pure = solved(game).equilibria.filter((mixes) => mixes.every((mix) => mix.includes(1)));
    const profiles = pure.map((mixes) => String(mixes.map((mix) => mix.indexOf(1))));
    expect(solutionsOf(game, "equilibrium").map(String).sort()).toEqual(profiles.sort());
    found.add(pure.length);
  }
  expect([...found].sort()).toEqual(counts);
});

it("refuses dials that no game fits", () => {
  expect(
    [
      { actions: 4, top: 2 },
      { players: 6, actions: 4 },
    ].map((one) => dials.safeParse(one).success),
  ).toEqual([false, false]);
});
