import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { sum } from "../../src/maths/statistics.ts";
import { until } from "../../test/server.ts";
import { SCRATCH } from "../figure.ts";

// What a process and its children use, from Linux's /proc.

const TICK_MS = 10;
const PROBES = mkdtempSync(join(SCRATCH, "probes-"));

/** The environment of a process whose heap is to be read. */
export const PROBED = {
  NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import ${new URL("probe.mjs", import.meta.url)}`,
  PROBE_FOLDER: PROBES,
};

/** Empty if its process or thread has gone. */
function textIn(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

const about = (pid: number, what: string): string => textIn(`/proc/${pid}/${what}`);

/** A field of `stat`, as proc(5) numbers them. */
const fieldOf = (stat: string, field: number): number => Number(stat.split(") ").at(-1)?.split(" ")[field - 3] ?? 0);

function familyOf(pid: number): number[] {
  const all = readdirSync("/proc").map(Number).filter(Boolean);
  const parents = new Map(all.map((one) => [one, fieldOf(about(one, "stat"), 4)]));
  const under = (top: number): number[] => [top, ...all.filter((one) => parents.get(one) === top).flatMap(under)];
  return under(pid);
}

/** In milliseconds, with that of children who have ended. */
export function cpuOf(pid: number | undefined): number {
  if (pid === undefined) return Number.NaN;
  const stats = familyOf(pid).map((one) => about(one, "stat"));
  return TICK_MS * sum(stats.flatMap((stat) => [14, 15, 16, 17].map((field) => fieldOf(stat, field))));
}

/** PostgreSQL's first process, if it runs on this machine. */
export async function postmasterOf(url: string): Promise<number | undefined> {
  const client = new pg.Client(url);
  await client.connect();
  const stat = about((await client.query("select pg_backend_pid() as pid")).rows[0].pid, "stat");
  await client.end();
  return stat.includes("(postgres)") ? fieldOf(stat, 4) : undefined;
}

/** In MB. `heap` is what a full collection leaves in every thread, with its buffers. */
export interface Memory {
  resident: number;
  heap: number;
}

const residentIn = (pid: number): number => Number(/VmRSS:\s*(\d+)/.exec(about(pid, "status"))?.[1] ?? 0) * 1.024e-3;

async function heapIn(pid: number): Promise<number> {
  // The signal would end a process whose probe is not yet loaded.
  if (!existsSync(join(PROBES, `${pid}-0`))) return 0;
  const notes = (): number[][] =>
    readdirSync(PROBES)
      .filter((name) => name.startsWith(`${pid}-`))
      .map((name) => textIn(join(PROBES, name)).split(" ").map(Number));
  const asked = Date.now();
  process.kill(pid, "SIGUSR2");
  const areFresh = (all: number[][]): number[][] | false => all.every(([time = 0]) => time >= asked) && all;
  const fresh = await until(() => areFresh(about(pid, "stat") ? notes() : []), "the heap to be read", 600_000);
  return sum(fresh.map(([, bytes = 0]) => bytes)) / 1e6;
}

/** Of a process, and then of each of its children. */
export async function memoriesOf(pid: number): Promise<Memory[]> {
  const memories: Memory[] = [];
  for (const one of familyOf(pid)) memories.push({ resident: residentIn(one), heap: await heapIn(one) });
  return memories;
}

export const together = (all: readonly Memory[]): Memory => ({
  resident: sum(all.map(({ resident }) => resident)),
  heap: sum(all.map(({ heap }) => heap)),
});
