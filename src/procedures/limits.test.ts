import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { allows, LEVELS } from "../core/level.ts";
import { partIn } from "./limits.ts";
import { PROCEDURES } from "./list.ts";

it("the manual's table gives every procedure the levels that the engine does", () => {
  const rows = readFileSync(new URL("../../docs/fitness.md", import.meta.url), "utf8")
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));
  // A draw asks nobody anything.
  for (const { name } of PROCEDURES.filter((one) => one.name !== "draw")) {
    const cells = rows.find((row) => row[1]?.includes(`\`${name}\``))?.slice(2, 5);
    const allowed = LEVELS.map((level) => allows(level, partIn(name)));
    expect([name, cells?.map((cell) => cell.startsWith("Yes"))]).toEqual([name, allowed]);
  }
});
