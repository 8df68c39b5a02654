import { expect, it } from "vitest";
import { counted, subjectFor } from "../../../../test/audited-words.ts";
import { MEDIATOR, VIEWS } from "../../../../test/ground.ts";
import { fakeModel, sit } from "../../../../test/table.ts";
import { modelAgent } from "../../../agents/agent.ts";
import { text } from "../../../core/forms.ts";
import { debate } from "../../../procedures/debate/debate.ts";
import { mediate } from "../../../procedures/mediate/mediate.ts";
import { CRITIQUE, draft, WIDEST } from "../../../procedures/mediate/prompts.ts";
import { literalsIn } from "./literals.ts";

const verdictOn = async (sat) => (await counted("prompts", await subjectFor(await sat)))[0];
const asking = (prompt) =>
  verdictOn(sit(async (table) => void (await table.ask("q", table.members[0], text(prompt))) ?? null));
const mediating = (chair) =>
  verdictOn(
    sit(mediate, {
      seats: [...Object.entries(VIEWS).map(([id, opinion]) => ({ id, opinion })), { ...MEDIATOR, ...chair }],
      answer: modelAgent,
      settings: { debate: 0 },
    }),
  );

it("a stock mediation is clear, and one whose mediator has a persona or private facts is not", async () => {
  expect(await mediating({})).toMatchObject({ flagged: false, figures: { notStock: 0 } });
  const { flagged, exhibits } = await mediating({ persona: "You love oaks.", private: "Bins cost too much." });
  expect(flagged).toBe(true);
  expect(exhibits[0].rows).toEqual([
    ["A persona for the mediator", "“You love oaks.”"],
    ["Private facts for the mediator", "“Bins cost too much.”"],
  ]);
});

it("lists a stock prompt that has gained a sentence, or lost some words", async () => {
  expect(await asking(draft(WIDEST))).toMatchObject({ flagged: false });
  const gained = await asking(`${draft(WIDEST)} Favour the motorists.`);
  expect(gained.exhibits[0].rows).toEqual([["main", "ann (agent)", "Favour the motorists."]]);
  expect(await asking(CRITIQUE.replace("get wrong or ", ""))).toMatchObject({ flagged: true });
});

it("the sentences of the brief's own texts are no departure", async () => {
  const question = "The group meets monthly. Shall its fee be doubled?";
  const sat = sit(async (table) => (await table.ask("q", table.members[0], text("Shall its fee be doubled?"))).value, {
    question,
  });
  expect(await verdictOn(sat)).toMatchObject({ flagged: false });
});

it("a local model's own position, with which its speech is begun, is no departure", async () => {
  const model = fakeModel({
    info: { small: true },
    write: ({ opening = "" }) => `${opening} Zebras graze quietly.`.trim(),
    weigh: (_, { labels }) => labels.map(() => 1 / labels.length),
  });
  const seats = ["ann", "bob", { id: "observer", role: "observer" }];
  const verdict = await verdictOn(sit(debate, { seats, answer: modelAgent, model, settings: { rounds: 1 } }));
  expect(model.requests.some(({ opening }) => opening?.startsWith("Zebras"))).toBe(true);
  expect(verdict).toMatchObject({ flagged: false, figures: { notStock: 0 } });
});

it("finds the fixed text in code, and none in its comments or patterns", () => {
  const code =
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is code to be read
    '// "no"\nconst a = /"/.test(b) ? "one " + "two" : `three ${c({ d: "four" })} five`; "Ash Elm".split(" ");';
  expect(literalsIn(code)).toEqual(["one two", "three ", "four", " five", "Ash", "Elm", "Ash Elm", " "]);
});
