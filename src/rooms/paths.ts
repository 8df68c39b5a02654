import { homedir, tmpdir } from "node:os";
import { sep } from "node:path";

/** Takes the names of these folders, and of this machine's usual ones, out of a message. */
export function withoutPathsIn(own: readonly string[]): (message: string) => string {
  const folders = [...own, tmpdir(), process.cwd(), homedir()]
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length);
  return (message) => folders.reduce((rest, folder) => rest.replaceAll(folder + sep, ""), message);
}
