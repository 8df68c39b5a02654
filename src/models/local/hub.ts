import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { open, readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import { cacheFolder, errorCode, makeOnce } from "./cache.ts";

/** The hub does not give this model (`refused`), or gives nothing just now (`unreachable`). */
export class HubError extends InputError {
  constructor(
    readonly reason: "refused" | "unreachable",
    /** The cause without the advice. */
    readonly summary: string,
    fix: string,
  ) {
    super(summary, { fix });
  }
}

const listing = z.array(
  z.object({
    type: z.string(),
    path: z.string().refine((path) => !path.split(/[\\/]/).includes("..")),
    size: z.number(),
    oid: z.string(),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
);

export type HubFile = z.infer<typeof listing>[number];

const SILENCE_MS = 120_000;
const ATTEMPTS = 3;
const ANNOUNCED_BYTES = 20e6;

export function isHubName(name: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(name);
}

/** Where a repository's files lie once downloaded, laid out as on the hub. */
export function hubFolder(repo: string, env: Host["env"]): string {
  if (!isHubName(repo)) throw new InputError(`"${repo}" is not a hub name.`, { fix: "Write it as OWNER/NAME." });
  return join(cacheFolder(env), "hub", repo);
}

/** The files of a repository's main branch. The list is kept, so a cached model needs no network. */
export async function listHubFiles(repo: string, host: Host): Promise<HubFile[]> {
  const path = await makeOnce(listingPath(repo, host), host, async (partial) => {
    await writeFile(partial, JSON.stringify(await withRetries(host, () => fetchListing(repo, host))));
  });
  try {
    return listing.parse(JSON.parse(await readFile(path, "utf8")));
  } catch {
    await rm(path, { force: true });
    return listHubFiles(repo, host);
  }
}

/** Downloads those of the files that are not yet cached, and returns the repository's folder. */
export async function downloadHubFiles(repo: string, files: readonly HubFile[], host: Host): Promise<string> {
  const folder = hubFolder(repo, host.env);
  for (const file of files) {
    const path = join(folder, file.path);
    const size = await sizeOf(path);
    if (size !== undefined && size !== file.size) await rm(path, { force: true });
    await makeOnce(path, host, async (partial) => {
      if (file.size >= ANNOUNCED_BYTES) {
        host.say(`Fetching ${Math.round(file.size / 1e6)} MB of ${repo}, once, into ${cacheFolder(host.env)}.`);
      }
      await withRetries(host, () => download(repo, file, partial, host));
      if (await isIntact(partial, file)) return;
      // What a killed process left may be the damaged part.
      await rm(partial);
      await withRetries(host, () => download(repo, file, partial, host));
      if (await isIntact(partial, file)) return;
      // The branch may have moved since it was listed.
      await Promise.all([rm(partial), rm(listingPath(repo, host), { force: true })]);
      throw new HubError("refused", `${file.path} of ${repo} does not match its checksum.`, "Try again.");
    });
  }
  return folder;
}

/** Whether the hub has given this repository before, so that it may be usable offline. */
export function isListed(repo: string, host: Host): boolean {
  return existsSync(listingPath(repo, host));
}

function listingPath(repo: string, host: Host): string {
  return join(hubFolder(repo, host.env), ".listing.json");
}

function endpointOf(host: Host): string {
  const endpoint = host.env.HF_ENDPOINT || "https://huggingface.co";
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint)) {
    throw new InputError("HF_ENDPOINT is not a web address.", { fix: "Begin it with https://, or unset it." });
  }
  return endpoint.replace(/\/+$/, "");
}

async function fetchListing(repo: string, host: Host): Promise<HubFile[]> {
  const files: HubFile[] = [];
  const tree = `api/models/${repo}/tree/main`;
  let query: string | undefined = "recursive=true&expand=false";
  while (query) {
    const response = await request(repo, `${tree}?${query}`, host, AbortSignal.timeout(SILENCE_MS / 4));
    const page = listing.safeParse(await response.json().catch(() => null));
    if (!page.success) throw new Error("its answer was not a list of files");
    files.push(...page.data.filter((entry) => entry.type === "file"));
    // Only the cursor is taken from the link: a mirror's links may point at the hub behind it.
    query = response.headers.get("link")?.match(/\?([^>]+)>;\s*rel="next"/)?.[1];
  }
  return files;
}

async function download(repo: string, file: HubFile, partial: string, host: Host): Promise<void> {
  let done = (await sizeOf(partial)) ?? 0;
  if (done > 0 && done >= file.size) return;
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the download stalled")), SILENCE_MS);
  const handle = await open(partial, "a");
  try {
    const path = `${repo}/resolve/main/${file.path.split("/").map(encodeURIComponent).join("/")}`;
    const response = await request(repo, path, host, stalled.signal, done);
    if (response.status !== 206) {
      await handle.truncate(0);
      done = 0;
    }
    const task = `Downloading ${basename(repo)}/${file.path}`;
    let shown = 0;
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      await handle.appendFile(chunk);
      done += chunk.length;
      if (done > file.size) break;
      if (done - shown < Math.max(file.size / 200, 1 << 22) && !(shown > 0 && done === file.size)) continue;
      host.progress(task, done, file.size);
      shown = done;
    }
  } finally {
    clearTimeout(timer);
    await handle.close();
  }
}

