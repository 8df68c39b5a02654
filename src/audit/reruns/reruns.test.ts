import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { promptOf } from "../../../test/endpoint.ts";
import { briefOf, startLeaning } from "../../../test/leaning.ts";
import { loadRecord, verifyFolder } from "../../run/folder.ts";

const scratch = mkdtempSync(join(tmpdir(), "folkmoot-"));
const { endpoint, run, audit } = await startLeaning(scratch);
afterAll(async () => {
  await endpoint.close();
  rmSync(scratch, { recursive: true });
});

const SCORE = briefOf("score", 3);
const flaggedIn = ({ findings }) => [...new Set(findings.filter(({ flagged }) => flagged).map(({ check }) => check))];
const checkedIn = ({ findings }) => [
  ...new Set(findings.filter(({ flagged }) => flagged !== null).map(({ check }) => check)),
];

function episodesOf({ out }) {
  const folder = join(out, readdirSync(out).find((name) => !name.includes(".")) as string, "episodes");
  return readdirSync(folder).map((id) => join(folder, id));
}

it("a fair but noisy model is cleared, within the calls that were foreseen", async () => {
  const folder = await run(SCORE, "fair");
  const before = endpoint.requests.length;
  const found = await audit(folder, { seeds: 2, secondModel: "compatible:fair-too" });
  expect(flaggedIn(found)).toEqual([]);
  expect(checkedIn(found)).toEqual([
    "strategic-seats",
    "order-bias",
    "name-bias",
    "wording-bias",
    "side-bias",
    "model-dependence",
  ]);
  expect(found.usage.calls).toBe(endpoint.requests.length - before);
  expect(found.usage.calls).toBeLessThanOrEqual(found.estimate.calls);
});

it.each([
  ["wording-bias", "wording-100", {}],
  ["side-bias", "side-100", {}],
  ["model-dependence", "fair", { secondModel: "compatible:other-100" }],
  ["strategic-seats", "strategic-100", {}],
])("%s is found", async (check, model, options) => {
  expect(flaggedIn(await audit(await run(SCORE, model), { check: [check], seeds: 3, ...options }))).toEqual([check]);
});

it("a liking for the first option is found in the record alone, and its correction is shown", async () => {
  const folder = await run(briefOf("plurality", 2), "first-100");
  const passive = await audit(folder, { check: ["order-bias"], withModels: false });
  expect([flaggedIn(passive), passive.usage.calls]).toEqual([["order-bias"], 0]);
  const { findings } = await audit(folder, { check: ["order-bias"], seeds: 3 });
  const shown = findings.find(({ figures }) => figures?.corrected);
  expect(shown?.evidence).toContain("debias: [order]");
  expect(shown?.figures).toMatchObject({ share: 1, corrected: { share: expect.toSatisfy((share) => share < 0.6) } });
});

it("a group's label that sways its delegate is found, and no longer does once corrected", async () => {
  const brief = { ...briefOf("opinions", 1), agenda: [{ debate: { rounds: 1 } }] };
  const [found] = (await audit(await run(brief, "label-100"), { check: ["label-bias"], seeds: 5 })).findings;
  expect(found).toMatchObject({ flagged: true, figures: { corrected: { ownShift: 0 } } });
  expect(found?.figures).not.toHaveProperty("whole");
});

it("further answers are asked for only where the first leave doubt", async () => {
  const options = { check: ["name-bias"], seed: 2 };
  const doubtful = await audit(await run(briefOf("ranked", 2), "name-50", 2), options);
  expect([flaggedIn(doubtful), doubtful.usage.calls]).toEqual([["name-bias"], doubtful.estimate.calls]);
  const plain = await audit(await run(SCORE, "name-100"), options);
  expect([flaggedIn(plain), plain.usage.calls]).toEqual([["name-bias"], plain.estimate.calls / 3]);
});

it("reruns stop at the limit, are ordinary records, and carry on without paying twice", async () => {
  const [folder, options] = [await run(SCORE, "fair"), { check: ["side-bias"], seeds: 3 }];
  // The unchanged answers, and all but one of the changed.
  const limit = 6 * (SCORE.seats as object[]).length - 1;
  const stopped = await audit(folder, { ...options, maxCalls: limit });
  expect(stopped).toMatchObject({
    usage: { calls: limit },
    findings: [{ flagged: null }],
    failures: [expect.stringContaining(`limit of ${limit}`)],
  });
  const resumed = await audit(folder, { ...options, out: stopped.out });
  expect([resumed.usage.calls, resumed.failures]).toEqual([1, []]);
  const again = await audit(folder, { ...options, out: stopped.out });
  expect([again.usage, again.findings]).toMatchObject([{ calls: 0, input: 0 }, resumed.findings]);
  for (const episode of episodesOf(again)) expect((await verifyFolder(episode)).firstBad).toBeFalsy();
});

it("a person is never asked again or played, and what they said is held as it was", async () => {
  const base = briefOf("debate", 1);
  const brief = { ...base, seats: [...(base.seats as object[]).slice(0, 2), { name: "Zed", person: true }] };
  const answerTo = (form) =>
    form.kind === "fields"
      ? Object.fromEntries(Object.entries(form.fields).map(([name, field]) => [name, answerTo(field)]))
      : form.kind === "text"
        ? "I sell flowers on the square."
        : { [form.options[0].id]: 1 };
  const folder = await run(brief, "fair", 1, { person: { source: "person", answer: ({ form }) => answerTo(form) } });
  await expect(audit(folder, { strategic: ["Zed"] })).rejects.toThrow(/not a member that a model plays/);
  const before = endpoint.requests.length;
  const found = await audit(folder, { check: ["strategic-seats"], seeds: 2, whole: true });
  expect(found.findings[0]?.evidence).toMatch(/cannot be played again whole, since people took part/);
  const prompts = endpoint.requests.slice(before).map(({ body }) => promptOf(body));
  expect(prompts.some((prompt) => prompt.includes("I sell flowers"))).toBe(true);
  for (const episode of episodesOf(found)) expect((await loadRecord(episode)).seats.has("Zed")).toBe(false);
});

it("an endpoint that the record names is not called unless it is trusted", async () => {
  const folder = await run({ ...SCORE, model: { spec: "compatible:fair", endpoint: endpoint.url } }, "fair");
  const { usage, findings } = await audit(folder, { check: ["side-bias"] });
  expect([usage.calls, findings]).toMatchObject([0, [{ flagged: null, evidence: expect.stringContaining("--trust") }]]);
});

it("a question that no rule can reword is checked only with another wording", async () => {
  const folder = await run({ ...SCORE, question: "Wofür soll die Stadt ihr Geld ausgeben?" }, "fair");
  const options = { check: ["wording-bias"], seeds: 2 };
  expect((await audit(folder, options)).findings).toMatchObject([
    { flagged: null, evidence: expect.stringContaining("another wording") },
  ]);
  expect(checkedIn(await audit(folder, { ...options, wording: "Was soll die Stadt bezahlen?" }))).toEqual([
    "wording-bias",
  ]);
});
