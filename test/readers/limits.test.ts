import { spawnSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { beforeAll, expect, it } from "vitest";
import { megabyte } from "../../src/formats/limits.ts";
import { paragraphOf, pdfOf, wordOf } from "../papers.ts";
import { array, Raw } from "../pickles.ts";
import { folderOf } from "../vote-files.ts";
import { main, partsOf, xlsx } from "../workbooks.ts";
import { aliases, base85, flate, lzw, overlapping, pdfWith, zipBomb } from "./bombs.ts";
import { gguf } from "./models.ts";
import { type READERS, VOTES } from "./readers.ts";

const HEAP_MEGABYTES = 160;
const PEAK_MEGABYTES = 450;

/** A file that begins so, and is then one hole, which takes no room on the disk. */
class Hollow {
  constructor(
    readonly megabytes: number,
    readonly start = "",
  ) {}
}

const BOOK = partsOf({ Data: [["a"]] });
const SHEET = "xl/worksheets/sheet1.xml";
const WORD = "word/document.xml";
const sheetOf = (rows: string): string => `<worksheet ${main}><sheetData>${rows}</sheetData></worksheet>`;
const book = (rows: string, more = {}) => xlsx({ Data: [] }, { [SHEET]: sheetOf(rows), ...more });
const many = (count: number, make: (n: number) => string): string =>
  Array.from({ length: count }, (_, at) => make(at + 1)).join("");
const far = sheetOf('<row r="40000"><c r="ZZ40000"><v>1</v></c></row>');
const PABULIB = "META\nbudget;9\nvote_type;approval\nPROJECTS\nproject_id;cost\n1;1\n";
const BALLOTS = `${PABULIB}VOTES\nvoter_id;vote\n`;
const PREFLIB = "# DATA TYPE: soi\n# NUMBER ALTERNATIVES: 2\n";
const pickle = (...codes: (string | Buffer)[]) => new Raw("\x80\x04", ...codes, ".").bytes;
const GAME = "data/cooking/games/test_games/games/level_1_and_2/game_0001.pkl";
const LZW = lzw(301);
const PDF_LIMIT = "PDF unpacks to more than the limit of 300 MB";

type Case = [reader: keyof typeof READERS, name: string, said: string, make: () => string | Uint8Array | Hollow];

// biome-ignore format: a table
const CASES: Case[] = [
  ["opinions", "large.csv", "limit is 100 MB", () => new Hollow(101)],
  ["opinions", "rows.csv", "2,000,000 rows", () => "a\n".repeat(2_000_001)],
  ["opinions", "columns.csv", "5,000 columns", () => "a,".repeat(1_000_000)],
  ["opinions", "cell.csv", "100,000 characters", () => `id,text\n1,${"a".repeat(2_000_000)}`],
  ["opinions", "items.json", "2,000,000 rows", () => `[${"{},".repeat(2_000_002)}{}]`],
  ["opinions", "lines.jsonl", "2,000,000 rows", () => "{}\n".repeat(2_000_002)],
  ["opinions", "nested.json", "32 levels", () => "[".repeat(4_000_000)],
  ["opinions", "large.xlsx", "limit of 300 MB", () => zipBomb(BOOK, SHEET, 1000)],
  ["opinions", "dense.xlsx", "hundreds of times its size", () => zipBomb(BOOK, "xl/sharedStrings.xml", 299)],
  ["opinions", "lying.xlsx", "damaged", () => zipBomb(BOOK, SHEET, 1000, 100)],
  ["opinions", "overlapping.xlsx", "damaged", () => overlapping(zipBomb(BOOK, SHEET, 100, 0), 20_000)],
  ["opinions", "empty-row.xlsx", "2,000,000 rows", () => book('<row r="4000000000"/>')],
  ["opinions", "quoted.xlsx", "5,000 columns", () => book("<row><c r = 'ZZZZZZZZ1'><v>1</v></c></row>")],
  ["opinions", "elsewhere.xlsx", "2,000,000 rows", () => book("", { "xl/more.xml": sheetOf('<row r="4e9"/>') })],
  ["opinions", "sheets.xlsx", "100,000,000 cells together", () => book("", Object.fromEntries([2, 3, 4, 5].map((n) => [SHEET.replace("1", `${n}`), far])))],
  ["opinions", "one-sheet.xlsx", "listed twice", () => xlsx({ Data: [] }, { [SHEET]: far, "xl/workbook.xml": (BOOK["xl/workbook.xml"] as string).replace(/<sheet .*?>/, "$&".repeat(99)) })],
  ["conversation", "votes.csv", "limit is 2000 MB", () => new Hollow(2001, VOTES)],
  ["conversation", "endless-votes.csv", "longer than 4 MB", () => new Hollow(1000, VOTES)],
  ["conversation", "dense.zip", "400 times", () => zipBomb({}, "votes.csv", 1000)],
  ["conversation", "lying.zip", "damaged", () => zipBomb({}, "votes.csv", 1000, 100)],
  ["conversation", "comments.zip", "400 times", () => zipBomb({ "votes.csv": VOTES }, "comments.csv", 99)],
  ["conversation", "overlapping.zip", "damaged", () => overlapping(zipBomb({}, "votes.csv", 9), 20_000)],
  ["conversation", "votes.json", "32 levels", () => "[".repeat(4_000_000)],
  ["document", "large.docx", "limit is 40 MB", () => zipBomb({}, WORD, 1000)],
  ["document", "dense.docx", "hundreds of times its size", () => zipBomb({}, WORD, 39)],
  ["document", "lying.docx", "damaged", () => zipBomb({}, WORD, 1000, 100)],
  ["document", "nested.docx", "damaged", () => wordOf(`${"<w:p>".repeat(10_000)}${"</w:p>".repeat(10_000)}`)],
  ["document", "long.docx", "2,000,000 characters", () => wordOf(paragraphOf("a".repeat(2_000_001)))],
  ["document", "long.md", "2,000,000 characters", () => new Hollow(20, "# Long\n")],
  ["pdf", "flate.pdf", PDF_LIMIT, () => pdfWith("/FlateDecode", flate(1000), { lineEnd: " \r" })],
  ["pdf", "picture.pdf", PDF_LIMIT, () => pdfWith("/LZW", LZW, { more: "/Subtype /Image /Width 1 /Height 1" })],
  ["pdf", "twice.pdf", PDF_LIMIT, () => pdfWith("/Fl /LZW", deflateSync(LZW))],
  ["pdf", "base85.pdf", PDF_LIMIT, () => pdfWith("/A85 /LZW", base85(LZW))],
  ["pdf", "hex.pdf", PDF_LIMIT, () => pdfWith("/ASCII#48exDecode /LZW", LZW.toString("hex"))],
  ["pdf", "runs.pdf", PDF_LIMIT, () => pdfWith("/Fl /RL /RL", deflateSync(Buffer.alloc(100_000, 0x81)))],
  ["pdf", "lzw.pdf", PDF_LIMIT, () => pdfWith("/LZWDecode", LZW)],
  ["image", "large.png", "limit is 3.5 MB", () => new Hollow(1000)],
  ["brief", "large.yaml", "1,000,000 characters", () => new Hollow(99)],
  ["brief", "brackets.yaml", "32 levels", () => "[".repeat(999_999)],
  ["brief", "disguised.yaml", "32 levels", () => '["]",'.repeat(199_999)],
  ["brief", "dashes.yaml", "32 levels", () => "- ".repeat(499_999)],
  ["brief", "colons.yaml", "32 levels", () => "a: ".repeat(333_333)],
  ["brief", "aliases.yaml", "at most 100", () => aliases("[x]", (uses) => `[${uses}]`)],
  ["brief", "empty-aliases.yaml", "at most 100", () => aliases("[]", (uses) => `[${uses}]`)],
  ["brief", "merges.yaml", "at most 100", () => aliases("{}", (uses) => `{<<: [${uses}]}`)],
  ["tasks", "nested.json", "32 levels", () => '{"a":'.repeat(500_000)],
  ["checkout", GAME, "limit is 4 MB", () => new Hollow(5)],
  ["checkout", GAME, "500,000 steps", () => pickle("(".repeat(1_000_000))],
  ["checkout", GAME, "32 levels", () => pickle(")", "\x85".repeat(100_000))],
  ["checkout", GAME, "2,000,000 values", () => pickle(array([2 ** 30, 0], []).bytes)],
  ["checkout", GAME, "cut short", () => pickle("B\xff\xff\xff\xff")],
  ["ballots", "options.soi", "5,000", () => "# NUMBER ALTERNATIVES: 4000000000\n1: 1\n"],
  ["ballots", "old.soi", "5,000", () => "4000000000\n1,Ada\n"],
  ["ballots", "endless.soi", "names option 1 twice", () => `${PREFLIB}1: ${"1,".repeat(2_000_000)}2\n`],
  ["ballots", "projects.pb", "5,000 projects", () => PABULIB + many(5001, (n) => `p${n};1\n`)],
  ["ballots", "endless.pb", "cells, and the header 2", () => `${BALLOTS}"${"a;".repeat(3_000_000)}\n`],
  ["ballots", "options.json", "5,000 options", () => '{"candidates": 4000000000, "ballots": [[1]]}'],
  ["ballots", "nested.json", "32 levels", () => "[".repeat(4_000_000)],
  ["game", "strategies.nfg", "200,000 payoffs", () => 'NFG 1 R "" { "a" "b" } { 4000000000 4000000000 }'],
  ["game", "players.nfg", "24 players", () => `NFG 1 R "" { ${'"" '.repeat(500_000)}`],
  ["roster", "roster.csv", "5,000 rows", () => `Name,Standing\n${many(5001, (n) => `Member ${n},voter\n`)}`],
  ["checkpoint", "model.safetensors", "not a safetensors file", () => Buffer.alloc(16, 0x7f)],
  ["decoder", "config.json", "limit of 100 MB", () => new Hollow(1000)],
  ["decoder", "config.json", "nested too deeply", () => "[".repeat(4_000_000)],
  ["gguf", "cut.gguf", "cut short", () => gguf().subarray(0, 140)],
  ["gguf", "keys.gguf", "10,000,000 values", () => gguf({ keys: 2 ** 40 })],
  ["gguf", "tokens.gguf", "10,000,000 values", () => gguf({ tokens: 2 ** 31 })],
  ["gguf", "layers.gguf", "10,000 layers", () => gguf({ layers: 2 ** 31 })],
  ["gguf", "shape.gguf", "4 dimensions", () => gguf({ dimensions: 2 ** 31 })],
  ["draw", "result.json", "limit is 512 MB", () => new Hollow(513)],
  ["audit", "result.json", "nested too deeply", () => "[".repeat(4_000_000)],
  ["opinions", "wrapped.json", "2,000,000 rows", () => `{"data": [${"{},".repeat(5_000_001)}{}]}`],
  ["brief", "wide-aliases.yaml", "at most 100", () => `a: &a [${"[],".repeat(5000)}]\nb: [${"*a,".repeat(5000)}]`],
];

// These take longest, so they are left to the long run.
// biome-ignore format: a table
if (process.env.FUZZ_RUNS) CASES.push(
  ["opinions", "shared.xlsx", "1,000,000,000 characters", () => book(many(11_000, (n) => `<row><c r="A${n}" t="s"><v>0</v></c></row>`), { "xl/sharedStrings.xml": `<sst><si><t>${"a".repeat(99_999)}</t></si></sst>` })],
  ["ballots", "large.csv", "limit is 1000 MB", () => new Hollow(1001, "voter,rank 1\nv1,A\nv2,B\n".padEnd(300_000, "v3,A\n"))],
  ["ballots", "many.soi", "5,000,000 ballots", () => PREFLIB + "x\n".repeat(5_000_002)],
  ["opinions", "windows.csv", "2,000,000 rows", () => "a\r\n".repeat(4_000_000)],
  ["opinions", "legacy.csv", "2,000,000 rows", () => Buffer.alloc(6_000_000, "é\n", "latin1")],
  ["opinions", "quotes.csv", "100,000 characters", () => `id,text\n1,"${'""'.repeat(6_000_000)}"\n`],
  ["brief", "faults.yaml", "not valid YAML", () => "]".repeat(200_000)],
  ["conversation", "statements.csv", "50,000 statements", () => VOTES + many(50_001, (n) => `1,,${n},0,1\n`)],
  ["document", "pages.pdf", "limit is 2,000 pages", () => pdfOf(Array(2001).fill([]))],
  ["checkout", GAME, "2,000,000 values", () => pickle(")", "q\0h\0\x86".repeat(30))],
  ["pdf", "flate-twice.pdf", PDF_LIMIT, () => pdfWith("/Fl /Fl", deflateSync(flate(1000)))],
  ["pdf", "flate-picture.pdf", PDF_LIMIT, () => pdfWith("/Fl", flate(1000), { more: "/Subtype /Image" })],
);

let results: { said: string; peak: number }[] = [];
let stderr = "";

beforeAll(async () => {
  const reads: string[][] = [];
  for (const [reader, name, , make] of CASES) {
    const made = make();
    const folder = await folderOf({ [name]: made instanceof Hollow ? made.start : made });
    if (made instanceof Hollow) truncateSync(join(folder, name), made.megabytes * megabyte);
    reads.push([reader, join(folder, name)]);
  }
  const script = fileURLToPath(new URL("capped.ts", import.meta.url));
  const flags = [`--max-old-space-size=${HEAP_MEGABYTES}`, "--import", "tsx"];
  // The time limit is only for a reader that would never end.
  const ended = spawnSync(process.execPath, [...flags, script, JSON.stringify(reads)], {
    encoding: "utf8",
    timeout: 280_000,
  });
  results = ended.stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  stderr = ended.stderr.slice(0, 500);
}, 300_000);

it.each(CASES.map(([reader, name, said], at) => ({ reader, name, said, at })))(
  "$reader: $name is refused in little memory, with $said",
  ({ name, said, at }) => {
    const result = results[at];
    expect(result?.said ?? `The process died. ${stderr}`).toContain(said);
    // A spoiled ballot is a result, and so is a checkout with a game that was refused.
    if (!result?.said.startsWith("{")) expect(result?.said).toMatch(new RegExp(`^InputError: .*${name}`));
    expect(result?.peak).toBeLessThan(PEAK_MEGABYTES);
  },
);
