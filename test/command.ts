import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { type EndpointOptions, startEndpoint } from "./endpoint.ts";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const MOCK = ["--model", "compatible:mock", "--embedder", "compatible:mock"];

export interface Ended {
  code: number | null;
  out: string;
  err: string;
}

export function launch(
  program: string,
  args: readonly string[],
  { cwd, env, input = "" }: { cwd: string; env?: Record<string, string | undefined>; input?: string },
): Promise<Ended> & { child: ChildProcess } {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const heard = { out: "", err: "" };
  for (const [name, stream] of [
    ["out", child.stdout],
    ["err", child.stderr],
  ] as const) {
    stream.setEncoding("utf8").on("data", (chunk) => {
      heard[name] += chunk;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  return Object.assign(new Promise<Ended>((resolve) => child.on("close", (code) => resolve({ code, ...heard }))), {
    child,
  });
}

/** What a command printed with --json. It must have succeeded. */
export async function json(run: Promise<Ended>) {
  const { code, out, err } = await run;
  expect(code, err).toBe(0);
  return JSON.parse(out);
}

/** A folder with these files, a loopback model, and the built command run there as a user would run it. */
export async function desk(files: Record<string, string> = {}, options: EndpointOptions = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "folkmoot-"));
  const endpoint = await startEndpoint(options);
  onTestFinished(async () => {
    await endpoint.close();
    rmSync(cwd, { recursive: true, force: true });
  });
  const path = (name: string) => join(cwd, name);
  const write = (name: string, text: string) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const read = (name: string) => readFileSync(path(name), "utf8");
  const env = { FOLKMOOT_BASE_URL: endpoint.url, FOLKMOOT_API_KEY: "sk-test-0123456789", FOLKMOOT_THREADS: "1" };
  return {
    endpoint,
    env,
    path,
    read,
    write,
    events: (folder: string) =>
      read(`${folder}/record.jsonl`)
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    folkmoot: (args: readonly string[], more: { input?: string; env?: Record<string, string | undefined> } = {}) =>
      launch(process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], {
        cwd,
        ...more,
        env: { ...env, ...more.env },
      }),
  };
}
