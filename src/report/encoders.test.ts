import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { z } from "zod";
import { floor, people } from "../../test/floor.ts";
import { defineProcedure } from "../core/procedure.ts";
import { STAGES } from "./encoders.ts";
import { renderReport } from "./report.tsx";

/** The row in the report of a step that derived these values. */
async function rowFor(derived: Record<string, unknown>, setup = {}, procedure = "work") {
  const work = defineProcedure({
    name: "work",
    version: 1,
    settings: z.object({}),
    async run(table) {
      for (const [key, value] of Object.entries(derived)) await table.derive(key, () => value);
      return {};
    },
  });
  const { record } = await (await floor(work, { seats: people("ann") })).done;
  const agenda = [{ key: "work", procedure }];
  record.opening.setup = { agenda, notes: [], recipients: [], embedder: "a:near", entailer: "a:follows", ...setup };
  record.events[0].time = "2026-01-01";
  return /Sentence models<\/dt><dd>(.*?)<\/dd>/.exec(renderReport(record, { private: false }))?.[1];
}

it.each([
  ["a draw", { panel: [] }, undefined],
  ["an adoption", { roster: {}, draft: {}, motions: {} }, undefined],
  ["a Listen room", { map: {} }, undefined],
  ["groups by votes", { groups: { groups: [] } }, undefined],
  ["groups by opinions", { groups: { groups: [], sides: [] } }, "a:near"],
  ["topics", { topics: [] }, "a:near"],
  ["a mediation", { points: [], findings: {} }, "a:near and a:follows"],
])("names only the sentence models that worked on %s", async (_, derived, row) => {
  expect(await rowFor(derived)).toBe(row);
});

it("names no encoder that a room never opened, and calls none “local”", async () => {
  const [found, usual] = [{ findings: {} }, { embedder: "local", entailer: "local" }];
  expect(await rowFor(found, { room: {}, entailer: "local" })).toBe("a:near");
  expect(await rowFor(found, { room: {}, ...usual })).toBeUndefined();
  expect(await rowFor(found, usual)).toBe("Folkmoot&#x27;s default, run locally");
  expect(await rowFor(found, { embedder: "local:words", entailer: null })).toMatch(/with no model$/);
});

it("does not guess what a user's own procedure used, whatever it calls its stages", async () => {
  expect(await rowFor({ findings: {} }, {}, "own.mjs")).toBe(
    "Available, though the record does not show any use: a:near and a:follows",
  );
});

it("knows every built-in stage that takes the instruments", () => {
  const taking = ["procedures", "agents"].flatMap((folder) => {
    const base = new URL(`../${folder}/`, import.meta.url);
    const files = readdirSync(base, { recursive: true, encoding: "utf8" }).filter((file) =>
      /(?<!test)\.ts$/.test(file),
    );
    const code = files.map((file) => readFileSync(new URL(file, base), "utf8")).join();
    return Array.from(code.matchAll(/(?:table|tools)\.derive\(["`](\w+)[^,]*, (?:async )?\([^)]/g), ([, key]) => key);
  });
  expect(taking).toContain("findings");
  expect(taking.filter((stage) => !STAGES.has(stage))).toEqual([]);
});
