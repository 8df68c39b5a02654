import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import type { Host } from "../../core/model.ts";
import { chooseModel } from "./choose.ts";
import { localModelFile } from "./file.ts";
import { downloadHubFiles, hubFolder, listHubFiles } from "./hub.ts";

const WEIGHTS = `GGUF${"0123456789".repeat(100)}`;

let repos: Record<string, Record<string, string>>;
let faults: { corrupt?: boolean; ignoreRange?: boolean; dropOnce?: boolean; busyOnce?: boolean };
let requests: { path: string; range?: string; token?: string }[];
let said: string[];
let host: Host;

/** Lists two files a page. */
const server = createServer((request, response) => {
  const url = new URL(request.url ?? "", "http://127.0.0.1");
  requests.push({ path: url.pathname, range: request.headers.range, token: request.headers.authorization });
  const [, repo = "", path] =
    url.pathname.match(/^(?:\/api\/models)?\/(.+)\/(?:tree\/main|resolve\/main\/(.+))$/) ?? [];
  const files = repos[repo];
  if (!files) return response.writeHead(403).end();
  if (faults.busyOnce) {
    faults.busyOnce = false;
    return response.writeHead(503).end();
  }
  if (!path) {
    const cursor = Number(url.searchParams.get("cursor"));
    const entries = Object.entries(files).map(([path, text]) => ({
      type: "file",
      path,
      size: text.length,
      oid: createHash("sha1").update(`blob ${text.length}\0${text}`).digest("hex"),
      lfs: text.length > 500 ? { oid: createHash("sha256").update(text).digest("hex") } : undefined,
    }));
    if (cursor + 2 < entries.length) response.setHeader("link", `<${url.pathname}?cursor=${cursor + 2}>; rel="next"`);
    return response.end(JSON.stringify(entries.slice(cursor, cursor + 2)));
  }
  const from = faults.ignoreRange ? 0 : Number(request.headers.range?.match(/\d+/)?.[0] ?? 0);
  const body = (faults.corrupt ? files[path]?.replace("1", "2") : files[path])?.slice(from) ?? "";
  response.writeHead(from ? 206 : 200, { "content-length": body.length });
  if (!faults.dropOnce) return response.end(body);
  faults.dropOnce = false;
  return response.write(body.slice(0, 300), () => response.destroy());
});

async function stopServer() {
  server.closeAllConnections();
  await new Promise((resolve) => server.close(resolve));
}

beforeEach(async () => {
  repos = { "town/model": { "model-Q4_K_M.gguf": WEIGHTS, "notes.txt": "1 note", "model-Q8_0.gguf": `${WEIGHTS}8` } };
  [faults, requests, said] = [{}, [], []];
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const env = {
    HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    FOLKMOOT_CACHE: await mkdtemp(join(tmpdir(), "folkmoot-hub-")),
    FOLKMOOT_THREADS: "1",
  };
  host = { env, say: (line) => said.push(line), progress() {} };
});

afterEach(async () => {
  await stopServer();
  await rm(host.env.FOLKMOOT_CACHE ?? "", { recursive: true });
});

const downloads = () => requests.filter(({ path }) => path.includes("/resolve/"));
const fetched = async (name = "town/model") => readFile(await localModelFile(name, host), "utf8");
const choose = (...names: string[]) =>
  chooseModel(
    names.map((name) => ({ name, billions: 1, gigabytes: 1 })),
    { threads: 2, gpu: "none", gigabytes: 8 },
    host,
  );

async function leaveAsIfKilled(text: string) {
  const path = join(hubFolder("town/model", host.env), "model-Q4_K_M.gguf");
  await mkdir(`${path}.lock`, { recursive: true });
  await utimes(`${path}.lock`, 0, 0);
  await writeFile(`${path}.partial`, text);
}

test("every page of files is listed and downloaded, with the token", async () => {
  host.env.HF_TOKEN = "hf_example";
  const files = await listHubFiles("town/model", host);
  expect(files.map(({ path }) => path)).toEqual(Object.keys(repos["town/model"] ?? {}));
  expect(await readFile(join(await downloadHubFiles("town/model", files, host), "notes.txt"), "utf8")).toBe("1 note");
  expect(new Set(requests.map(({ token }) => token))).toEqual(new Set(["Bearer hf_example"]));
});

