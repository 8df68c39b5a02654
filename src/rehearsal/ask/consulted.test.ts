import { expect, it } from "vitest";
import { coded, LONE, PASTOR, SECRET } from "../../../test/coded.ts";
import { eyesOn } from "./eyes.ts";
import { linesSeenBy } from "./lines.ts";

it("reads a consultation from its report, as corrected, and nothing that the report holds back", async () => {
  const { change, review } = await coded();
  await change({ kind: "rename", theme: "t1", name: "Cars" }, { kind: "reply", to: "t1", text: "We keep ten bays." });
  const { record } = await review();
  const lines = linesSeenBy(eyesOn(record, {}));
  const all = lines.map(({ text }) => text).join("\n");
  expect(all).toContain("Theme: Cars; Responses: 7");
  expect(lines.find(({ text }) => text === "We keep ten bays.")?.lead).toBe("Cars, Reply");
  expect(lines.find(({ text }) => text === LONE)?.material).toMatchObject({ voice: "person", kind: "said" });
  for (const held of [SECRET, PASTOR]) expect(all).not.toContain(held);
  expect(linesSeenBy(eyesOn(record, { private: true })).map(({ text }) => text)).toContain(SECRET);
});
