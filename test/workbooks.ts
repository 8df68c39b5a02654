import { strToU8, zipSync } from "fflate";

export const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export function partsOf(sheets: Record<string, string[][]>) {
  const each = (make: (name: string, n: number) => string) =>
    Object.keys(sheets)
      .map((name, at) => make(name, at + 1))
      .join("");
  const cell = (text: string, place: string) =>
    text && `<c r="${place}"${text.startsWith(" ") ? text : ` t="inlineStr"><is><t>${text}</t></is>`}</c>`;
  const row = (cells: string[], at: number) =>
    `<row r="${at + 1}">${cells.map((text, column) => cell(text, `${"ABCDEF"[column]}${at + 1}`)).join("")}</row>`;
  const parts: Record<string, string> = {
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relation}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, n) => `<Relationship Id="r${n}" Type="${relation}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
  };
  for (const [at, rows] of Object.values(sheets).entries()) {
    parts[`xl/worksheets/sheet${at + 1}.xml`] =
      `<worksheet ${main}><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`;
  }
  return parts;
}

/** A cell that begins with a space is the rest of its XML. */
export const xlsx = (sheets: Record<string, string[][]>, more: Record<string, string> = {}) =>
  zipSync(
    Object.fromEntries(Object.entries({ ...partsOf(sheets), ...more }).map(([name, xml]) => [name, strToU8(xml)])),
  );
