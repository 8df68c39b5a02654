import { expect, it } from "vitest";
import { switched } from "./comments.ts";

const OFF = "agenda:\n  # - vote:\n  ## A note.\n\n  #     rule: irv\nseed: 1";
const ON = "agenda:\n  - vote:\n  ## A note.\n\n      rule: irv\nseed: 1";

it("switches whole lines on and off again, keeping their indentation and the notes", () => {
  const on = switched(OFF, OFF.indexOf("vote"), OFF.indexOf("seed"));
  expect(on.text).toBe(ON);
  expect(switched(on.text, on.from, on.to).text).toBe(OFF);
});

it("takes the line of a bare caret, at either end of the text", () => {
  expect(switched(ON, 0, 0).text).toBe(`# ${ON}`);
  expect(switched(ON, ON.length, ON.length).text).toBe(ON.replace("seed", "# seed"));
  expect(switched("", 0, 0).text).toBe("");
});
