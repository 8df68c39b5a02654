import { existsSync } from "node:fs";
import { TABLE_FILES, WORD_FILE } from "../../report/consult/files.ts";
import { recordIn } from "../../run/folder.ts";
import { isStudy } from "../../store/studies.ts";
import { Folders } from "../archive/folders.ts";
import type { Stock } from "../backstage/line.ts";
import { Cabinet } from "../studies/cabinet.ts";

/** Nothing else in a consultation's folder is ever served. */
export const PUBLISHED: string[] = [WORD_FILE, "report.html", ...Object.values(TABLE_FILES), "result.json"];

/** Finds a consultation's folder, by its study's id or its run's. */
export function finderFor({ data, runs }: Stock): (id: string) => Promise<string | undefined> {
  const [cabinet, folders] = [new Cabinet(data), new Folders(runs)];
  return async (id) => {
    if (!isStudy(id)) return folders.find(id);
    return existsSync(recordIn(cabinet.pathOf(id, "paid"))) ? cabinet.pathOf(id, "paid") : undefined;
  };
}
