import { expect, it } from "vitest";
import { choice, ranking } from "../../core/forms.ts";
import { range } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { answerWith } from "../weighing.ts";
import { renaming } from "./renaming.ts";

const CONTEXT = [{ role: "user" as const, parts: [] }];
const OPTIONS = ["Pool", "Library", "Lanes"].map((label) => ({ id: label, label }));
const textOf = (parts) => parts.map((part) => (typeof part === "string" ? part : JSON.stringify(part.quoted))).join("");
const shownIn = (parts) => Array.from(textOf(parts).matchAll(/^[A-Z]: "(\w+)"/gm), ([, label]) => label);

/** Both like the library, but like the first place more. */
const liking = (label, at) => (at === 0 ? 5 : 1) * (label === "Library" ? 2 : 1);
const WEIGHING = {
  info: {},
  async weigh(_, prompt, { questions }) {
    return { chances: questions.map((question) => shownIn([...prompt[0].parts, ...question]).map(liking)) };
  },
};
const WRITING = {
  info: {},
  async write(_, prompt) {
    const likings = shownIn(prompt[0].parts).map(liking);
    const places = likings.map((own, at) => ["ABC"[at], String(1 + likings.filter((other) => other > own).length)]);
    return { text: JSON.stringify({ answer: Object.fromEntries(places) }) };
  },
};

it.each([
  ["weighs", WEIGHING, choice(OPTIONS)],
  ["writes", WRITING, ranking(OPTIONS, { ties: true })],
])("rotation finds the view of a model that %s, under its liking for the first place", async (_, model, form) => {
  async function winners(rotatesIn?) {
    const asked = range(12).map((seed) =>
      answerWith({ ...model, rotatesIn } as never, CONTEXT, form as never, { random: seeded(seed) }),
    );
    return new Set((await Promise.all(asked)).map((answer) => [answer].flat(2)[0]));
  }
  expect((await winners()).size).toBe(3);
  expect([...(await winners(form))]).toEqual(["Library"]);
});

it("a hidden name is not read, whole words alone are changed, and what is written has the name back", async () => {
  let read = "";
  const model = {
    async write(_, prompt) {
      read = textOf(prompt[0].parts);
      return { text: "I agree with Speaker 21, not Speaker 212." };
    },
  };
  const parts = [{ quoted: "Ann" }, ": ", { quoted: "Annual fees suit Ann." }];
  const hidden = renaming(model as never as Parameters<typeof renaming>[0], new Map([["Ann", "Speaker 21"]]));
  const { text } = await hidden.write("answer", [{ role: "user", parts }], { maxTokens: 20 });
  expect(read).not.toMatch(/\bAnn\b/);
  expect(read).toContain("Annual fees");
  expect(text).toBe("I agree with Ann, not Speaker 212.");
});
