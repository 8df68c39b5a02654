import { expect, it } from "vitest";
import { echoIn } from "./echoes.ts";

const asked = {
  text: "Deliveries must end by 10am. The code is reviewed every year.",
  objection: "10am is too early for fresh food deliveries.",
  instructions: ["Which passage should change to meet the objection?", "None: add to the end"],
};

it.each([
  ["Objections that stand: 10am is too early for fresh food deliveries.", "instructions"],
  ["The passage should change to meet it.", "instructions"],
  ["Please add to the end.", "instructions"],
  ["I agree that 10am is too early for fresh food deliveries", "objection"],
  ["Too early for fresh food.", "objection"],
  ["deliveries must end by 10am", "nothing"],
  ['It should read "', "not a sentence"],
  ["By noon by noon by noon by noon by noon.", "not a sentence"],
  ["1.", "not a sentence"],
])("finds %j of no use", (wording, why) => {
  expect(echoIn(wording, asked)).toContain(why);
});

it("lets through wording that shares the objection's subject, or that the objector spelled out", () => {
  expect(echoIn("Deliveries must end by 10am, or by noon for fresh food deliveries.", asked)).toBeUndefined();
  const objection = "It should say: Deliveries must end by noon.";
  expect(echoIn("Deliveries must end by noon.", { ...asked, objection })).toBeUndefined();
  expect(echoIn("Objections are heard in a week.", { ...asked, text: "An objection is heard." })).toBeUndefined();
});
