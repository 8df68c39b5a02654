import { open, readFile } from "node:fs/promises";
import { extname } from "node:path";
import type { Download } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import type { Upload } from "../shapes/basics.ts";
import type { DraftedBrief } from "../shapes/studies.ts";
import type { Part } from "./cabinet.ts";
import type { Filed } from "./home.ts";
import type { Studies } from "./studies.ts";

// What is read from a study's files.

const BRIEF = "brief.yaml";
const EDITED = "edited.yaml";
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
function partOf({ id, shown, files }: Filed, name: string): Part {
  if (!files.includes(name)) throw new Refusal("missing", "This study has no such file.");
  return { id, path: `${shown}/${name}` };
}

const read = <T>({ home }: Studies, part: Part, work: (file: string) => Promise<T>): Promise<T> =>
  home.reading(part, () => work(home.cabinet.pathOf(part.id, part.path)));

async function uploadIn(studies: Studies, filed: Filed, name: string): Promise<Upload> {
  return { name, base64: await read(studies, partOf(filed, name), (file) => readFile(file, "base64")) };
}

/** As it was last edited. */
async function briefIn(studies: Studies, filed: Filed): Promise<string> {
  const drafted = partOf(filed, BRIEF);
  const edited = await read(studies, { id: filed.id, path: EDITED }, (file) =>
    readFile(file, "utf8").catch(() => null),
  );
  return edited ?? read(studies, drafted, (file) => readFile(file, "utf8"));
}

export async function fileOfStudy(studies: Studies, id: string, name: string): Promise<Download> {
  const filed = await studies.find(id);
  if (name === BRIEF) return downloadNamed(name, await briefIn(studies, filed));
  return downloadNamed(
    name,
    await read(studies, partOf(filed, name), async (file) => (await open(file)).createReadStream()),
  );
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
  await studies.write({ id, path: EDITED }, () => studies.home.cabinet.write(id, EDITED, text));
  return { brief: { name: BRIEF, base64: Buffer.from(text).toString("base64") }, files };
}

export async function assessmentIn(studies: Studies, id: string): Promise<Upload> {
  const filed = await studies.find(id);
  if (filed.kind !== "assessment") throw new Refusal("unfit", "That study is not an assessment.");
  return uploadIn(studies, filed, "assessment.json");
}
