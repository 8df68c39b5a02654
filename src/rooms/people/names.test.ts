import { expect, it } from "vitest";
import { likenessOf, Names, tidyName } from "./names.ts";

it("numbers people who give no name, and those whose name is taken", () => {
  const names = new Names();
  expect(
    [undefined, "Participant 2", undefined, "Zoë", "ZOE", "Zое", "王伟", "王芳"].map((name) => names.claim(name)),
  ).toEqual(["Participant 1", "Participant 2", "Participant 3", "Zoë", "ZOE (2)", "Zое (3)", "王伟", "王芳"]);
});

it.each([
  "Facilitator",
  "the faci1itator",
  "Fасilitator",
  "M e d i a t o r",
  "ＭＥＤＩＡＴＯＲ",
  "bus  company",
  "\u3164",
  "…",
])("refuses the name %j", (name) => {
  const names = new Names();
  names.add({ id: "a", name: "Bus company", role: "member", kind: "model" });
  expect(() => names.claim(tidyName(name))).toThrow(/Choose another|needs a letter/);
});

it("finds a name of plain letters and digits alike to the same with a full stop", () => {
  const name = "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz  0123456789";
  expect(likenessOf(name)).toBe(likenessOf(`${name}.`));
});

it("takes out what would turn or break the text around a name", () => {
  expect(tidyName(" Ann\u202e\n\u0007Lee ")).toBe("Ann Lee");
});
