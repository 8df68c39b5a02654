import { expect, it } from "vitest";
import { fakeInstruments, memoryStore, sit } from "../../../test/table.ts";
import { range } from "../../maths/lists.ts";
import { isCoded } from "../../opinion/themes/shape.ts";
import { consult } from "./consult.ts";
import { QUESTIONNAIRE, questionnaireParts, TICKED, tickedParts } from "./returns.ts";

const OPEN = "What do you think of the plan?";

/** The stance of each answer's code for "Parking". `ticks` are its answers to one closed question. */
async function stancesIn(texts, { question = OPEN, isReported = false, ticks = [], compare = undefined } = {}) {
  const store = memoryStore();
  const seats = texts.map((text, at) => ({ id: `${at}`, opinion: [{ kind: "text", title: question, text }] }));
  await sit(async () => null, {
    question,
    seats: [...seats, { id: "observer", role: "observer", kind: "model" }],
    store,
  });
  const told = (topic, seat, parts) => ({
    heading: { type: "told", step: "", key: topic, seat, audience: [] },
    content: JSON.stringify({ topic, parts }),
  });
  const closed = [{ text: "Your view", options: [...new Set(ticks)], isMultiple: false }];
  const form = { open: [{ text: question, isReported }], closed, by: [], doNotPublish: null, unused: [] };
  const { outcome } = await sit(consult, {
    store: memoryStore([
      ...store.entries.filter(({ heading }) => !["started", "finished"].includes(heading.type)),
      told(QUESTIONNAIRE, undefined, questionnaireParts(form)),
      ...ticks.map((tick, at) =>
        told(TICKED, `${at}`, tickedParts({ closed: [[tick]], traits: [], mayPublish: true })),
      ),
    ]),
    settings: { judge: 0, themes: [{ name: "Parking" }] },
    instruments: fakeInstruments(compare),
  });
  return texts.map((_, at) => outcome.codes.find((code) => isCoded(code) && code.response === `${at}`)?.stance);
}

it("goes by the passage's own words, and then by the side that its answer declares", async () => {
  const texts = [
    "I welcome more parking.",
    "I do not support more parking.",
    "I object. Parking goes northwards.",
    "I object. I would be glad of parking, though.",
    "I like parking here, but I oppose parking there.",
    "Parking goes northwards.",
  ];
  expect(await stancesIn(texts)).toEqual(["supports", "opposes", "opposes", "supports", "mixed", "unclear"]);
  expect(new Set(await stancesIn(texts, { isReported: true }))).toEqual(new Set(["unclear"]));
});

it("does not take blame of a thing for opposition to banning it", async () => {
  const question = "Should we ban cars?";
  const texts = ["Yes. I hate parking.", "No, parking works well.", "Parking causes terrible problems."];
  expect(await stancesIn(texts, { question })).toEqual(["supports", "opposes", "unclear"]);
  const compare = (a, b) => ({ entails: 0, contradicts: /handy/.test(a + b) ? 0.9 : 0.001 });
  const argued = ["Parking causes terrible problems.", "Parking comes in handy."];
  expect(await stancesIn(argued, { question, compare })).toEqual(["supports", "opposes"]);
});

it("takes a side from a closed question only if its answers go with what people wrote", async () => {
  const declared = range(12).map((at) => `I ${at % 2 ? "oppose" : "support"} parking in zone ${at}.`);
  const texts = [...declared, "Parking goes northwards.", "Parking goes southwards."];
  const ticks = texts.map((_, at) => (at % 2 ? "Strongly oppose" : "Support"));
  expect((await stancesIn(texts, { ticks })).slice(-2)).toEqual(["supports", "opposes"]);
  const unrelated = texts.map((_, at) => (at % 4 < 2 ? "Yes" : "No"));
  expect((await stancesIn(texts, { ticks: unrelated })).slice(-2)).toEqual(["unclear", "unclear"]);
});

const DECLARED = range(12).map((at) => `I ${at % 2 ? "oppose" : "support"} parking in zone ${at}.`);

it.each([
  ["Very satisfied", "Not very satisfied"],
  ["Happy", "Not at all happy"],
  ["Agree", "Do not agree"],
  ["Yes, but not on Sundays", "Don't support"],
  ["In favour", "Strongly opposed"],
])("reads the options %s and %s as for and against", async (...options) => {
  const texts = [...DECLARED, "Parking goes northwards.", "Parking goes southwards."];
  const ticks = texts.map((_, at) => options[at % 2]);
  expect((await stancesIn(texts, { ticks })).slice(-2)).toEqual(["supports", "opposes"]);
});

it("lets no tick overrule a plain passage, or an opening no", async () => {
  const ticks = [...DECLARED.map((_, at) => (at % 2 ? "Oppose" : "Support")), "Support"];
  const lastOf = async (text, question) => (await stancesIn([...DECLARED, text], { ticks, question })).at(-1);
  expect(await lastOf("Parking: terrible, awful, much worse.")).toMatch(/opposes|mixed/);
  expect(await lastOf("I support it. Parking: terrible, awful, much worse.")).toMatch(/opposes|mixed/);
  expect(await lastOf("No. Parking goes northwards.", "Should we build it?")).toBe("opposes");
});
