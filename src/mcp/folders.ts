import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../core/errors.ts";
import { locate } from "../formats/votes/locate.ts";
import { listed, quoted } from "../formats/wording.ts";
import { folderOf, freeFolder, recordIn } from "../run/folder.ts";

/** Read as a table or a document, these would show what a run keeps from its user. */
const OF_A_RUN = /^(?:record\.jsonl|result\.json|report-private\.html)(?:\.new)?$|\.(?:ya?ml|sqlite3?|db)$/i;
const SEARCHED = { depth: 3, folders: 2000 };

/** With links followed, as far as the path exists. So a refusal does not tell whether a file is there. */
async function realPath(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realPath(dirname(path)), basename(path)),
  );
}

const isFolder = async (path: string): Promise<boolean> => (await stat(path).catch(() => null))?.isDirectory() ?? false;

/** The folders that an assistant may read, and the one in which its runs are kept. */
export class Folders {
  private constructor(
    readonly roots: readonly string[],
    readonly out: string,
  ) {}

  static async of(given: readonly string[], out?: string): Promise<Folders> {
    const roots = await Promise.all((given.length > 0 ? given : ["."]).map((one) => realPath(resolve(one))));
    for (const [at, root] of roots.entries()) {
      if (!(await isFolder(root))) throw new InputError("There is no such folder.", { file: given[at] });
    }
    const [first = ""] = roots;
    // Desktop assistants start their servers at the top of the disk.
    if (given.length === 0 && dirname(first) === first) {
      throw new InputError("Name the folders that the assistant may read.", { fix: "As in: folkmoot mcp ~/runs" });
    }
    return new Folders(roots, await realPath(resolve(out ?? join(first, "folkmoot-runs"))));
  }

  private async within(given: string): Promise<string> {
    const path = await realPath(resolve(this.roots[0] as string, given));
    const isBelow = (root: string): boolean => {
      const way = relative(root, path);
      // This refuses hidden files, such as .env, with the way up.
      return !isAbsolute(way) && !way.split(sep).some((name) => name.startsWith("."));
    };
    if ([...this.roots, this.out].some(isBelow)) return path;
    throw new InputError("This is hidden, or outside the folders that this server may read.", {
      file: given,
      fix: `It was started with ${listed(this.roots.map(quoted))}.`,
    });
  }

  /** A table, a ballot file or a document. */
  async file(given: string): Promise<string> {
    const path = await this.within(given);
    if (!OF_A_RUN.test(basename(path))) return path;
    const fix = "To learn about a run, give its folder to the ask tool.";
    throw new InputError("Records, results and briefs are not read as plain files.", { file: given, fix });
  }

  /** A table, or a Pol.is export, whose reader also opens the files beside and below it. */
  async table(given: string): Promise<string> {
    const path = await this.file(given);
    // Whatever is wrong with it, its reader will say.
    const found = await locate(path).catch(() => undefined);
    for (const part of [...(found?.votes ?? []), found?.statements, found?.summary])
      if (part) await this.file(part.file);
    return path;
  }

  /** A run's folder. None need be named where there is only one. */
  async run(given: string | undefined): Promise<string> {
    if (given !== undefined) {
      const folder = await this.within(folderOf(given));
      if (await stat(await this.within(recordIn(folder))).catch(() => null)) return folder;
    }
    const runs = await this.runs();
    if (given === undefined && runs.length === 1) return this.run(runs[0]);
    const names = runs.map((run) => JSON.stringify(relative(this.roots[0] as string, run) || "."));
    throw new InputError(given === undefined ? "Say which run." : "There is no run here.", {
      file: given,
      fix: runs.length > 0 ? `The runs are ${listed(names, 30)}.` : "This server's folders hold none.",
    });
  }

  private async runs(): Promise<string[]> {
    const found = new Set<string>();
    const queue = [...this.roots, this.out].map((folder) => ({ folder, depth: 0 }));
    for (const { folder, depth } of queue) {
      for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
        const path = join(folder, entry.name);
        if (path === recordIn(folder)) found.add(folder);
        const isWanted = entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name);
        if (isWanted && depth < SEARCHED.depth && queue.length < SEARCHED.folders)
          queue.push({ folder: path, depth: depth + 1 });
      }
    }
    return [...found].sort();
  }

  /** Where a new run may be written. */
  fresh(name: string): string {
    return freeFolder(undefined, name, this.out);
  }
}
