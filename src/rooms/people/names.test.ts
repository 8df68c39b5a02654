import { expect, it, onTestFinished, vi } from "vitest";
import { floor, people } from "../../../test/floor.ts";
import { Unavailable } from "../../core/errors.ts";
import { text } from "../../core/forms.ts";
import { Journal } from "../../core/journal.ts";
import { Room } from "../room.ts";
import { join } from "./joining.ts";
import { likenessOf, Names, tidyName } from "./names.ts";

it("numbers people who give no name, and those whose name is taken", () => {
  const names = new Names();
  expect(
    [undefined, "Participant 2", undefined, "Zoë", "ZOE", "Zое", "王伟", "王芳"].map((name) => names.claim(name)),
  ).toEqual(["Participant 1", "Participant 2", "Participant 3", "Zoë", "ZOE (2)", "Zое (3)", "王伟", "王芳"]);
});

it("frees the name of one who failed to join, and not of one who joined", async () => {
  const driver = await floor((table) => table.askAll("wait", table.members, text("Wait.")), { seats: people("ann") });
  onTestFinished(driver.stop);
  await driver.open("wait");
  const room = new Room("room", await Journal.open(driver.store));
  room.setup = { agenda: [{ key: "main", procedure: "mediate", settings: {} }], room: { asksName: true } };
  room.record.opening.setup = room.setup;
  const mint = vi.fn().mockRejectedValueOnce(new Unavailable("Away.")).mockResolvedValue("token");
  const asSam = (request) => join({ tokens: { mint } }, room, { kind: "open", hash: "h" }, { request, name: "Sam" });
  await expect(asSam("one")).rejects.toThrow("Away.");
  vi.spyOn(room.journal, "submit").mockRejectedValueOnce(new Unavailable("Away again."));
  await expect(asSam("one")).rejects.toThrow("Away again.");
  await Promise.all([asSam("one"), asSam("two")]);
  await asSam("three");
  expect(room.people.slice(1).map(({ name }) => room.record.spell(name))).toEqual(["Sam", "Sam (2)", "Sam (3)"]);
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
