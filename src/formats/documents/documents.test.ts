import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { afterAll, expect, it } from "vitest";
import { paragraphOf, pdfOf, wordOf } from "../../../test/papers.ts";
import { InputError } from "../../core/errors.ts";
import { finderIn, placeInWords, placesIn } from "../../core/passages.ts";
import { linesOf } from "./lines.ts";
import { readDocument } from "./read.ts";

const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return readDocument(join(folder, name));
}
const column = (lines, x = 50, top = 700) => lines.map((text, at) => [text, x, top - 12 * at]);
const placeOf = (text, words) => placeInWords(placesIn(text)(finderIn(text)(words).from));
const PROSE = column([
  "Traders fear that the closure would cost them their",
  "weekend trade, and ask for a trial of six months.",
]);

it("a PDF loses its running heads, and a sentence that runs over the page stays whole", async () => {
  const framed = (lines, page) => [["Board paper", 50, 780], ...lines, [`Page ${page} of 2`, 280, 20]];
  const first = [["Views", 50, 730, 16], ...column(["Residents of the neighbouring streets fear that the"])];
  const second = column(["traffic will move. The bus company has no view."]);
  const { text, pages } = await read("a.pdf", pdfOf([framed(first, 1), framed(second, 2)]));
  expect(pages).toBe(2);
  expect(text).not.toMatch(/Board paper|of 2/);
  expect(placeOf(text, "fear that the traffic will move")).toBe('page 1, under "Views"');
  expect(placeOf(text, "The bus company")).toBe('page 2, under "Views"');
});

it("columns that are drawn straight across are read one after the other", async () => {
  const left = column([
    "The traders of the old town",
    "fear that a closure would",
    "cost them all of their",
    "trade on each of the",
    "two days of the weekend.",
  ]);
  const right = column(
    [
      "The people who live there",
      "want to have clean air and",
      "less of the noise that",
      "now keeps them awake on",
      "most nights of the week.",
    ],
    320,
  );
  const { text } = await read("a.pdf", pdfOf([left.flatMap((line, at) => [line, right[at]])]));
  expect(text).toMatch(
    /old town fear that a closure would cost them all of their trade.*\s+The people who live there want/,
  );
});

it("a typesetter's hyphen goes, whether hard or soft, and the writer's stays", async () => {
  const lines = [
    "The consultation heard that a later consul-",
    "tation should reach those who live in low-",
    "income homes, as well as all of the pedes~",
    "trians who use the street.",
  ];
  const { text } = await read("a.pdf", pdfOf([column(lines)]));
  expect(text).toContain(
    "later consultation should reach those who live in low-income homes, as well as all of the pedestrians",
  );
});

it("a table keeps its rows, and a stretched line of prose is not taken for one", async () => {
  const table = [
    ["Group", 50, 700],
    ["View", 250, 700],
    ["Traders", 50, 684],
    ["Against", 250, 684],
  ];
  const prose = [
    ["Nobody else has answered us so", 50, 600],
    ["far.", 50, 588],
    ["We will ask them again", 98, 588],
    ["in the spring.", 50, 576],
  ];
  const { text } = await read("a.pdf", pdfOf([[...table, ...prose]]));
  expect(text).toContain("| Group | View |\n| Traders | Against |");
  expect(text).toContain("answered us so far. We will ask them again in the spring.");
});

it("Hebrew that is drawn letter by letter from the left is read from the right, and its figures from the left", () => {
  const runs = [..."25 תנשב"].map((text, at) => ({ text, x: 6 * at, y: 0, width: 6, size: 10, font: "" }));
  expect(linesOf(runs)[0].cells.map(({ text }) => text)).toEqual(["בשנת 25"]);
});

it("Word gives headings, tables and accepted changes, whatever the file is called", async () => {
  const row = (cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraphOf(cell)}</w:tc>`).join("")}</w:tr>`;
  const changed =
    "<w:p><w:del><w:r><w:delText>Old.</w:delText></w:r></w:del><w:ins><w:r><w:t>Жители против.</w:t></w:r></w:ins></w:p>";
  const body = `${paragraphOf("Views", "Heading1")}${paragraphOf("First.")}${changed}<w:tbl>${row(["Traders", "Against"])}</w:tbl>`;
  const { text, format } = await read("misnamed.pdf", wordOf(body));
  expect(format).toBe("word");
  expect(text).toContain("## Views\n\nFirst.\n\nЖители против.\n\n| Traders | Against |");
  expect(placeOf(text, "жители против")).toBe('paragraph 2 under "Views"');
});

it("a partly scanned PDF is read, and its scanned pages are named", async () => {
  const { text, notes } = await read("a.pdf", pdfOf([PROSE, "scan", "scan"]));
  expect(text).toContain("their weekend trade");
  expect(notes).toEqual([expect.stringMatching(/^Pages 2 to 3 of 3 could not be read, being scanned.*OCR/)]);
});

const compound = (stream) => Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);
const LOCK = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${"11".repeat(32)}> /U <${"22".repeat(32)}> >>`;

it.each([
  ["scan.pdf", () => pdfOf(["scan", "scan"]), /is scanned.*OCR/],
  ["locked.pdf", () => pdfOf([PROSE], LOCK), /locked with a password/],
  ["cut.pdf", () => pdfOf([PROSE]).subarray(0, 200), /damaged or cut off/],
  ["blank.pdf", () => pdfOf([[]]), /is empty/],
  ["login.pdf", () => "<!doctype html><p>Sign in", /web page/],
  ["photo.pdf", () => Buffer.from("ffd8ffe000104a46", "hex"), /a picture.*OCR/],
  ["old.doc", () => compound("WordDocument"), /old \.doc format.*save it as \.docx/],
  ["locked.docx", () => compound("EncryptedPackage"), /locked with a password/],
  ["cut.docx", () => wordOf(paragraphOf("Text.")).subarray(0, 90), /damaged or cut off/],
  ["blank.docx", () => wordOf(""), /is empty/],
  ["paper.odt", () => zipSync({ "content.xml": strToU8("<a/>") }), /OpenDocument/],
  ["paper.rtf", () => "{\\rtf1 Text}", /Rich Text/],
  ["blank.md", () => " \n", /is empty/],
  ["long.txt", () => "word ".repeat(400_001), /over 2,000,000 characters/],
])("%s is refused by name, with the cause", async (name, bytes, cause) => {
  const error = await read(name, bytes()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(name);
  expect(error.message).toMatch(cause);
});