test("a cached model needs no network", async () => {
  await fetched();
  await stopServer();
  expect(await fetched()).toBe(WEIGHTS);
});

test("two users of one cache download a file once", async () => {
  expect(await Promise.all([fetched(), fetched()])).toEqual([WEIGHTS, WEIGHTS]);
  expect(downloads()).toHaveLength(1);
});

test("a killed download resumes where it stopped", async () => {
  await leaveAsIfKilled(WEIGHTS.slice(0, 400));
  expect(await fetched()).toBe(WEIGHTS);
  expect(downloads().map(({ range }) => range)).toEqual(["bytes=400-"]);
});

test("a damaged remnant is downloaded afresh", async () => {
  await leaveAsIfKilled("x".repeat(400));
  expect(await fetched()).toBe(WEIGHTS);
});

test.each(["ignoreRange", "dropOnce", "busyOnce"])("a download survives the fault %s", async (fault) => {
  await leaveAsIfKilled(WEIGHTS.slice(0, 400));
  faults = { [fault]: true };
  expect(await fetched()).toBe(WEIGHTS);
});

test("a file that fails its checksum is never cached", async () => {
  faults = { corrupt: true };
  await expect(fetched()).rejects.toThrow("does not match its checksum");
  faults = {};
  expect(await fetched()).toBe(WEIGHTS);
});

test("a quantisation picks its file, and a missing one lists the choices", async () => {
  expect(await fetched("town/model:q8_0")).toBe(`${WEIGHTS}8`);
  await expect(fetched("town/model:Q2_K")).rejects.toThrow("model-Q4_K_M.gguf, model-Q8_0.gguf");
});

test("a model in shards is downloaded whole", async () => {
  repos["town/big"] = { "big-q4_0-00002-of-00002.gguf": "GGUF2", "big-q4_0-00001-of-00002.gguf": "GGUF1" };
  expect(await fetched("town/big")).toBe("GGUF1");
  expect(downloads()).toHaveLength(2);
});

test("an unsupported architecture is refused before its weights are downloaded", async () => {
  repos["town/other"] = { "config.json": '{"model_type":"t5"}', "model.safetensors": WEIGHTS };
  await expect(fetched("town/other")).rejects.toThrow('Models of type "t5" cannot be converted');
  expect(downloads().map(({ path }) => basename(path))).toEqual(["config.json"]);
});

test("the choice and the size of its download are told before the wait, and the size only once", async () => {
  repos["town/large"] = { "large.gguf": WEIGHTS.padEnd(21e6) };
  let saidBeforeProgress: string[] | undefined;
  host.progress = () => {
    saidBeforeProgress ??= [...said];
  };
  await choose("town/large");
  const [using, fetching] = [
    "Using town/large, the best model on the short list that runs at a usable speed on 2 cores with 8 GB of memory.",
    `Fetching 21 MB of town/large, once, into ${host.env.FOLKMOOT_CACHE}.`,
  ];
  expect(saidBeforeProgress).toEqual([using, fetching]);
  await choose("town/large");
  expect(said).toEqual([using, fetching, using]);
});

test("a model that is listed but whose weights are refused is passed over", async () => {
  repos["town/gated"] = { "gated.gguf": WEIGHTS };
  await listHubFiles("town/gated", host);
  delete repos["town/gated"];
  expect((await choose("town/gated", "town/model")).name).toBe("town/model");
});

test("a refusal and an outage are told apart", async () => {
  await expect(fetched("town/absent")).rejects.toThrow("The hub refused town/absent (HTTP 403). Check the name");
  await expect(fetched("src/modles")).rejects.toThrow(
    `If you meant a path, there is no ${join(process.cwd(), "src/modles")}`,
  );
  await stopServer();
  await expect(fetched()).rejects.toThrow("cannot be reached");
});

test("refused models are passed over aloud, and the one taken then works offline", async () => {
  repos["town/third"] = { "third.gguf": WEIGHTS };
  const names = ["town/first", "town/second", "town/third"];
  expect((await choose(...names)).name).toBe("town/third");
  expect(said).toEqual([
    "The hub refused town/first (HTTP 403). Trying a smaller model.",
    "The hub refused town/second (HTTP 403). Trying a smaller model.",
    "Using town/third, the best model at hand that runs at a usable speed on 2 cores with 8 GB of memory.",
  ]);
  await stopServer();
  expect((await choose(...names)).name).toBe("town/third");
});
