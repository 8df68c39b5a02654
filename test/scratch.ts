import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder for the whole run. A helper that many files share cannot clean up after each of them. */
export default async function setup({ provide }) {
  const folder = await mkdtemp(join(tmpdir(), "folkmoot-"));
  provide("scratch", folder);
  return () => rm(folder, { recursive: true });
}
