import { InputError } from "../../core/errors.ts";
import { decode, fewestCharacters } from "../encoding.ts";
import { readBytes } from "../text.ts";
import { checkLength, type Document, SAVE_AGAIN } from "./document.ts";

const PICTURE = /^(?:89504e47|ffd8ff|49492a00|4d4d002a|47494638)/;
const NEEDS_MORE = /\.(?:pdf|doc[xm]?|odt|rtf|pptx?|xlsx?)$/i;

/** Old Office files, and new ones that have a password, are both compound files. Their streams' names tell which. */
function compoundFault(bytes: Buffer, file: string): InputError {
  const has = (stream: string): boolean => bytes.includes(Buffer.from(stream, "utf16le"));
  if (has("EncryptedPackage")) {
    const fix = "Open it, remove the password, and save it again.";
    return new InputError("The document is locked with a password.", { file, fix });
  }
  const kind = has("WordDocument") ? "Word's old .doc format" : "an old Office format";
  return new InputError(`This is in ${kind}, which cannot be read.`, { file, fix: SAVE_AGAIN });
}

async function readAny(file: string): Promise<Document> {
  const bytes = await readBytes(file);
  const [start, head] = [bytes.toString("hex", 0, 8), bytes.toString("latin1", 0, 1024)];
  // Some programs put a few bytes before a PDF's header.
  if (head.startsWith("%PDF-") || (/%PDF-\d/.test(head) && bytes.includes("endobj") && /\.pdf$/i.test(file)))
    return (await import("./apart.ts")).readPdfApart(bytes, file);
  if (start.startsWith("504b0304")) return (await import("./word.ts")).readWord(bytes, file);
  if (start.startsWith("d0cf11e0")) throw compoundFault(bytes, file);
  if (head.startsWith("{\\rtf"))
    throw new InputError("This is in Rich Text Format (.rtf), which cannot be read.", { file, fix: SAVE_AGAIN });
  if (PICTURE.test(start)) {
    const fix = "If it is a scan, run it through text recognition (OCR), or use the original document.";
    throw new InputError("This is a picture, with no text to read.", { file, fix });
  }
  checkLength(fewestCharacters(bytes.length), file);
  const { text, notes } = await decode(bytes, file).catch((error: unknown) => {
    if (!(error instanceof InputError) || !/not text/.test(error.message)) throw error;
    const fix = "It may be damaged. Get it again, as PDF, Word (.docx), Markdown or plain text.";
    throw new InputError("This is not a document that can be read.", { file, fix });
  });
  if (NEEDS_MORE.test(file) && /^\s*(?:<[!?a-z]|MIME-Version:)/i.test(text)) {
    const fix = "If it was downloaded, download it again. Otherwise open it, and save it as .docx or PDF.";
    throw new InputError("This is a web page or XML under a document's name.", { file, fix });
  }
  checkLength(text.length, file);
  const advised = notes.map((note) => note.replace(/name the encoding with --encoding/, "save it as UTF-8"));
  return { format: "text", text, pages: null, notes: advised };
}

/**
 * Reads Markdown, text, PDF or Word, going by what the file holds and not by its name. `core/passages.ts` gives the
 * text's passages and places. `mayBeBlank` lets a text file with nothing in it pass.
 */
export async function readDocument(file: string, { mayBeBlank = false } = {}): Promise<Document> {
  const document = await readAny(file);
  if (document.text.trim() !== "" || (mayBeBlank && !NEEDS_MORE.test(file))) return document;
  throw new InputError("The document is empty.", { file, fix: "Check that it is the right file, and was saved." });
}
