import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { encryptedPdf, endlessPdf, flate, pdfWith } from "../test/readers/bombs.ts";
import { atMost, type Figure, SCRATCH } from "./figure.ts";

// Files just past the limits that cost too much to reach in a test. Each is read in a process of its own.

const HEAP_MEGABYTES = 600;
const PEAK_MEGABYTES = 1_200;
const CAPPED = fileURLToPath(new URL("../test/readers/capped.ts", import.meta.url));

const many = (count: number, make: (n: number) => string | number, between = ""): string =>
  Array.from({ length: count }, (_, at) => make(at + 1)).join(between);
const hundred = (make: (n: number) => string | number): string => many(100, make, ",");

function matrix(people: number, header: string, cells: string): string {
  return `${header}\n${many(people, (n) => `${n},${cells}\n`)}`;
}

const HUGE_PICTURE = "/Subtype /Image /Width 900000 /Height 900000";

// biome-ignore format: a table
const CASES: [reader: string, name: string, said: string, make: () => string | Buffer][] = [
  ["conversation", "participants-votes.csv", "20,000,000 votes", () => matrix(200_001, `participant,${hundred(String)}`, hundred((n) => (n % 2 ? 1 : -1)))],
  ["conversation", "votes.csv", "2,000,000 people", () => `timestamp,comment-id,voter-id,vote\n${many(2_000_001, (n) => `1,0,${n},1\n`)}`],
  ["ballots", "scores.csv", "50,000,000 marks", () => matrix(500_001, `voter,${hundred((n) => `Option ${n}`)}`, hundred((n) => n % 10))],
  ["opinions", "cells.csv", "30,000,000 cells", () => `${many(5_000, (n) => `c${n}`, ",")}\n${`${"a,".repeat(4_999)}a\n`.repeat(6_001)}`],
  ["opinions", "wrapped.json", "2,000,000 rows", () => `{"responses":[${many(2_000_002, () => '{"text":"Yes"}', ",")}]}`],
  ["document", "encrypted.pdf", "limit of 2,000 MB", () => encryptedPdf(flate(4_000))],
  ["document", "picture.pdf", "limit of 2,000 MB", () => pdfWith("/Fl", flate(4_000), { more: HUGE_PICTURE })],
  // Either bound may stop this one first.
  ["document", "endless.pdf", "print the pages that matter", endlessPdf],
];

export async function benchLimits(): Promise<Figure[]> {
  return CASES.map(([reader, name, wanted, make]) => {
    const file = join(SCRATCH, name);
    writeFileSync(file, make());
    const flags = [`--max-old-space-size=${reader === "opinions" ? 2 * HEAP_MEGABYTES : HEAP_MEGABYTES}`];
    const printed = execFileSync(process.execPath, [
      ...flags,
      "--import",
      "tsx",
      CAPPED,
      JSON.stringify([[reader, file]]),
    ]);
    rmSync(file);
    const { said, peak, seconds } = JSON.parse(printed.toString());
    if (!said.includes(wanted)) throw new Error(`${name} was not refused for ${wanted}: ${said}`);
    return atMost(`${name}, peak MB`, peak, PEAK_MEGABYTES, `refused after ${seconds.toFixed(1)} s with "${wanted}"`);
  });
}
