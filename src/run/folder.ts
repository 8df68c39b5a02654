import { existsSync, readdirSync, statSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError, isDiskFull, messageOf, RunStopped } from "../core/errors.ts";
import type { Event } from "../core/events.ts";
import { isObject } from "../core/json.ts";
import { RecordIndex } from "../core/record.ts";
import { type Entry, entryFor, type Store } from "../core/store.ts";
import { decode } from "../formats/encoding.ts";
import { BRIEF_FILE } from "../report/draft/words.ts";
import type { Result } from "../report/result.ts";
import { fileSource, openFileStore, readRecord } from "../store/file.ts";
import { type Verification, verifyRecord } from "../store/verify.ts";
import { refuseMistaken } from "./mistaken.ts";
import {
  consultationFilesOf,
  decisionOf,
  draftedBriefOf,
  polisOf,
  publishedResult,
  reportOf,
  resultText,
} from "./papers.ts";
import { listeningIn } from "./polis.ts";

// A run's folder: its record, and the result and report that are made from it.

const BATCH = 20_000;

export const recordIn = (folder: string): string => join(folder, "record.jsonl");

/** Users may name the record itself. */
export const folderOf = (path: string): string => (path.endsWith("record.jsonl") ? dirname(path) : path);

export function freeFolder(wanted: string | undefined, name: string, parent = "folkmoot-runs"): string {
  if (wanted === undefined) {
    const stem = join(parent, `${new Date().toISOString().slice(0, 19).replace(/:/g, "").replace("T", "-")}-${name}`);
    let folder = stem;
    for (let count = 2; existsSync(folder); count++) folder = `${stem}-${count}`;
    return folder;
  }
  if (!existsSync(wanted) || (statSync(wanted).isDirectory() && readdirSync(wanted).length === 0)) return wanted;
  const resume = existsSync(recordIn(wanted)) ? `, or carry that run on with: folkmoot resume ${wanted}` : ".";
  throw new InputError("This already exists, and is never overwritten.", {
    file: wanted,
    fix: `Give another --out${resume}`,
  });
}

export async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new InputError(`This folder cannot be made (${messageOf(error)}).`, {
      file: folder,
      fix: "Give another --out.",
    });
  });
}

/** The record appears with all its first events or not at all, so that whatever is found there can be resumed. */
export async function createRecord(folder: string, events: Iterable<Event> | AsyncIterable<Event>): Promise<void> {
  await makeFolder(folder);
  const draft = `${recordIn(folder)}.new`;
  const store = await openFileStore(draft);
  try {
    if (existsSync(recordIn(folder))) throw new InputError("Another run has just taken this folder.", { file: folder });
    const batch: Entry[] = [];
    for await (const event of events) {
      if (batch.push(entryFor(event)) >= BATCH) await store.append(batch.splice(0));
    }
    await store.append(batch);
    await rename(draft, recordIn(folder));
  } finally {
    await store.close();
    await rm(draft, { force: true });
  }
}

/** Reads a folder's record without taking its lease. */
export const sourceIn = (folder: string): Pick<Store, "read"> => fileSource(recordIn(folder));

export async function loadRecord(folder: string): Promise<RecordIndex> {
  refuseMistaken(folder);
  const record = await RecordIndex.of(readRecord(recordIn(folder)));
  if (record.events[0]?.type === "opened") return record;
  throw new InputError("The record is empty.", { file: recordIn(folder), fix: "Start the run again in a new folder." });
}

export async function replace(
  file: string,
  text: string | Uint8Array | Iterable<string>,
  mode?: number,
): Promise<string> {
  await writeFile(`${file}.new`, text, { mode }).catch(async (error: unknown) => {
    await rm(`${file}.new`, { force: true });
    if (!isDiskFull(error)) throw error;
    throw new RunStopped(`${file} could not be written: ${messageOf(error)}`);
  });
  await rename(`${file}.new`, file);
  return file;
}

export const writeResult = (folder: string, result: object): Promise<string> =>
  replace(join(folder, "result.json"), resultText(result));

/** The private report has a name of its own, so that it is never handed out in mistake for the other. */
export async function writeReport(
  folder: string,
  record: RecordIndex,
  isPrivate = false,
  about?: string,
): Promise<string> {
  const html = await reportOf(record, isPrivate, about);
  return isPrivate
    ? replace(join(folder, "report-private.html"), html, 0o600)
    : replace(join(folder, "report.html"), html);
}

export async function writeConsultation(folder: string, record: RecordIndex): Promise<void> {
  for (const [name, file] of Object.entries(await consultationFilesOf(record))) await replace(join(folder, name), file);
}

/** Writes the result, the report and whatever else there is to hand out, from the record as it stands on disk. */
export async function publish(folder: string): Promise<Result> {
  return publishRecord(folder, await loadRecord(folder));
}

export async function publishRecord(folder: string, record: RecordIndex, { withReport = true } = {}): Promise<Result> {
  const result = publishedResult(record);
  if (withReport) await writeReport(folder, record);
  await writeResult(folder, result);
  await writeConsultation(folder, record);
  const decision = await decisionOf(record);
  if (decision !== null) await replace(join(folder, "decision.md"), decision);
  const brief = await draftedBriefOf(result);
  // Once written, it is the analyst's.
  if (brief !== null && !existsSync(join(folder, BRIEF_FILE))) await replace(join(folder, BRIEF_FILE), brief);
  // Votes that were brought to the table are already in the user's own files, with times that a record lacks.
  const polis = listeningIn(record) && (await polisOf(record, sourceIn(folder)));
  for (const [name, pieces] of Object.entries(polis ?? {})) await replace(join(folder, name), pieces);
  return result;
}

/** Checks the chain. The head in `result.json` serves as a receipt too, which catches a record cut short. */
export async function verifyFolder(folder: string, head?: string): Promise<Verification> {
  if (head !== undefined && !/^[\da-f]{64}$/i.test(head.trim())) {
    throw new InputError("--head is not a hash.", {
      fix: "Give all 64 characters, as the report or result.json has them.",
    });
  }
  refuseMistaken(folder);
  const result: unknown = await readFile(join(folder, "result.json"))
    .then(async (bytes) => JSON.parse((await decode(bytes, folder)).text))
    .catch(() => null);
  return verifyRecord(recordIn(folder), [
    ...(isObject(result) && typeof result.head === "string" ? [{ hash: result.head, from: "result.json" }] : []),
    ...(head === undefined ? [] : [{ hash: head, from: "--head" }]),
  ]);
}
