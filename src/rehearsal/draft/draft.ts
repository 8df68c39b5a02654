import { existsSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Brief } from "../../formats/brief.ts";
import { withoutContacts } from "../../formats/contacts.ts";
import type { Document } from "../../formats/documents/document.ts";
import { readDocument } from "../../formats/documents/read.ts";
import { isImageName } from "../../formats/image.ts";
import { readBytes } from "../../formats/text.ts";
import { wordCount } from "../../formats/wording.ts";
import { describeModel } from "../../models/open.ts";
import { needsMultilingual } from "../../opinion/languages.ts";
import { draft, type Settings } from "../../procedures/draft/draft.ts";
import type { Outline } from "../../procedures/draft/outline.ts";
import { paperOf, titleOf } from "../../procedures/draft/paper.ts";
import { BRIEF_FILE } from "../../report/draft/words.ts";
import type { Result } from "../../report/result.ts";
import { setupOf } from "../../report/setup.ts";
import { loadRecord, recordIn } from "../../run/folder.ts";
import { modelSettings } from "../../run/models.ts";
import { type Prospect, planResume, planRun, type RunOptions } from "../../run/run.ts";
import type { Attendant } from "../../run/sitting.ts";

export interface DraftOptions extends RunOptions, Partial<Pick<Settings, "question" | "method" | "seats">> {}

/** What `result.json` holds, and the text of `brief.yaml` as it now stands. */
export type Drafted = Result & Outline & { brief: string };

const FEWEST_WORDS = 20;
const PART = { least: 500, most: 9000 };
/** Of a model's context, the tokens that go to the wording of the ask. */
const ASKING = 1500;
const TAKEN = /^(?:brief\.yaml|record\.jsonl|result\.json|report(?:-private)?\.html)/i;
const WEB_PAGE = /^\s*<(?:!doctype html|html|head|meta|body)\b/i;
const ENDINGS = { text: ".txt", pdf: ".pdf", word: ".docx" };

/** The name of the paper's copy, which must not be one of a run's own files or pass for an image's. */
function nameFor(file: string, { format }: Document): string {
  const name = basename(file).replace(/\s+/g, " ").trim();
  return TAKEN.test(name) || isImageName(name) ? `paper-${name}${ENDINGS[format]}` : name;
}

/** A small model cannot follow the reading's instructions, so rules of wording do most of the work. */
async function methodFor(
  file: string,
  text: string,
  options: DraftOptions,
  attendant: Attendant,
): Promise<Pick<Settings, "method" | "partLength">> {
  const model = modelSettings(options.model ?? "local", ".", (cause, fix) => new InputError(cause, { fix }));
  const { small, contextTokens } = await describeModel(model, attendant);
  const method = options.method ?? (small ? "sift" : "read");
  const prose = paperOf(text).passages.filter(({ kind }) => kind === "paragraph" || kind === "item");
  if (method === "sift" && needsMultilingual(prose.slice(0, 200).map((passage) => passage.text))) {
    const cause = "The paper is not in English, and with a small model it is read by rules of English wording.";
    throw new InputError(cause, { file, fix: "Give --model a larger one, or try this one with --method read." });
  }
  // In some scripts a character is a token, and the answer is about as long as the part.
  return { method, partLength: Math.max(PART.least, Math.min(PART.most, contextTokens - ASKING)) };
}

async function isBegunIn(folder: string, paper: string, { question }: DraftOptions): Promise<boolean> {
  if (!existsSync(recordIn(folder))) return false;
  const [step] = setupOf(await loadRecord(folder)).agenda;
  const isSame = step?.settings.paper === paper && (question === undefined || step.settings.question === question);
  if (step?.procedure === draft.name && isSame) return true;
  const cause = "This holds another run, or a draft from another paper or question, and is never overwritten.";
  throw new InputError(cause, { file: folder, fix: "Give another --out." });
}

/**
 * Reads a policy paper, and plans a run that drafts a brief from it. Its folder gains `brief.yaml` and a copy of the
 * paper. The same call carries on a draft that was stopped, and leaves a brief that is there as it is.
 */
export async function planDraft(file: string, options: DraftOptions, attendant: Attendant): Promise<Prospect<Drafted>> {
  const [document, bytes] = [await readDocument(file), await readBytes(file)];
  const [paper, name, words] = [withoutContacts(document.text), nameFor(file, document), wordCount(document.text)];
  const { pages, notes } = document;
  for (const note of notes) attendant.say(`${basename(file)}: ${note}`);
  if (WEB_PAGE.test(paper))
    throw new InputError("This is a web page.", { file, fix: "Print it to PDF, or copy its text into a file." });
  if (words < FEWEST_WORDS)
    throw new InputError("It has too little text to draft a brief from.", { file, fix: "Give the whole paper." });
  const copying: Attendant = {
    ...attendant,
    began(folder, status) {
      if (!existsSync(join(folder, name))) writeFileSync(join(folder, name), bytes);
      attendant.began?.(folder, status);
    },
  };
  const begin = async (): Promise<Prospect> => {
    const { question, seats, method: _, ...running } = options;
    const source = { file: name, pages, words: Math.round(words), notes };
    const settings = { paper, source, question, seats, ...(await methodFor(file, paper, options, attendant)) };
    const brief: Brief = {
      question: question ?? `Who has a stake in "${titleOf(paperOf(paper)) ?? name}", and in what?`,
      seats: [],
      agenda: [{ procedure: draft.name, settings: JSON.parse(JSON.stringify(settings)) }],
      folder: ".",
      fault: (_, cause, fix) => new InputError(cause.replace(/^"(\w+)"/, "--$1"), { fix }),
    };
    return planRun(brief, running, copying);
  };
  const { out } = options;
  const isBegun = out !== undefined && (await isBegunIn(out, paper, options));
  if (isBegun && existsSync(join(out, BRIEF_FILE)))
    attendant.say(`${join(out, BRIEF_FILE)} is kept as it is. For a fresh draft, give another --out.`);
  const prospect = await (isBegun ? planResume(out, options, copying) : begin());
  return {
    ...prospect,
    async carryOut() {
      const { folder, result } = await prospect.carryOut();
      return { folder, result: { ...result, brief: await readFile(join(folder, BRIEF_FILE), "utf8") } as Drafted };
    },
  };
}
