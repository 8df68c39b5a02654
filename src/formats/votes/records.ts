import { isUtf8 } from "node:buffer";
import { isBottomless } from "../../core/json-extent.ts";
import { bytesOf, headOf, type Part } from "./part.ts";
import { type Cell, cellOf, type Sheet } from "./sheet.ts";

type Fields = Record<string, unknown>;

const isFlat = (item: unknown): item is Fields =>
  typeof item === "object" &&
  item !== null &&
  Object.values(item).every((value) => typeof value !== "object" || value === null);

/** A well-formed JSON list of flat records, as the API gives. The table reader takes any JSON, but far more slowly. */
export async function recordSheet(part: Part): Promise<Sheet | undefined> {
  if (!/^\s*[[{]/.test((await headOf(part)).toString("utf8", 0, 100))) return undefined;
  const bytes = await bytesOf(part);
  const text = isUtf8(bytes) ? bytes.toString() : "";
  // So long an id does not survive as a number.
  if (/:\s*\d{16}/.test(text)) return undefined;
  if (isBottomless(text)) return undefined;
  let items: unknown;
  try {
    items = part.sheet ? JSON.parse(text)[part.sheet] : JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!Array.isArray(items) || !items.every(isFlat)) return undefined;
  const records = items;
  const keys = new Set<string>();
  for (const record of records) for (const key in record) keys.add(key);
  const names = [...keys];
  const cell = (value: unknown): Cell =>
    Number.isInteger(value) ? (value as number) : cellOf(String(value ?? "").trim());
  return {
    file: part.file,
    unit: "item",
    names,
    async each(visit) {
      for (const [index, record] of records.entries()) {
        const at = (column: number): Cell => (column < 0 ? "" : cell(record[names[column] as string]));
        visit({ number: index + 1, length: names.length, isOpen: false, at });
      }
    },
  };
}
