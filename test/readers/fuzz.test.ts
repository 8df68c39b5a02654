import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { changesIn } from "../../src/consult/sheets/read.ts";
import { sheetsOf } from "../../src/consult/sheets/write.ts";
import { guarded, sheet, unguarded } from "../../src/core/csv.ts";
import { InputError } from "../../src/core/errors.ts";
import { extentOf } from "../../src/core/json-extent.ts";
import { parseDelimited } from "../../src/formats/delimited.ts";
import { parseNfg } from "../../src/formats/games/nfg.ts";
import { parseJson } from "../../src/formats/json.ts";
import { PickleFault, unpickle } from "../../src/formats/tasks/pickle.ts";
import { dataOf } from "../../src/formats/tasks/python.ts";
import { readConversation } from "../../src/formats/votes/read.ts";
import { scanSheet } from "../../src/formats/votes/scan.ts";
import { writePolisFiles } from "../../src/formats/votes/write.ts";
import { partsInZip } from "../../src/formats/zip.ts";
import { TaskFault } from "../../src/games/joint/written.ts";
import { formulaOf } from "../../src/procedures/scenario/formula.ts";
import { BrokenRecord } from "../../src/store/file.ts";
import { readBallots } from "../ballot-files.ts";
import { coded } from "../coded.ts";
import { array, call, pickled, scalar } from "../pickles.ts";
import { folderOf, votesIn } from "../vote-files.ts";
import { FUZZ_TIMEOUT, holds, mutations } from "./fuzz.ts";
import { READERS, type Reader, zipOf } from "./readers.ts";

/** What shows that a message was made of a value that was not there. */
const SLIP = /\[object \w+\]|Cannot read properties|is not a function|is not iterable|call stack/;

/** An archive has one of its parts changed, and is packed properly. */
function changed(sample: Reader["samples"][string]): fc.Arbitrary<Uint8Array> {
  if (typeof sample === "string" || sample instanceof Uint8Array) return mutations(sample);
  return fc.oneof(
    ...Object.entries(sample).map(([name, part]) =>
      mutations(part).map((bytes) => zipOf({ ...sample, [name]: bytes })),
    ),
  );
}

describe("a changed file gives a result, or a message that names it", { timeout: FUZZ_TIMEOUT }, () => {
  const cases = Object.entries<Reader>(READERS).flatMap(([kind, { read, samples, together }]) =>
    Object.entries(samples).map(([name, sample]) => ({
      kind,
      name,
      read,
      sample,
      beside: together ? samples : undefined,
    })),
  );
  it.each(cases)("$kind from $name", async ({ name, read, sample, beside }) => {
    const folder = await folderOf(beside as Record<string, string>);
    const file = join(folder, name);
    writeFileSync(file, typeof sample === "string" || sample instanceof Uint8Array ? sample : zipOf(sample));
    expect(await read(file)).toBeDefined();
    await holds(changed(sample), (bytes) => {
      writeFileSync(file, bytes);
      return read(file).catch((error) => {
        if (!(error instanceof InputError || error instanceof BrokenRecord)) throw error;
        expect(error.message).toContain(beside ? folder : name);
        expect(error.message).not.toMatch(SLIP);
      });
    });
  });

  it("the sheets of a consultation's review", async () => {
    const { top, review: open } = await coded();
    const review = await open();
    for (const [name, text] of Object.entries(sheetsOf(review))) {
      const file = join(top, name);
      await holds(mutations(text), (bytes) => {
        writeFileSync(file, bytes);
        return changesIn([file], review).catch((error) => {
          if (!(error instanceof InputError)) throw error;
          expect(error.message).toContain(name);
          expect(error.message).not.toMatch(SLIP);
        });
      });
    }
  });
});

describe("a changed value gives a result, or the fault to which its caller adds the file", {
  timeout: FUZZ_TIMEOUT,
}, () => {
  const only = (Fault: new (...given: never[]) => Error, work: () => unknown): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
    }
  };

  it("a pickle", () => {
    const game = call("tasks", "Game", [], { grid: array([2, 2], [1, 2, 3, 4]), best: scalar(5), who: ["a", null] });
    return holds(mutations(pickled(game)), (bytes) => only(PickleFault, () => dataOf(unpickle(bytes))));
  });

  it("a formula", () => {
    const names = { indicators: ["trade"], assumptions: ["rain"], levers: ["toll"] };
    const now = { trade: 2 };
    const frame = { period: 1, assumed: { rain: 0.5 }, levers: { toll: 3 }, start: now, last: now, now };
    const formula = "if(toll > 1 and not(rain = 0), max(last(trade), -2) / 3, power(period, 2) * (trade + 1.5))";
    // A brief may give no longer one.
    return holds(mutations(formula), (bytes) =>
      only(TaskFault, () => {
        const value = formulaOf(bytes.toString().slice(0, 1000), names, []).at(frame);
        expect(Number.isFinite(value)).toBe(true);
      }),
    );
  });
});

