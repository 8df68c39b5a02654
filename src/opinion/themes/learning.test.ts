import { expect, it } from "vitest";
import { fakeInstruments } from "../../../test/table.ts";
import { range } from "../../maths/lists.ts";
import { relearn } from "./learning.ts";
import { isCoded } from "./shape.ts";

const { embed } = fakeInstruments();
const KINDS = [
  "Oak trees give shade",
  "Beech hedges shelter sparrows",
  "Litter bins overflow",
  "Litter blows into ponds",
];
const ENDS = ["today", "often", "here", "daily", "lately", "indeed"];
const answers = KINDS.flatMap((kind, at) =>
  ENDS.map((end, number) => ({ response: `${at}-${number}`, question: "q1", text: `Hello. ${kind} ${end}.` })),
);
const themeOf = (id, name, origin = "given") => ({ id, name, description: "", questions: ["q1"], origin });
const those = (...kinds) => kinds.flatMap((kind) => range(ENDS.length).map((number) => `${kind}-${number}`));
const codesOf = (theme, kind, chance, more = {}) =>
  answers
    .filter(({ response }) => those(kind).includes(response))
    .map(({ response, question, text }) => ({
      response,
      question,
      span: [7, text.length],
      theme,
      chance,
      stance: "supports",
      ...more,
    }));
const lessonsOf = (theme, kind, has, count = 3) =>
  those(kind)
    .slice(0, count)
    .map((response) => ({ response, question: "q1", theme, has }));
const carrying = (codes, theme) =>
  codes.filter((code) => code.theme === theme && isCoded(code)).map(({ response }) => response);
const learn = (input) =>
  relearn(
    {
      answers,
      questions: [{ id: "q1", text: "What should change?" }],
      lessons: [],
      splits: [],
      touched: input.themes.map(({ id }) => id),
      ...input,
    },
    embed,
  );

const green = {
  themes: [themeOf("t1", "Trees")],
  codes: [...codesOf("t1", 0, 0.9), ...codesOf("t1", 1, 0.3), ...codesOf("t1", 2, 0.6)],
};
const lessons = [...lessonsOf("t1", 1, true), ...lessonsOf("t1", 2, false)];

it("carries corrections over to the answers that are like them", async () => {
  expect(carrying(await learn({ ...green, lessons }), "t1")).toEqual(those(0, 1));
});

it("counts no lesson twice, and goes back if the lessons are reversed", async () => {
  const once = await learn({ ...green, lessons });
  expect(await learn({ ...green, codes: once, lessons })).toEqual(once);
  const reversed = lessons.map((lesson) => ({ ...lesson, has: !lesson.has }));
  expect(carrying(await learn({ ...green, codes: once, lessons: reversed }), "t1")).toEqual(those(0, 2));
});

it("keeps the members that a theme's name does not explain, and a model's codes against one lesson", async () => {
  const codes = [...codesOf("t1", 0, 0.9, { judged: true }), ...codesOf("t1", 2, 0.9, { judged: true })];
  const after = await learn({ themes: [themeOf("t1", "Matter 7")], codes, lessons: lessonsOf("t1", 2, false, 1) });
  expect(carrying(after, "t1")).toEqual(those(0, 2).filter((id) => id !== "2-0"));
});

it("gives a passage to an answer that is taught a theme it had no code for", async () => {
  const after = await learn({ ...green, lessons: lessonsOf("t1", 3, true, 1) });
  const code = after.find(({ response }) => response === "3-0");
  expect([isCoded(code), answers[18].text.slice(...code.span)]).toEqual([true, "Litter blows into ponds today."]);
});

it("codes a new theme from its name, and returns only what was touched", async () => {
  const after = await learn({
    themes: [...green.themes, themeOf("t2", "Litter", "added")],
    codes: green.codes,
    touched: ["t2"],
  });
  expect([carrying(after, "t2"), after.every(({ theme }) => theme === "t2")]).toEqual([those(2, 3), true]);
});

it("shares a split theme's answers among its parts, leaving none out and taking in no other", async () => {
  const codes = [0, 1, 2].flatMap((kind) => codesOf("t1", kind, 0.9));
  const after = await learn({
    themes: [themeOf("t2", "Oak trees", "added"), themeOf("t3", "Litter", "added")],
    codes,
    splits: [{ from: "t1", into: ["t2", "t3"], answers: codes }],
  });
  expect(carrying(after, "t2")).toEqual(expect.arrayContaining(those(0)));
  expect(carrying(after, "t3")).toEqual(expect.arrayContaining(those(2)));
  expect([...carrying(after, "t2"), ...carrying(after, "t3")].sort()).toEqual(those(0, 1, 2));
});

it("gives a sentence to one part of a split, though the parts share a word, and both to an answer with one for each", async () => {
  const both = { response: "both", question: "q1", text: "Litter bins overflow. Litter blows into ponds." };
  const codes = [
    ...codesOf("t1", 2, 0.9),
    ...codesOf("t1", 3, 0.9),
    { ...both, span: [0, 21], theme: "t1", chance: 0.9 },
  ];
  const after = await learn({
    answers: [...answers, both],
    themes: [themeOf("t2", "Litter and bins", "added"), themeOf("t3", "Litter and ponds", "added")],
    codes,
    splits: [{ from: "t1", into: ["t2", "t3"], answers: codes }],
  });
  expect([carrying(after, "t2"), carrying(after, "t3")]).toEqual([2, 3].map((kind) => [...those(kind), "both"]));
});

it("matches a theme afresh by its new description, and loses nothing to a small change", async () => {
  const before = themeOf("t1", "Matter 7");
  const described = new Map([["t1", before]]);
  const after = await learn({ themes: [{ ...before, description: "Litter" }], codes: [], described });
  expect(carrying(after, "t1")).toEqual(those(2, 3));
  const codes = codesOf("t1", 0, 0.9, { judged: true });
  const mended = await learn({ themes: [{ ...before, description: "Sundry" }], codes, described });
  expect(carrying(mended, "t1")).toEqual(those(0));
});
