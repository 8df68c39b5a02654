import { expect, it } from "vitest";
import { LEVELS } from "../../core/level.ts";
import { renderAssessment } from "./page.tsx";
import { QUESTIONS, TOPICS } from "./questions.ts";
import { assess } from "./rules.ts";
import { assessment } from "./shape.ts";

const MILD = {
  decision: "Paint the bench",
  stakes: "low",
  legal: "advisory",
  reversibility: "easy",
  affected: "participants",
  data: "public",
  appeal: "full",
};
const auditWith = (...findings) => ({
  title: "A rehearsal",
  head: null,
  findings: findings.map(([check, question, flagged]) => ({
    check,
    question,
    flagged,
    title: check,
    evidence: "Ann said so.",
  })),
});
const CLEAN = auditWith(["slant", "biased", false]);
const idsOf = (topic) => Object.keys(QUESTIONS[topic].options);
const ALL = TOPICS.reduce(
  (cases, topic) => cases.flatMap((one) => idsOf(topic).map((id) => ({ ...one, [topic]: id }))),
  [MILD],
);
const rankOf = (answers, audit) => LEVELS.indexOf(assess(answers, audit).level);

it.each([
  [{}, null, "ai-drafts"],
  [{ stakes: "moderate" }, null, "ai-assists"],
  [{ stakes: "moderate" }, auditWith(["slant", "biased", null], ["cycle", "arbitrary", false]), "ai-assists"],
  [{ stakes: "moderate", legal: "general" }, CLEAN, "ai-drafts"],
  [{}, auditWith(["slant", "biased", false], ["slant", "biased", true]), "ai-assists"],
  [{}, auditWith(["aimed-text", "gamed", true]), "ai-assists"],
  [{}, auditWith(["cycle", "arbitrary", true]), "ai-drafts"],
  [{ stakes: "high" }, CLEAN, "ai-assists"],
  [{ affected: "vulnerable" }, CLEAN, "ai-assists"],
  [{ data: "special" }, CLEAN, "ai-assists"],
  [{ legal: "general", appeal: "none" }, CLEAN, "ai-assists"],
  [{ data: "restricted" }, CLEAN, "people-only"],
  [{ stakes: "high", reversibility: "difficult", appeal: "none" }, CLEAN, "people-only"],
  [{ stakes: "very-high", reversibility: "never" }, CLEAN, "people-only"],
  [{ legal: "unsure" }, CLEAN, "people-only"],
])("%j gets its level (case %#)", (answers, audit, level) => {
  expect(assess({ ...MILD, ...answers }, audit).level).toBe(level);
});

it("an individual's rights are for people only, whatever else is answered or measured", () => {
  const levels = ALL.filter(({ legal }) => legal === "individual").map((one) => assess(one, CLEAN).level);
  expect(new Set(levels)).toEqual(new Set(["people-only"]));
});

it("a graver answer never allows more", () => {
  const loosened = ALL.flatMap((one) =>
    TOPICS.filter((topic) => {
      const graver = idsOf(topic)[idsOf(topic).indexOf(one[topic]) + 1];
      return graver && rankOf({ ...one, [topic]: graver }, CLEAN) > rankOf(one, CLEAN);
    }),
  );
  expect(loosened).toEqual([]);
});

it("a flag that no level mends becomes a safeguard, and the audit's evidence stays behind", () => {
  const made = assess(MILD, auditWith(["cycle", "arbitrary", true]));
  expect(made.safeguards.join()).toMatch(/Fix the rule.*cycle/);
  expect(JSON.stringify(made)).not.toContain("Ann");
  expect(assessment.parse(made)).toEqual(made);
});

it("one clear check of bias does not stand for those that were not made", () => {
  const { safeguards } = assess(MILD, auditWith(["slant", "biased", false], ["order-bias", "biased", null]));
  expect(safeguards.join()).toContain("have not passed: order-bias.");
  expect(assess(MILD, CLEAN).safeguards.join()).not.toContain("not passed");
});

it("a reason that rests on an unknown answer says so", () => {
  const [assumed, known] = assess({ ...MILD, legal: "unsure", data: "restricted" }).reasons;
  expect([assumed.because, known.because]).toEqual([
    expect.stringMatching(/individual's rights.*assumed/),
    "It rests on data that no model may read.",
  ]);
});

it("the page keeps the assessor's words as text, and says that it is no legal advice", () => {
  const page = renderAssessment(assess({ ...MILD, decision: "<script>x</script>", notes: { stakes: "<b>small</b>" } }));
  expect(page).not.toMatch(/<script>|<b>/);
  expect(page).toContain("no legal advice");
});