describe("what is written is read back", { timeout: FUZZ_TIMEOUT }, () => {
  const awkward = fc.string({ unit: fc.constantFrom(..."ab é😀,;\t\"'\n=-\\|[{#") }).map((text) => `${text}x`);
  const tables = fc
    .integer({ min: 2, max: 4 })
    .chain((width) => fc.array(fc.array(awkward, { minLength: width, maxLength: width }), { minLength: 1 }))
    .map((rows) => ({ head: (rows[0] as string[]).map((_, at) => `c${at}`), rows }));

  it("a sheet", () =>
    holds(tables, ({ head, rows }) => {
      const read = parseDelimited(sheet(head, rows).slice(1).replaceAll("\r\n", "\n"), "sheet.csv");
      expect(read.rows.map(({ cells }) => cells.map(unguarded))).toEqual([head, ...rows]);
    }));

  it("a sheet as a stream, wherever its chunks end", () =>
    holds(fc.tuple(tables, fc.integer({ min: 1, max: 20 })), async ([{ head, rows }, step]) => {
      const bytes = Buffer.from(sheet(head, rows));
      async function* chunks() {
        for (let at = 0; at < bytes.length; at += step) yield bytes.subarray(at, at + step);
      }
      const read: unknown[][] = [];
      const scanned = await scanSheet({ file: "sheet.csv", size: bytes.length, chunks });
      await scanned?.each((row) => read.push(head.map((_, column) => row.at(column))));
      expect(read).toEqual(rows.map((row) => row.map((cell) => guarded(cell).trim())));
    }));

  it("JSON and JSON Lines", () =>
    holds(tables, ({ head, rows }) => {
      const records = [...rows, ...rows].map((row) => Object.fromEntries(row.map((cell, at) => [head[at], cell])));
      for (const text of [JSON.stringify(records), records.map((record) => JSON.stringify(record)).join("\n")]) {
        expect(parseJson(text, "a.json").rows.map(({ cells }) => cells)).toEqual([...rows, ...rows]);
        expect(extentOf(text).items).toBe(Math.max(records.length, head.length));
      }
    }));

  it("a zip archive", () =>
    holds(fc.array(fc.uint8Array({ maxLength: 300 })), async (contents) => {
      const bytes = Buffer.from(zipOf(Object.fromEntries(contents.map((part, at) => [`é/${at}.csv`, part]))));
      const read: number[][] = [];
      for (const { chunks } of await partsInZip({ file: "a.zip", size: bytes.length, bytes })) {
        read.push([]);
        for await (const chunk of chunks()) read.at(-1)?.push(...chunk);
      }
      expect(read).toEqual(contents.map((part) => [...part]));
    }));

  it("a pickle", () => {
    const values = fc.jsonValue({ maxDepth: 4, stringUnit: "grapheme" });
    return holds(values, (value) => expect(dataOf(unpickle(pickled(value)))).toEqual(value));
  });

  it("a Gambit game", () => {
    const payoffs = fc.array(fc.integer(), { minLength: 12, maxLength: 12 });
    return holds(fc.tuple(awkward, payoffs), ([title, all]) => {
      const text = `NFG 1 R "${title.replace(/["\\]/g, "\\$&")}" { "A" "B" } { 2 3 } ${all.join(" ")}`;
      const cell = (row: number, column: number) => all.slice(2 * (row + 2 * column)).slice(0, 2);
      expect(parseNfg(text, "a.nfg")).toMatchObject({
        title: title.trim(),
        payoffs: [0, 1].map((row) => [0, 1, 2].map((column) => cell(row, column))),
      });
    });
  });

  it("PrefLib and Pabulib", () => {
    const orders = fc.array(fc.shuffledSubarray([1, 2, 3, 4], { minLength: 1 }), { minLength: 1 });
    return holds(orders, async (all) => {
      const preflib = `# DATA TYPE: soi\n# NUMBER ALTERNATIVES: 4\n${all.map((order) => `1: ${order}\n`).join("")}`;
      const top =
        "META\nbudget;9\nvote_type;ordinal\nPROJECTS\nproject_id;cost\n1;1\n2;1\n3;1\n4;1\nVOTES\nvoter_id;vote\n";
      for (const text of [preflib, top + all.map((order, at) => `${at};${order}\n`).join("")]) {
        expect((await readBallots(text)).ballots).toEqual(all.map((order) => order.join(">")));
      }
    });
  });

  it("a Pol.is export", () => {
    const votes = fc.array(fc.tuple(fc.nat(4), fc.nat(4), fc.constantFrom(1, 0, -1)), { minLength: 1 });
    return holds(votes, async (all) => {
      const list = `timestamp,comment-id,voter-id,vote\n${all.map((vote, at) => `${at},${vote}\n`).join("")}`;
      const { conversation } = await readConversation(await folderOf({ "votes.csv": list }));
      const folder = await folderOf();
      await writePolisFiles(folder, conversation, []);
      const last: Record<string, Record<string, number>> = {};
      for (const [statement, person, vote] of all) last[person] = { ...last[person], [statement]: vote };
      expect(votesIn((await readConversation(folder)).conversation)).toEqual(last);
    });
  });
});
