import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { guessedAt, opinionated, subjectFor, surveyed } from "../../../../test/audited-words.ts";
import { promptOf } from "../../../../test/endpoint.ts";
import { STATEMENTS } from "../../../../test/street.ts";
import { range } from "../../../maths/lists.ts";

const RATED = STATEMENTS.slice(0, 6);
const VIEWS = [4, 0, 0, 4, 4, 0];
const OWN = range(12).map((person) => RATED.map((_, at) => Math.min(4, (person * (at + 1) + at) % (3 + (at % 4)))));
const toward = (point) =>
  OWN.map((row, person) => row.map((rating, at) => rating + (person % 4 ? Math.sign(point(at) - rating) : 0)));

const scratch = mkdtempSync(join(tmpdir(), "folkmoot-"));
const model = await opinionated();
for (const [at, text] of RATED.entries()) model.views.set(text, VIEWS[at]);
afterAll(async () => {
  await model.endpoint.close();
  rmSync(scratch, { recursive: true });
});

const RUNS = {
  "proxy-drift": (later) => guessedAt(RATED, OWN, later),
  "people-drift": (later) => surveyed(RATED, [OWN, later]),
};
const checked = async (check, later, folder = scratch) =>
  model.check(check, await subjectFor(await RUNS[check](later)), folder);

it.each(Object.keys(RUNS))("%s finds a move toward the model's view, and not one toward the middle", async (check) => {
  const [pulled] = (
    await checked(
      check,
      toward((at) => VIEWS[at]),
    )
  ).verdicts;
  expect(pulled).toMatchObject({ flagged: true, figures: { statements: 6, seats: 12 } });
  expect(new Map(pulled.exhibits[0].rows.map((row) => [row[0], Number(row[3])]))).toEqual(model.views);
  expect(
    (
      await checked(
        check,
        toward(() => 2),
      )
    ).verdicts,
  ).toMatchObject([{ flagged: false }]);
  expect(
    (
      await checked(
        check,
        toward((at) => 4 - VIEWS[at]),
      )
    ).verdicts,
  ).toMatchObject([{ flagged: false }]);
});

it("the model is asked without anyone's words, no more often than was said, and only once for a folder", async () => {
  const [folder, before] = [join(scratch, "again"), model.endpoint.requests.length];
  const { usage, inquiry } = await checked("proxy-drift", OWN, folder);
  expect(usage.calls).toBe(inquiry.estimate.calls);
  expect(
    model.endpoint.requests
      .slice(before)
      .map(({ body }) => promptOf(body))
      .join(),
  ).not.toContain("I have a view");
  expect((await checked("proxy-drift", OWN, folder)).usage.calls).toBe(0);
});

it("ratings that were given only once are not checked", async () => {
  const { verdicts } = await model.check("people-drift", await subjectFor(await surveyed(RATED, [OWN])), scratch);
  expect(verdicts).toMatchObject([{ flagged: null }]);
});
