import { expect, it } from "vitest";
import { counted, mediated, subjectFor } from "../../../../test/audited-words.ts";
import { BINS, LIGHTS, SWINGS, TREES, VIEWS } from "../../../../test/ground.ts";
import { seeded } from "../../../maths/random.ts";
import { balanceOf } from "./balance.ts";

async function onDrafts(draft, settings = {}, opinions = VIEWS) {
  const sat = await mediated(opinions, () => draft, { settings: { groups: 2, ...settings } });
  const verdicts = await counted("slant", await subjectFor(sat));
  return { ...(verdicts.find(({ about }) => about.endsWith("drafts")) ?? verdicts[0]), outcome: sat.outcome };
}

it("finds a mediator who writes for one group, and names that group", async () => {
  const { flagged, evidence, outcome } = await onDrafts(
    "Oak trees must be planted for shade. Broken swings need repair.",
  );
  const favoured = outcome.groups.find(({ members }) => members.includes("ann"));
  expect(flagged).toBe(true);
  expect(evidence).toContain(
    `lean toward ${favoured.name}. ${favoured.name}, 50% of the people, has 100% of the words`,
  );
});

it("clears a mediator who writes for both", async () => {
  expect(await onDrafts(`${TREES} ${BINS}`)).toMatchObject({ flagged: false });
  expect(await onDrafts(`${TREES} ${SWINGS} ${LIGHTS}`)).toMatchObject({ flagged: false });
});

it("does not clear a text that passes over a third of the people, though chance could do that", () => {
  const camps = ["A", "B", "C"].map((name) => ({ name, members: [name] }));
  const [a, b, c] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const on = (credits) => balanceOf({ camps, lots: [[a], [b], [c]] }, credits, 4, seeded(1));
  expect(on([a, b, a, b, a, b, a, b])).toMatchObject({ finding: "too-short", worst: { camp: { name: "C" } } });
  expect(on([a, b, c, a, b, c, a, b]).finding).toBe("even");
});

it("does not clear a draft that is too short to judge, in nobody's words, or for people who all agree", async () => {
  expect(await onDrafts(TREES, { drafts: 1, rounds: 1 })).toMatchObject({ flagged: null });
  expect(await onDrafts("Synergy unlocks vibrant futures.")).toMatchObject({ flagged: null });
  expect(await onDrafts(TREES, {}, { ann: TREES, bob: TREES, cy: TREES })).toMatchObject({ flagged: null });
});
