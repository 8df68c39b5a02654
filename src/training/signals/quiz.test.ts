import { expect, it } from "vitest";
import { gameOf } from "../../games/described.ts";
import { seeded } from "../../maths/random.ts";
import { questionOn, TOPICS } from "./quiz.ts";

const names = ["Go", "Go slow"];
const game = gameOf({
  actions: [names, names],
  payoffs: [
    [
      [-1.5, 0],
      [-1.5, 0],
    ],
    [
      [2, 0],
      [2, 0],
    ],
  ],
});

it.each(TOPICS)("the solver's own answer on %s is marked right, and silence wrong", (topic) => {
  for (let seed = 0; seed < 20; seed++) {
    const { answer, isRight } = questionOn(topic, game, 0, seeded(seed));
    expect([isRight(answer), isRight("")]).toEqual([true, false]);
  }
});

it("marks the action that a reply names first, and in full", () => {
  const { isRight } = questionOn("best-response", game, 0, seeded(1));
  expect(['"go slow", of course', "Go", "Go, not Go slow", "Gone slow"].map(isRight)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
