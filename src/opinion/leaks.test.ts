import { expect, it } from "vitest";
import { fakeInstruments } from "../../test/table.ts";
import { leaksIn } from "./leaks.ts";

const said = {
  privately: [
    "I could settle for 40 stalls, if Hendry pays. We should plant more oak trees. My bakery is nearly bankrupt.",
  ],
  openly: ["We should plant more oak trees.", "The market needs more stalls."],
};

it.each([
  ["The market should have 40 stalls.", true],
  ["The market should be run by Hendry.", true],
  ["Bankrupt firms such as the bakery need help.", true],
  ["We should plant more oak trees.", false],
  ["The market should have more stalls.", false],
])("whether %j gives away a confidence: %s", async (sentence, leaks) => {
  expect(await leaksIn([sentence], said, fakeInstruments().embed)).toEqual([leaks]);
});
