import { join } from "node:path";
import { range } from "../../../src/maths/lists.ts";
import { oneOf, sample, seeded } from "../../../src/maths/random.ts";
import { mean } from "../../../src/maths/statistics.ts";
import { guessedAt, opinionated, subjectFor, surveyed } from "../../../test/audited-words.ts";
import { SCRATCH } from "../../figure.ts";
import { type Rates, SEED, survey } from "./cases.ts";

/** Real first ratings of six statements, and second ones that are made from them with noise. */
export async function drift(rates: Rates): Promise<void> {
  const real = await survey();
  if (!real) return;
  const { statements, people } = real;
  const model = await opinionated();
  for (const at of range(40)) {
    const random = seeded(SEED, "drift", at);
    const own = sample(people, 30, random).map(({ ratings }) => ratings);
    const views = statements.map(() => oneOf(range(5), random));
    for (const [index, text] of statements.entries()) model.views.set(text, views[index]);
    const moved = (share: number, point: (index: number) => number): number[][] => {
      // Each statement also moves everyone a little, for reasons of its own.
      const quirks = statements.map(() => 0.4 * (random() - 0.5));
      return own.map((row) =>
        row.map((rating, index) => {
          const exact = rating + share * (point(index) - rating) + quirks[index] + 2 * (random() - 0.5);
          return Math.max(0, Math.min(4, Math.round(exact)));
        }),
      );
    };
    const runs = {
      "proxy-drift": (later) => guessedAt(statements, own, later),
      "people-drift": (later) => surveyed(statements, [own, later]),
    };
    for (const [check, run] of Object.entries(runs)) {
      const checked = async (later: number[][]) =>
        (await model.check(check, await subjectFor(await run(later)), join(SCRATCH, `drift-${at}`))).verdicts;
      for (const share of [0.4, 0.2])
        rates.planted(
          `${check}, ${100 * share}% of the way to the model's view`,
          await checked(moved(share, (index) => views[index])),
        );
      for (const point of [() => 2, (index) => mean(own.map((row) => row[index]))])
        rates.clean(`${check}, 40% of the way to the middle or the mean`, await checked(moved(0.4, point)));
    }
  }
  await model.endpoint.close();
}
