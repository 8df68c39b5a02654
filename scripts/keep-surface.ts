// Adds what is new in the public surface to test/promises/surface.txt. It refuses a break, unless given --break.
//   npx tsx scripts/keep-surface.ts [--break]
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { changesBetween, inWords, promised, SNAPSHOT } from "../test/promises/surface/changes.ts";
import { surface } from "../test/promises/surface/surface.ts";

const { values } = parseArgs({ options: { break: { type: "boolean" } } });
const lines = surface();
const changes = changesBetween(promised(), lines);
console.log(inWords(changes) || "Nothing has changed.");
if (changes.broken.length > 0 && !values.break) {
  console.error("Nothing was written. Undo the break or, if it is meant, add --break.");
  process.exitCode = 1;
} else writeFileSync(SNAPSHOT, `${lines.join("\n")}\n`);
