import { expect, it } from "vitest";
import { publicData } from "../../test/public-data.ts";
import { readOpinions } from "../formats/opinions.ts";
import { personalIn } from "./identifying/alike.ts";
import { TELLING } from "./identifying/examples.ts";
import { flagsIn, masked } from "./identifying.ts";

const flagsOf = (text: string) => flagsIn([{ response: "p1", question: "q1", text }]);

it("flags whole sentences, and masks only what tells", () => {
  const text = "😀 Keep the bus. I’ve worked as a welder at Harker’s for 12 years, and I need it. My son is 7.";
  const flags = flagsOf(text);
  expect(flags.map(({ id, span, reasons }) => [id, text.slice(...span), reasons])).toEqual([
    ["f1", "I’ve worked as a welder at Harker’s for 12 years, and I need it.", ["job", "years"]],
    ["f2", "My son is 7.", ["family"]],
  ]);
  const details = flags.flatMap((flag) => flag.details);
  expect(masked(text, details)).toBe("😀 Keep the bus. I’ve worked […], and I need it. […].");
});

it.each([
  ["job", "I am a dental hygienist.", "hygienist"],
  ["job", "As a bus driver, I see it daily.", "driver"],
  ["job", "We run a small bakery near the school.", "bakery"],
  ["job", "If you ask me, as a plumber I need my van.", "plumber"],
  ["years", "I have farmed here since 1981.", "1981"],
  ["organisation", "I am the secretary of the Elmwood Residents' Association.", "Elmwood"],
  ["age", "I'm 63 years old and still cycle.", "63"],
  ["health", "I suffer from severe arthritis.", "arthritis"],
  ["health", "If it closes I will be stuck, because I am partially sighted.", "sighted"],
  ["family", "My father has Parkinson's.", "Parkinson"],
  ["place", "I live on Albert Street.", "Albert"],
  ["place", "We live next door to the depot.", "depot"],
  ["name", "Councillor Ruth Adeyemi promised a crossing.", "Adeyemi"],
  ["name", "My friend Tomasz fell there.", "Tomasz"],
  ["unique", "I am the only piano tuner for miles.", "tuner"],
  ["background", "I came out of care and I am a refugee.", "refugee"],
  ["job", "I'm an upholsterer.", "upholsterer"],
  ["job", "My cafe will not survive the roadworks.", "cafe"],
  ["years", "I did thirty years on the railways.", "thirty"],
  ["age", "I will be 90 in June.", "90"],
  ["health", "I broke my hip there.", "hip"],
  ["health", "Think of wheelchair users like me.", "wheelchair"],
  ["family", "My partner drives for the bus company.", "bus"],
  ["place", "Our farm is the one at the end of Pound Lane.", "Pound"],
  ["background", "I get Universal Credit.", "Credit"],
  ["job", "Ich bin Busfahrerin.", "Busfahrerin"],
  ["age", "J'ai 91 ans.", "91"],
  ["health", "Padezco asma desde niña.", "asma"],
  ["family", "Mia figlia ha il diabete.", "diabete"],
  ["place", "Moro na rua das Flores.", "Flores"],
  ["organisation", "Ik ben voorzitter van de tennisclub.", "tennisclub"],
])("finds a %s in %j", (reason, text, telling) => {
  const [flag] = flagsOf(text);
  expect(flag?.reasons).toContain(reason);
  expect(masked(text, flag?.details ?? [])).not.toContain(telling);
});

it.each([
  "I am a great admirer of the old bridge.",
  "I think nurses should park free.",
  "As a driver I find the signs confusing.",
  "I have 3 objections.",
  "I am a firm believer in buses.",
  "My wife agrees with me.",
  "I am 90% sure that it will fail.",
  "I live in the town and shop there.",
  "If I was a teacher I would want to know.",
  "Say my daughter has asthma and we ask for advice.",
  "The only answer is a bypass.",
  "Network Rail said that it would pay.",
  "Dear Sir, please stop this.",
  "Ich bin gegen den Plan.",
  "El trabajo en la calle hace ruido.",
])("leaves %j", (text) => {
  expect(flagsOf(text)).toEqual([]);
});

const survey = publicData("chatbot-survey", "opinions.csv");

it.skipIf(!survey)("flags the job and years in the chatbot survey", async () => {
  const { answers = [] } = (await readOpinions(survey)).opinions.find(({ id }) => id === "p008") ?? {};
  expect(answers.flatMap(({ text }) => flagsOf(text)).map(({ reasons }) => reasons)).toEqual([["job", "years"]]);
});

it("flags what embeddings find like a telling sentence, unless it is supposed, impersonal or a campaign's", async () => {
  const isTelling = (text: string): boolean => TELLING.includes(text) || /kiln|welder/.test(text);
  const embed = async (texts: readonly string[]) =>
    texts.map((text) => Float32Array.of(+isTelling(text), +!isTelling(text)));
  const text = "I object. I fire the kiln. If I lost the kiln I would go. The kiln is old. I am a welder.";
  const answers = [{ response: "p1", question: "q1", text }];
  const flags = flagsIn(answers, await personalIn(answers, embed));
  expect(flags.map(({ span, reasons }) => [text.slice(...span), reasons])).toEqual([
    ["I fire the kiln.", ["personal"]],
    ["I am a welder.", ["job"]],
  ]);
  const copies = ["p1", "p2", "p3"].map((response) => ({ response, question: "q1", text }));
  expect(await personalIn(copies, embed)).toEqual([]);
});

it("reads to the end of a long answer that keeps nearly matching", () => {
  const text = ["I am a ", "my very ", "Aa Bb ", "I have had ", "ich bin ", "a"]
    .map((words) => words.repeat(1500))
    .join("\n");
  expect(flagsOf(`${text}\nI am 44.`).at(-1)?.reasons).toEqual(["age"]);
});

it("masks spans in any order, overlapping or past the end", () => {
  expect(
    masked("abcdefghij", [
      [8, 20],
      [1, 3],
      [2, 4],
      [6, 6],
    ]),
  ).toBe("a[…]efgh[…]");
});

it("masks any ailment in a sentence that says who someone is", () => {
  const text = "I am a nurse with diabetes, and I walk to work.";
  const [flag] = flagsIn([{ response: "a", question: "q1", text }]);
  expect(flag?.reasons).toEqual(["job", "health"]);
  expect(masked(text, flag?.details ?? [])).not.toMatch(/nurse|diabetes/);
});
