import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Audit } from "../report/audit/shape.ts";
import { freeFolder, makeFolder, replace, writeResult } from "../run/folder.ts";

/** It says whose audit a folder holds, so that the same audit can carry on there, and no other. */
const MARK = "audited.txt";

export function folderFor(wanted: string | undefined, mark: string | null): string {
  const file = join(wanted ?? "", MARK);
  const isOwn = wanted !== undefined && existsSync(file) && readFileSync(file, "utf8").trim() === mark;
  return isOwn ? wanted : freeFolder(wanted, "audit");
}

export async function claimFolder(folder: string, mark: string | null): Promise<void> {
  await makeFolder(folder);
  if (mark !== null) await replace(join(folder, MARK), `${mark}\n`);
}

export async function publishAudit(folder: string, audit: Audit): Promise<void> {
  const { renderAudit } = await import("../report/audit/page.tsx");
  await replace(join(folder, "report.html"), renderAudit(audit));
  await writeResult(folder, audit);
}
