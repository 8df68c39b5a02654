import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type FakeModelOptions, fakeModel, promptOf, sit } from "../../test/table.ts";
import { checkAnswer } from "../core/answers.ts";
import { type AllocationForm, allocation, choice, type Form, fields, ranking, rating, text } from "../core/forms.ts";
import type { Spelled } from "../core/words.ts";
import { sum } from "../maths/statistics.ts";
import { modelAgent } from "./agent.ts";
import { allocationBy } from "./weighing.ts";

const WISHES: Record<string, number> = { bus: 0.2, tram: 0.9, ferry: 0.7, cab: 0.2 };
const OPTIONS = Object.keys(WISHES);
const byWish: FakeModelOptions["weigh"] = (question) => {
  const wish = WISHES[question.split('"')[1] as string] as number;
  return [wish, 1 - wish];
};

async function answerTo(form: Form, options: FakeModelOptions) {
  const model = fakeModel(options);
  const { outcome } = await sit((table) => table.askAll("a", table.members, form), {
    seats: ["ann"],
    answer: modelAgent,
    model,
  });
  return { value: outcome.answers[0]?.value, requests: model.requests };
}

it("chooses the option whose letter is likeliest", async () => {
  const weigh: FakeModelOptions["weigh"] = (_, request) =>
    request.labels.map((letter) => (promptOf(request).includes(`${letter}: "ferry"`) ? 0.4 : 0.2));
  expect((await answerTo(choice(OPTIONS), { weigh })).value).toEqual(["ferry"]);
});

it.each<[string, Form, unknown]>([
  ["chooses what it more likely wants than not", choice(OPTIONS, { least: 0, most: 4 }), ["tram", "ferry"]],
  ["chooses no more than it may", choice(OPTIONS, { least: 0, most: 1 }), ["tram"]],
  ["chooses as many as it must", choice(["bus", "tram"], { least: 2 }), ["tram", "bus"]],
  ["ranks by how much it wants each", ranking(OPTIONS.slice(0, 3)), [["tram"], ["ferry"], ["bus"]]],
  ["ties equals", ranking(OPTIONS, { ties: true }), [["tram"], ["ferry"], expect.arrayContaining(["bus", "cab"])]],
  ["shares a budget", allocation(OPTIONS, { budget: 20 }), { bus: 2, tram: 9, ferry: 7, cab: 2 }],
  [
    "opposes what it does not want",
    allocation(OPTIONS, { budget: 12, signed: true }),
    { bus: -3, tram: 4, ferry: 2, cab: -3 },
  ],
])("%s, in one call", async (_, form, expected) => {
  const { value, requests } = await answerTo(form, { weigh: byWish });
  expect(value).toEqual(expected);
  expect(requests).toHaveLength(1);
});

it("rates by the mean of the points, weighed by their chances", async () => {
  expect((await answerTo(rating(["bus"]), { weigh: () => [0.1, 0, 0, 0.5, 0.4] })).value).toEqual({ bus: 3.1 });
});

it("sets a small model's yes to each end of the scale against the other, so that a yes-sayer is undecided", async () => {
  const weigh = (question) =>
    question.includes("tram") && question.includes("Strongly disagree") ? [0.5, 0.5] : [0.9, 0.1];
  const { value } = await answerTo(rating(["bus", "tram"]), { info: { small: true }, weigh });
  expect(value).toEqual({ bus: 2, tram: 3.6 });
});

it("weighs a later field in the light of what it wrote for an earlier one", async () => {
  const form = fields({ why: text("Why?"), order: ranking(["bus", "tram"]) });
  const { value, requests } = await answerTo(form, { weigh: byWish, write: () => "Trams are quiet." });
  expect(value).toEqual({ why: "Trams are quiet.", order: [["tram"], ["bus"]] });
  expect(requests.map(promptOf)[1]).toContain('You answered: "Trams are quiet."');
});

describe("sharing out a budget", () => {
  const wishes = fc.array(
    fc.nat(1000).map((n) => n / 1000),
    { minLength: 1, maxLength: 6 },
  );
  const formOf = (wishes: number[], details: Parameters<typeof allocation>[1]) =>
    allocation(
      wishes.map((_, index) => `o${index}`),
      details,
    ) as Spelled<AllocationForm>;

  it("always fits the form, and never opposes what is wanted", () => {
    const cost = fc.constantFrom("linear", "quadratic");
    fc.assert(
      fc.property(wishes, fc.record({ budget: fc.nat(200), signed: fc.boolean(), cost }), (wishes, details) => {
        const form = formOf(wishes, details);
        const amounts = allocationBy(form, wishes);
        expect(checkAnswer(form, amounts)).toEqual(amounts);
        wishes.forEach((wish, index) => {
          expect((amounts[`o${index}`] as number) * (details.signed ? wish - 0.5 : wish) < 0).toBe(false);
        });
      }),
      { seed: 17, numRuns: 300 },
    );
  });

  it("spends all of a linear one, each within 1 of its exact share", () => {
    fc.assert(
      fc.property(
        wishes.filter((all) => sum(all) > 0),
        fc.nat(200),
        (wishes, budget) => {
          const amounts = Object.values(allocationBy(formOf(wishes, { budget }), wishes));
          expect(sum(amounts)).toBe(budget);
          wishes.forEach((wish, index) => {
            expect(Math.abs((amounts[index] as number) - (budget * wish) / sum(wishes))).toBeLessThan(1);
          });
        },
      ),
      { seed: 18, numRuns: 300 },
    );
  });
});

it("tells the model what it chose, before it writes the next field", async () => {
  const weigh: FakeModelOptions["weigh"] = (_, request) =>
    request.labels.map((letter) => (promptOf(request).includes(`${letter}: "ferry"`) ? 0.4 : 0.2));
  const { requests } = await answerTo(fields({ way: choice(OPTIONS), why: text("Why that?") }), { weigh });
  expect(promptOf(requests.at(-1))).toContain('You answered: "ferry"');
});
