import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { KNOWN, noteOf } from "./notes.ts";

const ID = "0123456789abcdef";
const FRAME = "node_modules/zod/index.js:12:3";

it("knows only words that the program says", () => {
  const src = new URL("../", import.meta.url);
  const code = readdirSync(src, { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && !file.startsWith("monitor/notes"))
    .map((file) => readFileSync(new URL(file, src), "utf8"))
    .join("\n");
  expect(KNOWN.filter(([, , words]) => !code.includes(words))).toEqual([]);
});

it.each([
  [`Room ${ID}: Ann wrote "The database is back"`, { level: "error", event: "room_trouble", room: ID }],
  [`The map of ${ID} could not be drawn. ENOSPC: Ann`, { event: "map_failed", room: ID, causes: ["ENOSPC"] }],
  [
    `A request failed: TypeError: The process failed\n    at Ann (file:///home/ann/${FRAME})`,
    { event: "request_failed", causes: ["TypeError"], stack: [FRAME] },
  ],
  [
    "The queue of maps: the database system is starting up",
    { event: "queue_failed", causes: ["system is starting up"] },
  ],
  ["Ann said something.", { level: "info", event: "note" }],
])("makes a note of %j", (text, note) => {
  expect(noteOf(text)).toMatchObject(note);
  expect(JSON.stringify(noteOf(text))).not.toMatch(/\bann\b/i);
});

it("copies no word of a message, whatever it is made to look like", () => {
  const piece = fc.constantFrom(
    ...["canary", "CANARY", "ECANARY", "CanaryError", "canary@example.org", " ", ": ", "\n", "Room ", `Study ${ID}`],
    ...["dist/canary.js:1:1", "node_modules/canary/../zod/index.js:1:1", FRAME].map(
      (at) => `\n    at canary (${at})\n`,
    ),
    ...KNOWN.map(([, , words]) => words),
  );
  const isSilent = (pieces: string[]) => !/canary/i.test(JSON.stringify(noteOf(pieces.join(""))));
  fc.assert(fc.property(fc.array(piece, { maxLength: 12 }), isSilent), { seed: 1, numRuns: 1000 });
});
