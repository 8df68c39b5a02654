import { mkdtemp, rm, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import { afterAll, describe, expect, it } from "vitest";
import { main, partsOf, xlsx } from "../../test/workbooks.ts";
import { InputError } from "../core/errors.ts";
import { limits, megabyte } from "./limits.ts";
import { readTable, type TableOptions } from "./table.ts";
import { readText } from "./text.ts";

const folder = await mkdtemp(join(tmpdir(), "folkmoot-table-"));
afterAll(() => rm(folder, { recursive: true }));

type Contents = string | Uint8Array;

async function save(contents: Contents, name = "t.csv") {
  await writeFile(join(folder, name), contents);
  return join(folder, name);
}

async function read(contents: Contents, options: TableOptions = {}, name?: string) {
  const { columns, rows, notes } = await readTable(await save(contents, name), options);
  const cells = [columns.map((column) => column.name), ...rows.map((row) => row.cells)];
  return { cells, numbers: rows.map(({ number }) => number), notes: notes.join(" ") };
}

async function refusal(contents: Contents, options?: TableOptions, name?: string) {
  const error = await read(contents, options, name).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message.replace(join(folder, "/"), "");
}

const A = "Close it on Saturdays but keep the buses.";
const B = "Keep it open for the café and its customers.";
const C = "Try it for one summer first.";
const table = [
  ["id", "opinion"],
  ["1", A],
  ["2", B],
  ["3", C],
];
const csv = (rows = table, separator = ",", end = "\n") => rows.map((row) => row.join(separator) + end).join("");

describe("separators and quotes", () => {
  it.each([
    ["commas", csv()],
    ["semicolons", csv(table, ";")],
    ["tabs", csv(table, "\t")],
    ["bars", csv(table, "|")],
    ["a space after each comma", csv(table, ", ")],
    ["a declared separator", `sep=^\n${csv(table, "^")}`],
    ["Windows line ends", csv(table, ",", "\r\n")],
    ["old Mac line ends", csv(table, ",", "\r")],
    ["no last line end", csv().trimEnd()],
    ["a separator after each row", csv(table, ",", ",\n")],
    ["all of Excel's 16,384 columns", csv(table, ",", `${",".repeat(16_382)}\n`)],
    ["quotes round every cell", csv(table.map((row) => row.map((cell) => `"${cell}"`)))],
    ["empty rows", `\n,\n${csv(table, ",", "\n , \n\n")}`],
    ["a code fence", `\`\`\`csv\n${csv()}\`\`\`\n`],
    ["Markdown's rules", `| id | opinion |\n|---|:--|\n| 1 | ${A} |\n| 2 | ${B} |\n| 3 | ${C} |`],
  ])("reads a table with %s", async (_, text) => {
    expect((await read(text)).cells).toEqual(table);
  });

  it("returns whatever text a spreadsheet quoted", async () => {
    const piece = fc.constantFrom("bus", "café", "车", " ", ",", ";", "\t", "|", '"', "\n", "\n\n", "\\", "4,");
    const text = fc.array(piece, { maxLength: 12 }).map((pieces) => `We say ${pieces.join("")} so.`);
    const property = fc.asyncProperty(
      fc.array(text, { minLength: 1, maxLength: 6 }),
      fc.constantFrom(",", ";", "\t"),
      async (texts, separator) => {
        const rows = [["id", "opinion"], ...texts.map((each, at) => [`p${at}`, each])];
        const quote = (cell: string) =>
          /["\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
        expect(
          (
            await read(
              csv(
                rows.map((row) => row.map(quote)),
                separator,
                "\r\n",
              ),
            )
          ).cells,
        ).toEqual(rows);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("does not split one column of prose at its commas", async () => {
    const lines = ["What should change?", "Well, close it.", "Keep it open, please, for all.", "1,000 trees; no cars."];
    expect((await read(lines.join("\n"))).cells).toEqual(lines.map((line) => [line]));
  });

  it("keeps a stray quote from swallowing the next people", async () => {
    const { cells, notes } = await read(`id,opinion\n1,"${A}\n2,${B}\n3,"${C}"`);
    expect(cells).toEqual([table[0], ["1", `"${A}`], table[2], table[3]]);
    expect(notes).toContain("never closed in row 2");
  });

  it("keeps a text whole that holds the separator unquoted", async () => {
    const { cells, notes } = await read(`${csv()}4,Yes, but slowly, please.`);
    expect(cells.at(-1)).toEqual(["4", "Yes, but slowly, please."]);
    expect(notes).toContain("row 5");
  });

  it.each([
    [
      "last",
      `id,opinion\n1,${A}\n${B}\nOr not, perhaps.\n2,${C}`,
      [
        ["1", `${A}\n${B}\nOr not, perhaps.`],
        ["2", C],
      ],
    ],
    [
      "middle",
      `id,opinion,age\n1,${A}\n${B},30\n2,${C},40`,
      [
        ["1", `${A}\n${B}`, "30"],
        ["2", C, "40"],
      ],
    ],
  ])("keeps a text whole that holds a line break unquoted, in the %s column", async (_, text, rows) => {
    const { cells, notes } = await read(text);
    expect(cells.slice(1)).toEqual(rows);
    expect(notes).toContain("line break");
  });

  it("does not join a person with an odd id, or none, to the one before", async () => {
    const rows = [...table, ["4", A], ["5", B], ["6", C], ["7", A], ["8", B], ["a late paper form", C], ["", A]];
    expect((await read(csv(rows))).cells).toEqual(rows);
  });

  it("names a row with too many cells when it cannot tell which text they belong to", async () => {
    expect(await refusal(`id,why,how\n1,${A},${B}\n2,${B},${C}\n3,one,two,three`)).toMatch(
      /^t.csv, row 4: .*4 cells.* 3/,
    );
  });
});

describe("encodings", () => {
  it.each([
    ["utf-8", true],
    ["utf-16le", true],
    ["utf-16be", true],
    ["utf-32le", true],
    ["utf-16le", false],
    ["utf-16be", false],
  ])("reads %s (byte-order mark: %s) without a guess", async (encoding, addBOM) => {
    expect(await read(iconv.encode(csv(), encoding, { addBOM }))).toMatchObject({ cells: table, notes: "" });
  });

  const german = ["Die Straße sollte für Autos gesperrt werden.", "Größere Gehwege wären schöner für alle."];
  const russian = ["Улицу нужно закрыть для машин по выходным.", "Оставьте всё как есть, мне нужна парковка."];
  it.each([
    ["windows-1252", ["It’s the café’s “busiest” day – keep it.", "That costs €5."]],
    ["windows-1252", german],
    ["macintosh", german],
    ["cp850", german],
    ["windows-1250", ["Ulicę należy zamknąć dla samochodów w święta.", "Proszę zostawić wszystko jak było."]],
    ["windows-1251", russian],
    ["koi8-r", russian],
    ["windows-1254", ["Cadde hafta sonları araçlara kapatılmalı.", "Müşterilerim arabayla geliyor, açık kalsın."]],
    ["windows-1256", ["يجب إغلاق الشارع في نهاية الأسبوع.", "زبائني يأتون بالسيارة كل يوم."]],
    ["gbk", ["周末应该禁止汽车进入商业街。", "我的顾客都开车来，请保持开放。"]],
    ["big5", ["週末應該禁止汽車進入商業街。", "我的顧客都開車來，請保持開放。"]],
    ["shift_jis", ["週末は商店街を歩行者天国にしてほしい。", "お客さんは車で来るので反対です。"]],
    ["euc-kr", ["주말에는 차량 통행을 막아야 합니다.", "손님들이 차로 오기 때문에 반대합니다."]],
  ])("guesses %s, and says that it is a guess", async (encoding, texts) => {
    const rows = [["id", "opinion"], ...texts.map((text, at) => [`${at + 1}`, text])];
    const { cells, notes } = await read(iconv.encode(csv(rows, ";"), encoding));
    expect(cells).toEqual(rows);
    expect(notes).toContain("--encoding");
  });

  it("reads a file joined from two encodings", async () => {
    const { cells } = await read(Buffer.concat([Buffer.from(csv()), iconv.encode(`4,${B}\n`, "latin1")]));
    expect(cells).toEqual([...table, ["4", B]]);
  });

  it("mends UTF-8 that Excel opened wrongly and saved again, and leaves real accents", async () => {
    const garbled = iconv.decode(Buffer.from("The café doesn’t have room."), "windows-1252");
    const { cells, notes } = await read(`id,opinion\n1,${garbled}\n2,NÃO à obra: „Spaß“ voilà…`);
    expect(cells.slice(1)).toEqual([
      ["1", "The café doesn’t have room."],
      ["2", "NÃO à obra: „Spaß“ voilà…"],
    ]);
    expect(notes).toContain("1 cell");
  });

  it("obeys --encoding, and refuses one that is unknown or does not fit", async () => {
    const bytes = iconv.encode(csv(), "cp437");
    expect(await read(bytes, { encoding: "cp437" })).toMatchObject({ cells: table, notes: "" });
    expect(await refusal(bytes, { encoding: "klingon" })).toContain('"klingon" is not a known encoding');
    expect(await refusal(bytes, { encoding: "utf-8" })).toMatch(/^t.csv, line 3: .*not valid utf-8/);
  });

  it("drops control characters and invisible ones, but not the joiners that scripts need", async () => {
    const { cells } = await read("id,opinion\n1,Ke\u200bep \x1b[2Jit\vopen\n2,می\u200cخواهم");
    expect(cells.slice(1)).toEqual([
      ["1", "Keep it\nopen"],
      ["2", "می\u200cخواهم"],
    ]);
  });

  it("reads a background document as it was saved", async () => {
    const file = await save(iconv.encode("# Café\r\n\r\nA study.\r\n", "utf-16le", { addBOM: true }), "study.md");
    expect(await readText(file)).toBe("# Café\n\nA study.\n");
    await expect(readText(await save("%PDF-1.7", "study.pdf"))).rejects.toThrow("This is a PDF");
  });
});

describe("the header", () => {
  it.each([
    ["a title", "High street survey\n"],
    ["a title padded with separators", "High street survey,\n,\n"],
    ["a title with a comma", "High street survey, spring round\n\n"],
    ["a title in brackets", '["Draft"] survey\n'],
    ["facts about the export", "Exported:,2024-03-01\nResponses:,3\n\n"],
    ["comments", "# made by a tool, version 2\n"],
    ["a heading over both columns", "Survey,Survey\n"],
  ])("is found below %s", async (_, above) => {
    const { cells, notes } = await read(above + csv());
    expect(cells).toEqual(table);
    expect(notes).toContain("above the table");
  });

  it("is found below headings that group the columns", async () => {
    expect((await read(`Details,,Views\nnr,age,why\n1,30,${A}\n2,40,${B}`)).cells[0]).toEqual(["nr", "age", "why"]);
  });

  it.each([["opinion"], ["görüş"], ["Your comments"], ["What should change?"], ["Please tell us what should change."]])(
    "of one column may be %s",
    async (heading) => {
      expect((await read(`${heading}\n${A}\n${B}`)).cells).toEqual([[heading], [A], [B]]);
      expect((await read(`${heading}\nMore buses\nNo comment\nGood idea`)).cells).toHaveLength(4);
    },
  );

  it("of one column is found below a title that is a sentence", async () => {
    expect((await read(`A survey of residents.\n\nopinion\n${A}\n${B}`)).cells).toEqual([["opinion"], [A], [B]]);
  });

  it.each([
    [`1,${A}\n2,${B}\n3,${C}`],
    [`1,No comment\n2,${B}\n3,${C}`],
    [`Ann Lee,${A}\nBo Chen,${B}\nDi Okafor,${C}`],
    [`${A},${B}\n${B},${C}\n${C},${A}`],
    [`${A}\n${B}\n${C}`],
    [`Please keep it open for your customers.\n${B}\n${C}`],
    ["More buses\nFewer cars please\nPlant some trees"],
  ])("is not made of the first person's answer in %j", async (text) => {
    const { numbers, notes } = await read(text);
    expect(numbers).toEqual([1, 2, 3]);
    expect(notes).toContain("no header");
  });

  it("may be statements, above their ratings", async () => {
    expect((await read(`${A},${B}\nAgree,Disagree\nAgree,Agree`)).cells[0]).toEqual([A, B]);
  });

  it("takes in a second row of part names in any language", async () => {
    const { cells } = await read(`ID,Wie kommen Sie?,,Warum?\n,Bus,Auto,Offene Antwort\n1,Bus,,${A}\n2,,Auto,${B}`);
    expect(cells[0]).toEqual(["ID", "Wie kommen Sie? - Bus", "Wie kommen Sie? - Auto", "Warum? - Offene Antwort"]);
    expect(cells).toHaveLength(3);
  });

  it("gains nothing from a second row of dashes", async () => {
    expect((await read("id,Trees,Buses\n,-,-\n1,4,0\n2,1,3")).cells[0]).toEqual(["id", "Trees", "Buses"]);
  });

  it("is where --header-row says", async () => {
    expect((await read(`a,b\n${csv()}`, { headerRow: 2 })).cells).toEqual(table);
    expect((await read(csv(), { headerRow: 0 })).cells).toEqual([["Column 1", "Column 2"], ...table]);
    expect(await refusal(csv(), { headerRow: 9 })).toContain("--header-row 9");
  });

  it("gives nameless and repeated columns names of their own", async () => {
    const { cells } = await read(`id,Why?,Why?,,Why?\n1,${A},${B},${C},${A}`);
    expect(cells[0]).toEqual(["id", "Why?", "Why? (2)", "Column 4", "Why? (3)"]);
  });

  it("is skipped where two exports were joined, as are totals and remarks at the foot", async () => {
    const { cells, notes } = await read(
      `${csv(table.slice(0, 3))}\uFEFFid,opinion\n3,${C}\nTotal,3\nExported on 3 March 2024`,
    );
    expect(cells).toEqual(table);
    expect(notes).toMatch(/row 4, where the header is repeated.*rows 6 and 7, with totals/);
  });

  it("leaves a last opinion that begins like a remark", async () => {
    expect((await read(`opinion\n${A}\nGenerated by a machine is not good enough.`)).numbers).toEqual([2, 3]);
  });
});

it("keeps the row numbers of a long file with Windows line ends", async () => {
  const { numbers } = await read(`id,opinion\r\n${"1,abc\r\n".repeat(70_000)}`);
  expect(numbers.at(-1)).toBe(70_001);
});

describe("workbooks", () => {
  it("reads one by its contents, whatever its name, and numbers rows as Excel does", async () => {
    expect(await read(xlsx({ Data: [["Survey"], [], ...table] }))).toMatchObject({ cells: table, numbers: [4, 5, 6] });
  });

  it("reads long numbers, formulas, rich text, errors and escaped line ends", async () => {
    const rows = [
      ["id", "opinion"],
      [" ><v>118000000000001</v>", "First._x000D_\nSecond &amp; last."],
      [
        " ><f>1+1</f><v>2</v>",
        ' t="inlineStr"><is><r><t>Keep</t></r><r><t xml:space="preserve"> it open.</t></r></is>',
      ],
      [" ><v>3</v>", ' t="e"><f>-More buses</f><v>#NAME?</v>'],
    ];
    const { cells } = await read(xlsx({ Data: rows }));
    expect(cells.slice(1, 3)).toEqual([
      ["118000000000001", "First.\nSecond & last."],
      ["2", "Keep it open."],
    ]);
    expect(cells[3]).toEqual(["3", expect.stringMatching(/^(#NAME\?)?$/)]);
  });

  it("places cells and rows that have no address after the last, and holds them to the limits", async () => {
    const withRows = (rows: string) =>
      xlsx(
        { Data: [] },
        { "xl/worksheets/sheet1.xml": `<worksheet ${main}><sheetData>${rows}</sheetData></worksheet>` },
      );
    const cell = (text: string, address = "") => `<c${address} t="inlineStr"><is><t>${text}</t></is></c>`;
    const rows = [
      `<row>${cell("id")}${cell("ward")}${cell("opinion")}</row>`,
      `<row><c><v>1</v></c><c s="0"/>${cell("Keep the café.")}</row><row/>`,
      `<row r="6"><c/>${cell("North", ' r="B6"')}${cell(A)}</row>`,
      `<row><c><v>3</v></c><c></c>${cell(B)}</row>`,
    ];
    expect(await read(withRows(rows.join("")))).toMatchObject({
      cells: [
        ["id", "ward", "opinion"],
        ["1", "", "Keep the café."],
        ["", "North", A],
        ["3", "", B],
      ],
      numbers: [2, 6, 7],
    });
    const far = `<row r="1000000">${"<c/>".repeat(700)}<c><v>1</v></c></row>`;
    expect(await refusal(withRows(far))).toContain("30,000,000 cells");
  });

  it("takes the sheet with the data, and says so", async () => {
    const { cells, notes } = await read(xlsx({ "Read me": [[A], [B], [C]], Empty: [], Answers: table }));
    expect(cells).toEqual(table);
    expect(notes).toBe('The sheet "Answers" was read, not "Read me".');
  });

  it("asks which of two sheets of data to read, and takes a name or a position", async () => {
    const bytes = xlsx({ North: table.slice(0, 3), South: table });
    expect(await refusal(bytes)).toMatch(/"South" and "North"\. Name one with --sheet/);
    expect((await read(bytes, { sheet: "south" })).cells).toEqual(table);
    expect((await read(bytes, { sheet: "1" })).cells).toEqual(table.slice(0, 3));
    expect(await refusal(bytes, { sheet: "Suoth" })).toContain('Did you mean "South"?');
  });

  it("says what is wrong with one that it cannot read", async () => {
    expect(await refusal(xlsx({ Data: table }).slice(0, 200))).toContain("damaged");
    expect(await refusal(zipSync({ "a.csv": strToU8(csv()) }))).toContain("zip archive");
    expect(await refusal(Buffer.from("d0cf11e0a1b11ae1", "hex"))).toContain("old .xls");
  });

  it("passes over a chart on a tab of its own", async () => {
    const name = "xl/_rels/workbook.xml.rels";
    const relations = partsOf({ Chart: [], Data: table })[name]?.replace('/worksheet"', '/chartsheet"') ?? "";
    expect((await read(xlsx({ Chart: [], Data: table }, { [name]: relations }))).cells).toEqual(table);
  });

  it("refuses one in which a letter was changed, as by a bad download", async () => {
    const parts = Object.entries(partsOf({ Data: table })).map(([name, xml]) => [name, strToU8(xml)]);
    const bytes = Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 }));
    expect((await read(bytes)).cells).toEqual(table);
    bytes.write("x", bytes.indexOf("opinion"));
    expect(await refusal(bytes)).toContain("The workbook is damaged");
  });

  it("refuses one that would fill the memory, before it does", async () => {
    const far = `<worksheet ${main}><sheetData><row r="1000000"><c r="ZZ1000000"><v>1</v></c></row></sheetData></worksheet>`;
    expect(await refusal(xlsx({ Data: [] }, { "xl/worksheets/sheet1.xml": far }))).toContain("30,000,000 cells");
    const bytes = Buffer.from(zipSync({ "xl/sharedStrings.xml": strToU8(A) }, { level: 0 }));
    bytes.writeUInt32LE(400 * megabyte, bytes.lastIndexOf("PK\x01\x02") + 24);
    expect(await refusal(bytes)).toContain("limit of 300 MB");
  });
});

describe("JSON", () => {
  const records = table.slice(1).map(([id, opinion]) => ({ id: Number(id), opinion }));
  const lines = records.map((record) => JSON.stringify(record));
  const json = JSON.stringify;

  it.each([
    ["a list", json(records, null, 2)],
    ["a list with a record on each line", `[${lines.join(",\n")}]`],
    ["a wrapped list", json({ title: "Survey", tags: ["a"], result: { responses: records } })],
    ["a wrapper whose first line looks whole", `{"survey": {"id": 4},\n"responses": ${json(records)}}`],
    ["rows as lists", `[${table.map((row) => json(row)).join(",\n")}]`],
    ["a list for each column", json({ id: [1, 2, 3], opinion: [A, B, C] })],
    ["a split data frame", json({ columns: table[0], index: [0, 1, 2], data: table.slice(1) })],
    ["records keyed by id", json({ 1: { opinion: A }, 2: { opinion: B }, 3: { opinion: C } })],
    ["LimeSurvey's records", json({ responses: records.map((record) => ({ [record.id]: record })) })],
    [
      "questions and answers",
      json(records.map(({ id, opinion }) => ({ id, answers: [{ question: "opinion", answer: opinion }] }))),
    ],
    ["comments and a last comma", `// export\n[${lines.join(",")},]`],
    ["Python's NaN", `[${lines.map((line) => line.replace("}", ',"a":NaN,"b":-Infinity,"c":null}')).join(",")}]`],
    ["a code fence", `\`\`\`json\n${json(records, null, 2)}\n\`\`\``],
    ["JSON Lines", `${lines.join("\r\n\r\n")}\r\n`],
    ["JSON Lines with a comment", lines.join('\n# a "remark\n')],
    ["records one after another", records.map((record) => json(record, null, 2)).join("\n")],
  ])("reads %s", async (_, text) => {
    expect((await read(text, {}, "t.json")).cells).toEqual(table);
  });

  it("keeps long ids and the word NaN as written, and flattens nested fields", async () => {
    const { cells } = await read('{"id":12345678901234567890,"by":{"town":"NaN"},"tags":["x","y"]}\n{"id":1.0}');
    expect(cells).toEqual([
      ["id", "by.town", "tags"],
      ["12345678901234567890", "NaN", "x\ny"],
      ["1.0", "", ""],
    ]);
  });

  it("reads a lone record as one row, not its tags as many", async () => {
    expect((await read(json({ id: 1, opinion: A, tags: ["x", "y"] }))).cells[1]).toEqual(["1", A, "x\ny"]);
  });

  it("reads texts keyed by person as a row each", async () => {
    expect((await read(json({ ann: A, bo: B }))).cells).toEqual([
      ["participant", "text"],
      ["ann", A],
      ["bo", B],
    ]);
  });

  it("asks which of two lists to read", async () => {
    const text = json({ north: records, south: records.slice(1), title: "Survey" });
    expect(await refusal(text)).toContain('"north" and "south". Name one with --sheet.');
    expect((await read(text, { sheet: "north" })).cells).toEqual(table);
  });

  it("gives the line of a fault", async () => {
    expect(await refusal(`${lines[0]}\n\n{"id": 2 "opinion": ""}\n${lines[2]}`)).toMatch(
      /line 3, character 10: .*comma/,
    );
    expect(await refusal(`${lines[0]}\n# remark\n${lines[1]?.slice(0, 30)}`)).toContain("line 3");
    expect(await refusal(`${json(records)}\n]`)).toContain("line 2");
  });

  it("does not take the title of an empty export for an opinion", async () => {
    expect(await refusal(json({ title: A, responses: [] }))).toContain("holds no records");
  });
});

describe("files that cannot be read", () => {
  it.each([
    ["", "The file is empty"],
    ["id,opinion\n", "a header but no rows"],
    ["%PDF-1.7", "a PDF"],
    ["<!DOCTYPE html><p>Sign in", "a web page"],
    ["\x01\x02\x03\x04\x05\x06\x07\x08\x01", "a binary file"],
  ])("says what %j is", async (text, cause) => {
    expect(await refusal(text)).toMatch(new RegExp(`^t.csv: .*${cause}`));
  });

  it("names a missing file and a folder", async () => {
    await expect(readTable(join(folder, "absent.csv"))).rejects.toThrow(/absent.csv: There is no such file/);
    await expect(readTable(folder)).rejects.toThrow("This is a folder");
  });

  it("refuses a large file without reading it", async () => {
    const file = await save("", "large.csv");
    await truncate(file, (limits.fileMegabytes + 1) * megabyte);
    await expect(readTable(file)).rejects.toThrow("holds 101 MB, and the limit is 100 MB");
  });

  it.each([
    ["2,000,000 rows", () => "a\n".repeat(limits.rows + 1)],
    ["5,000 columns", () => `${"a,".repeat(100_000)}\n`.repeat(2)],
    [
      "5,000 columns",
      () => JSON.stringify([Object.fromEntries(Array.from({ length: 5001 }, (_, at) => [`q${at}`, "a"]))]),
    ],
    ["100,000 characters", () => `id,opinion\n1,${"a ".repeat(50_001)}`],
    ["32 levels", () => "[".repeat(1_000_000)],
  ])("refuses a table past the limit of %s", async (limit, make) => {
    expect(await refusal(make())).toContain(`limit of ${limit}`);
  });
});

it("keeps a header with spaces after its commas, above rows that mix spaced and quoted cells", async () => {
  const { cells } = await read(
    'id, name, address\np1, Ann Lee, Mill Lane\np2,"Bob, Jr","4, High Street"\np3, Cy, Elm Road\n',
  );
  expect([cells[0], cells.length]).toEqual([["id", "name", "address"], 4]);
});
