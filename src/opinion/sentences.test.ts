import fc from "fast-check";
import { expect, it } from "vitest";
import { sentencesOf, sentenceTexts } from "./sentences.ts";

it.each([
  ["  Ask first.  Then act!  Why not?", ["Ask first.", "Then act!", "Why not?"]],
  ["Ask Dr. Lee or J. Smith first. Then act.", ["Ask Dr. Lee or J. Smith first.", "Then act."]],
  ["3.5 million agree.\n10:30 is too late.", ["3.5 million agree.", "10:30 is too late."]],
  ["应该先问。不要保存。", ["应该先问。", "不要保存。"]],
  ["No full stop\r\nAnother line", ["No full stop", "Another line"]],
  ["1. Be kind. 2. Be brief.", ["Be kind.", "Be brief."]],
  ["- One\n• Two\n(3) Three\nb) Four\nRule 5: Five", ["One", "Two", "Three", "Four", "Five"]],
  ["Stop 2 min. at the kerb, max. twice. then go.", ["Stop 2 min. at the kerb, max. twice.", "then go."]],
  ["👍", ["👍"]],
  ["...\n---\n \n", []],
])("splits %j", (text, sentences) => {
  expect(sentenceTexts(text)).toEqual(sentences);
});

it("gives each sentence verbatim, in order, with its place", () => {
  const unit = fc.constantFrom("Word", "and", " ", ". ", "?", "\n", "\r\n", "1. ", "- ", "Dr. ", "好。", "😀", '"');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 400, size: "max" }), (text) => {
      let end = 0;
      for (const { text: sentence, from } of sentencesOf(text)) {
        expect(from).toBeGreaterThanOrEqual(end);
        end = from + sentence.length;
        expect(text.slice(from, end)).toBe(sentence);
        expect(sentence).toBe(sentence.trim());
      }
    }),
    { seed: 19 },
  );
});

it("reads a long text with no full stops in pieces, splitting no word and losing none", () => {
  const text = "on and on ".repeat(300).trim();
  expect(Math.max(...sentenceTexts(text).map(({ length }) => length))).toBeLessThanOrEqual(600);
  expect(sentenceTexts(text).join(" ")).toBe(text);
});

it("does not split a character", () => {
  const text = `a${"😀".repeat(700)}`;
  expect(sentenceTexts(text).filter((piece) => /\p{Surrogate}/u.test(piece))).toEqual([]);
  expect(sentenceTexts(text).join("")).toBe(text);
});

it("keeps sentences whole in a very long line", () => {
  expect(sentenceTexts("The bus is late. ".repeat(2000))).toEqual(Array(2000).fill("The bus is late."));
});

it.each(["Under 18: no chatbots at all.", "18 - 25 year olds ride free.", "-5 degrees is too cold.", "Over 65."])(
  "a number that means something stays in %s",
  (text) => expect(sentencesOf(text)).toEqual([{ text, from: 0 }]),
);

it("prose without capitals is split at its full stops", () => {
  const texts = sentencesOf("close the road. buses etc. can stay").map(({ text }) => text);
  expect(texts).toEqual(["close the road.", "buses etc. can stay"]);
});