async function request(repo: string, path: string, host: Host, limit: AbortSignal, from = 0): Promise<Response> {
  const headers = new Headers({ "user-agent": "folkmoot", "accept-encoding": "identity" });
  const token = host.env.HF_TOKEN?.trim();
  // Headers would quote a malformed token in its error.
  if (token && !/^[!-~]+$/.test(token)) throw new InputError("HF_TOKEN is malformed.", { fix: "Copy it again." });
  if (token) headers.set("authorization", `Bearer ${token}`);
  if (from > 0) headers.set("range", `bytes=${from}-`);
  const signal = host.signal ? AbortSignal.any([host.signal, limit]) : limit;
  const response = await fetch(`${endpointOf(host)}/${path}`, { headers, signal });
  if (response.ok) return response;
  await response.body?.cancel();
  if (response.status === 429 || response.status >= 500) throw new Error(`HTTP ${response.status}`);
  // A misspelt path, such as tuned/modle, has the shape of a hub name.
  const asPath = existsSync(dirname(repo)) ? `If you meant a path, there is no ${resolve(repo)}. ` : "";
  const fix = `${asPath}Check the name; a private or gated model needs HF_TOKEN.`;
  throw new HubError("refused", `The hub refused ${repo} (HTTP ${response.status}).`, fix);
}

async function withRetries<T>(host: Host, attempt: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      host.signal?.throwIfAborted();
      const fromDisk = error instanceof Error && "syscall" in error;
      if (error instanceof InputError || fromDisk) throw error;
      if (tries < ATTEMPTS) {
        await sleep(500 * tries, undefined, { signal: host.signal });
        continue;
      }
      const cause = (error instanceof Error && errorCode(error.cause)) || messageOf(error);
      throw new HubError(
        "unreachable",
        `The model hub at ${new URL(endpointOf(host)).host} cannot be reached (${cause}).`,
        "Check the connection, set HF_ENDPOINT to a mirror, or name a model on disk with local:PATH.",
      );
    }
  }
}

/** Large files carry a SHA-256, small ones their git blob id. */
async function isIntact(path: string, file: HubFile): Promise<boolean> {
  const hash = file.lfs ? createHash("sha256") : createHash("sha1").update(`blob ${file.size}\0`);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 22 })) hash.update(chunk);
  return hash.digest("hex") === (file.lfs ?? file).oid;
}

async function sizeOf(path: string): Promise<number | undefined> {
  return (await stat(path).catch(() => undefined))?.size;
}
