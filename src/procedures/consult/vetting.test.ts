import { expect, it } from "vitest";
import { Desk } from "./desk.ts";
import { vetted } from "./vetting.ts";

/** Each answer is its writer and its text. A writer whose id begins with x is not to be published. */
function allows(name, written, flags = []) {
  const answers = written.map(([response, text], at) => ({ response, question: `q${at}`, text }));
  const respondents = written.map(([id]) => ({ id, mayPublish: !id.startsWith("x") }));
  const desk = new Desk({ members: [] }, { open: [], answers, respondents }, [], flags);
  return vetted(desk)({ name, description: "" }) !== undefined;
}
const by = (text, ...writers) => writers.map((id) => [id, text]);

it("holds back every word of a flagged passage that has no one detail", () => {
  const text = "My lupus keeps me indoors.";
  const flag = { response: "a", question: "q0", span: [0, text.length], details: [] };
  expect([allows("Lupus", by(text, "a"), [flag]), allows("Lupus", by(text, "a"))]).toEqual([false, true]);
});

it("allows a run of words only from two people who may be quoted", () => {
  const text = "We would like it to be as it was.";
  const writers = [
    ["x", "x"],
    ["x", "xx"],
    ["a", "a"],
    ["a", "x"],
    ["a", "b"],
  ];
  expect(writers.map((ids) => allows(text, by(text, ...ids)))).toEqual([false, false, false, false, true]);
});

it("holds back a word in any of its forms, and frees it in any", () => {
  const hidden = by("Zorbington allotments and Bob", "x");
  for (const name of ["Zorbington's", "Allotment", "Bob's"]) expect(allows(name, hidden)).toBe(false);
  expect(allows("Bob", by("Bob's shed", "x"))).toBe(false);
  expect(allows("Allotments", [...hidden, ...by("An allotment", "a", "b")])).toBe(true);
  expect(allows("Zorbington", [...hidden, ...by("Zorbing", "a", "b")])).toBe(false);
});
