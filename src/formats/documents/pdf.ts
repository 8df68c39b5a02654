import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { InputError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { counted, listed } from "../wording.ts";
import { checkLength, type Document, documentLimits } from "./document.ts";
import { flowed } from "./flow.ts";
import { mapsSoftHyphen, withHyphensBack } from "./hyphens.ts";
import { type Line, linesOf, type Run, withoutRunningHeads } from "./lines.ts";
import { eachStream } from "./streams.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;

/** A scanner's stamp or a page number has fewer letters than this. */
const FEW_LETTERS = 80;
/** Looking at a picture means decoding it. Bare pages beyond so many are taken to be like the last that was seen. */
const LOOKED_AT = 12;
const MOST_PIXELS = 80_000_000;
const OCR = "Run it through text recognition (OCR), or use the document that it was made from.";

// Node 20 lacks this. Without it, PDF.js gives up on what a page draws at the first font, and says nothing.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length = this.byteLength): ArrayBuffer {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
      return copy.buffer;
    },
  });
}

async function open(bytes: Buffer, file: string, maxImageSize: number): Promise<Pdf> {
  // A fault in loading it must not pass for one in the file.
  await getResolvedPDFJS();
  return getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, maxImageSize }).catch((error: Error) => {
    throw error.name === "PasswordException"
      ? new InputError("The PDF is locked with a password.", { file, fix: "Open it, and save a copy without one." })
      : new InputError("The PDF is damaged or cut off.", { file, fix: "Download or export it again." });
  });
}

/** As the page is shown, from its top left. Text at an angle to most of it is a watermark or a stamp. */
async function runsOn(page: Page): Promise<Run[]> {
  const { items } = await page.getTextContent();
  const found = items.flatMap((item) => {
    if (!("str" in item) || item.str === "") return [];
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = item.transform as number[];
    const angle = Math.atan2(b, a);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const run = { text: item.str, x: x * cos + y * sin, y: x * sin - y * cos, width: item.width, font: item.fontName };
    return [{ ...run, size: Math.hypot(c, d), turn: Math.round(angle * 6) }];
  });
  const letters = new Map<number, number>();
  for (const { turn, text } of found) letters.set(turn, (letters.get(turn) ?? 0) + text.length);
  const most = Math.max(0, ...letters.values());
  return found.filter(({ turn }) => (letters.get(turn) ?? 0) >= Math.min(most, 2 * FEW_LETTERS));
}

async function glyphsOn(page: Page): Promise<string> {
  const [{ OPS }, { fnArray, argsArray }] = await Promise.all([getResolvedPDFJS(), page.getOperatorList()]);
  const shown = fnArray.flatMap((operator, at) => (operator === OPS.showText ? argsArray[at][0] : []));
  page.cleanup();
  return shown.map((glyph: { unicode?: string } | number | null) => (isObject(glyph) && glyph.unicode) || "").join("");
}

/** Whether pictures cover much of the page, or it is full of shapes, as when its letters were turned into outlines. */
async function isPictured(page: Page): Promise<boolean> {
  const [{ OPS }, { fnArray, argsArray }] = await Promise.all([getResolvedPDFJS(), page.getOperatorList()]);
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  const painting = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject];
  const saved: number[] = [];
  let [scale, covered, shapes] = [1, 0, 0];
  const areaOf = ([a = 1, b = 0, c = 0, d = 1]: number[]): number => Math.abs(a * d - b * c);
  for (const [index, operator] of fnArray.entries()) {
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(scale);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    if (operator === OPS.transform) scale *= areaOf(argsArray[index]);
    if (operator === OPS.paintFormXObjectBegin) scale *= areaOf(argsArray[index][0] ?? []);
    if (painting.includes(operator)) covered += scale;
    if (operator === OPS.constructPath) shapes++;
  }
  page.cleanup();
  return covered > 0.25 * Math.abs((right - left) * (top - bottom)) || shapes > 200;
}

const textOf = (lines: readonly Line[]): string =>
  lines.map(({ cells }) => cells.map(({ text }) => text).join("")).join("");

/** A font that does not say which letters it draws gives control codes and private characters. */
const isGarbled = (runs: readonly Run[]): boolean => {
  const text = runs.map((run) => run.text).join("");
  return text.length > 20 && (text.match(/[\p{Cc}\p{Co}\uFFFD]/gu)?.length ?? 0) > text.length / 5;
};

/** Such as "Pages 2 to 4 and 9". */
function pagesInWords(pages: readonly number[]): string {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1);
  const spans = starts.map((start, at) => (start === ends[at] ? `${start}` : `${start} to ${ends[at]}`));
  return `${pages.length === 1 ? "Page" : "Pages"} ${listed(spans, 30)}`;
}

/** `lettering` is the same PDF without its pictures, if its glyphs must be looked at. */
async function readPages(pdf: Pdf, lettering: Pdf | undefined, file: string): Promise<Document> {
  if (pdf.numPages > documentLimits.pages) {
    const cause = `It has ${counted(pdf.numPages, "page")}, and the limit is ${counted(documentLimits.pages, "page")}.`;
    throw new InputError(cause, { file, fix: "Split it." });
  }
  const [all, broken, scanned]: [Line[][], number[], number[]] = [[], [], []];
  let characters = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const runs = await pdf
      .getPage(number)
      .then(runsOn)
      .then(async (found) =>
        lettering ? withHyphensBack(found, await glyphsOn(await lettering.getPage(number))) : found,
      )
      .catch(() => null);
    const isRead = runs !== null && !isGarbled(runs);
    if (!isRead) broken.push(number);
    all.push(isRead ? linesOf(runs) : []);
    characters += textOf(all.at(-1) ?? []).length;
    checkLength(characters, file);
  }
  const pages = withoutRunningHeads(all);
  const bare = pages.flatMap((lines, at) =>
    textOf(lines).length < FEW_LETTERS && !broken.includes(at + 1) ? [at + 1] : [],
  );
  let isScan = false;
  for (const [count, number] of bare.entries()) {
    if (count < LOOKED_AT)
      isScan = await pdf
        .getPage(number)
        .then(isPictured)
        .catch(() => true);
    if (isScan) scanned.push(number);
  }
  if (bare.length + broken.length === pages.length && scanned.length + broken.length > 0) {
    const cause =
      scanned.length > 0
        ? "The PDF is scanned: its pages are pictures, with no text to read."
        : "The PDF's text cannot be read: it is damaged, or its fonts do not say which letters they draw.";
    throw new InputError(cause, { file, fix: OCR });
  }
  const of = (numbers: number[]): string => `${pagesInWords(numbers)} of ${pages.length}`;
  const notes = [
    ...(scanned.length > 0 ? [`${of(scanned)} could not be read, being scanned or mostly pictures. ${OCR}`] : []),
    ...(broken.length > 0 ? [`${of(broken)} could not be read, being damaged or in an unknown font. ${OCR}`] : []),
  ];
  return { format: "pdf", text: characters > 0 ? flowed(pages) : "", pages: pages.length, notes };
}

export async function readPdf(bytes: Buffer, file: string): Promise<Document> {
  let hasSoftHyphens = false;
  await eachStream(bytes, file, (stream) => {
    hasSoftHyphens ||= mapsSoftHyphen(stream);
  });
  const pdf = await open(bytes, file, MOST_PIXELS);
  const lettering = hasSoftHyphens ? await open(bytes, file, 1) : undefined;
  try {
    return await readPages(pdf, lettering, file);
  } finally {
    await Promise.all([pdf.loadingTask.destroy(), lettering?.loadingTask.destroy()]);
  }
}
