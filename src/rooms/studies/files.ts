import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import type { Download } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import type { Upload } from "../shapes/basics.ts";
import type { DraftedBrief } from "../shapes/studies.ts";
import type { Filed } from "./cabinet.ts";
import type { Studies } from "./studies.ts";

// What is read from a study's folder.

const BRIEF = "brief.yaml";
const PAPERS = [BRIEF, "report.html", "result.json"];
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".json": "application/json",
  ".md": "text/markdown; charset=utf-8",
  ".csv": "text/csv; charset=utf-8",
  ".yaml": "application/yaml",
  ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  ".zip": "application/zip",
};

export const downloadNamed = (name: string, body: Download["body"]): Download => ({
  name,
  mediaType: MEDIA_TYPES[extname(name)] ?? "application/octet-stream",
  body,
});

/** Only a name that the study lists is ever made into a path. */
function pathIn({ cabinet }: Studies, { id, shown, files }: Filed, name: string): string {
  if (!files.includes(name)) throw new Refusal("missing", "This study has no such file.");
  return cabinet.pathOf(id, shown, name);
}

async function uploadIn(studies: Studies, filed: Filed, name: string): Promise<Upload> {
  return { name, base64: await readFile(pathIn(studies, filed, name), "base64") };
}

/** As it was last edited. */
async function briefIn(studies: Studies, filed: Filed): Promise<string> {
  const drafted = pathIn(studies, filed, BRIEF);
  return readFile(studies.cabinet.pathOf(filed.id, "edited.yaml"), "utf8").catch(() => readFile(drafted, "utf8"));
}

export async function fileOfStudy(studies: Studies, id: string, name: string): Promise<Download> {
  const filed = await studies.find(id);
  const body = name === BRIEF ? await briefIn(studies, filed) : createReadStream(pathIn(studies, filed, name));
  return downloadNamed(name, body);
}

export async function draftedIn(studies: Studies, id: string): Promise<DraftedBrief> {
  const filed = await studies.find(id);
  const text = await briefIn(studies, filed);
  const named = filed.files.filter((name) => !PAPERS.includes(name));
  return { text, files: await Promise.all(named.map((name) => uploadIn(studies, filed, name))) };
}

/** Keeps the text whatever it is, and gives the brief as a room would be sent it. */
export async function editIn(studies: Studies, id: string, text: string): Promise<{ brief: Upload; files: Upload[] }> {
  const { files } = await draftedIn(studies, id);
  await studies.keepEdit(id, text);
  return { brief: { name: BRIEF, base64: Buffer.from(text).toString("base64") }, files };
}

export async function assessmentIn(studies: Studies, id: string): Promise<Upload> {
  const filed = await studies.find(id);
  if (filed.kind !== "assessment") throw new Refusal("unfit", "That study is not an assessment.");
  return uploadIn(studies, filed, "assessment.json");
}
