import mammoth from "mammoth";
import { InputError } from "../../core/errors.ts";
import { WORD_MARK } from "../../core/passages.ts";
import { sum } from "../../maths/statistics.ts";
import { megabyte } from "../limits.ts";
import { counted } from "../wording.ts";
import { partsInZip, repacked, ZipBomb } from "../zip.ts";
import { checkLength, type Document, documentLimits, rowOf, SAVE_AGAIN, tidied, unmarked } from "./document.ts";

/** What is used of mammoth's model of a document, for which it has no types. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  styleId?: string | null;
  styleName?: string | null;
  numbering?: { level: string } | null;
  isBold?: boolean;
  notes?: { resolve(reference: Element): { body: Element[] } | null };
}

const OTHERS = [
  [/^content\.xml$/, "an OpenDocument file (such as .odt)", SAVE_AGAIN],
  [/^xl\//, "a spreadsheet", "Save what matters in it as PDF or text."],
  [/^ppt\//, "a slide show", "Save it as PDF."],
  [/\.iwa$/, "an Apple Pages file", "Export it as Word or PDF."],
] as const;
const LONGEST_BOLD_HEADING = 80;

/** The archive's XML alone. Mammoth would unpack whatever it was given, so it gets only what was unpacked in bounds. */
async function xmlIn(bytes: Buffer, file: string): Promise<Buffer> {
  const named = await partsInZip({ file, size: bytes.length, bytes }).then(
    (members) => members.map((member) => ({ ...member, name: member.name.replace(/^\.?\//, "") })),
    () => Promise.reject(damaged(file)),
  );
  if (!named.some(({ name }) => /^word\/[^/]+\.xml$/.test(name))) {
    const [, kind = "a zip archive", fix = "Unpack it, and name the document inside."] =
      OTHERS.find(([pattern]) => named.some(({ name }) => pattern.test(name))) ?? [];
    throw new InputError(`This is ${kind}, which cannot be read as a document.`, { file, fix });
  }
  const needed = named.filter(({ name }) =>
    /^(?:\[Content_Types\]\.xml|(?:word\/)?_rels\/.*|word\/[^/]+\.xml)$/.test(name),
  );
  const megabytes = Math.ceil(sum(needed.map((part) => part.size)) / megabyte);
  if (megabytes > documentLimits.wordMegabytes) {
    const cause = `Its text would unpack to ${megabytes} MB, and the limit is ${documentLimits.wordMegabytes} MB.`;
    throw new InputError(cause, { file, fix: "If you trust it, split it or save it as PDF." });
  }
  return repacked(needed).catch((error: unknown) => {
    const fix = "Its maker may mean harm. If you trust it, save it again.";
    throw error instanceof ZipBomb
      ? new InputError("Its text unpacks to hundreds of times its size.", { file, fix })
      : damaged(file);
  });
}

const damaged = (file: string): InputError =>
  new InputError("The Word document is damaged or cut off.", {
    file,
    fix: "Get it again, or open it and save it anew.",
  });

const within = (element: Element, type: string): Element[] =>
  element.type === type ? [element] : (element.children ?? []).flatMap((child) => within(child, type));

function wordsOf({ type, value = "", children = [] }: Element): string {
  if (type === "text") return value;
  return `${children.map(wordsOf).join("")}${["tab", "break", "paragraph"].includes(type) ? " " : ""}`;
}

function paragraphOf(element: Element): string[] {
  const text = tidied(wordsOf(element));
  const style = `${element.styleName ?? ""} ${element.styleId ?? ""}`;
  if (text === "" || /^\s*(?:toc|contents) ?\d/i.test(style)) return [];
  const level = /^\s*title\b/i.test(style) ? 0 : Number(/\bheading ?(\d)/i.exec(style)?.[1] ?? Number.NaN);
  if (level >= 0) return [`${"#".repeat(Math.min(level + 1, 6))} ${text}`];
  // Many writers make a heading by pressing Bold.
  const isBold = within(element, "run").every((run) => run.isBold || wordsOf(run).trim() === "");
  if (isBold && text.length <= LONGEST_BOLD_HEADING && !/[.,;]$/.test(text)) return [`###### ${text}`];
  const isItem = element.numbering || /^\s*list ?(?:bullet|number)/i.test(style);
  return [isItem ? `${"  ".repeat(Math.min(Number(element.numbering?.level) || 0, 8))}- ${text}` : unmarked(text)];
}

function blocksOf(element: Element): string[] {
  if (element.type === "paragraph") return paragraphOf(element);
  const { type, children = [] } = element;
  // A table of one column is a box around ordinary text.
  if (type !== "table" || children.every((row) => (row.children?.length ?? 0) < 2)) return children.flatMap(blocksOf);
  const rows = children.map((row) => (row.children ?? []).map((cell) => tidied(wordsOf(cell))));
  return [rows.flatMap((cells) => (cells.some(Boolean) ? [rowOf(cells)] : [])).join("\n")].filter(Boolean);
}

/** Tracked changes are read as accepted. Comments, headers and footers are left out, and notes come last. */
export async function readWord(bytes: Buffer, file: string): Promise<Document> {
  const xml = await xmlIn(bytes, file);
  let [blocks, pictures]: [string[], number] = [[], 0];
  const transformDocument = (body: Element): Element => {
    const notes = within(body, "noteReference").flatMap((mark) => body.notes?.resolve(mark)?.body ?? []);
    blocks = [...blocksOf(body), ...(notes.length > 0 ? ["## Footnotes", ...notes.flatMap(blocksOf)] : [])];
    pictures = within(body, "image").length;
    return { ...body, children: [] };
  };
  await mammoth.convertToHtml({ buffer: xml }, { transformDocument }).catch(() => {
    throw damaged(file);
  });
  if (pictures > 0 && blocks.join("").length < 20 * Math.min(pictures, 10)) {
    const fix = "If they are scans, run them through text recognition (OCR), or use the original document.";
    throw new InputError("The Word document holds pictures, and next to no text.", { file, fix });
  }
  const text = blocks.length > 0 ? `${[WORD_MARK, ...blocks].join("\n\n")}\n` : "";
  checkLength(text.length, file);
  const notes = pictures > 0 ? [`Any words in its ${counted(pictures, "picture")} were not read.`] : [];
  return { format: "word", text, pages: null, notes };
}
