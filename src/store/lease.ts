import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { InputError, isDiskFull } from "../core/errors.ts";

/** The right to append to one record. */
export interface Lease {
  /** Throws if another driver has taken over. */
  check(): void;
  release(): void;
}

function contentsOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** Where Linux tells them: a process's state, and its start time, which tells it from a later one with its id. */
function statusOf(pid: number): { state?: string; started?: string } {
  const stat = contentsOf(`/proc/${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { state: fields[0], started: fields[19] };
}

function isRunning(pid: number, started: string | undefined): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPERM") return false;
  }
  const status = statusOf(pid);
  return status.state !== "Z" && (status.started ?? "-") === started;
}

/** A lock file that names its holder, so that the lease of a killed process passes at once, with no time-out. */
export function takeLease(record: string): Lease {
  const file = `${record}.lock`;
  const mine = [process.pid, statusOf(process.pid).started ?? "-", hostname(), randomUUID()].join(" ");
  const held = contentsOf(file);
  const [pid, started, host] = held.split(" ");
  const busy = (): InputError =>
    new InputError(`Another process${held && ` (${pid} on ${host})`} is writing this record.`, {
      file: record,
      fix: `Wait for it or stop it. If it has ended, delete ${file}.`,
    });
  if (held !== "" && (host !== hostname() || isRunning(Number(pid), started))) throw busy();
  if (contentsOf(file) === held) rmSync(file, { force: true });
  try {
    writeFileSync(file, mine, { flag: "wx" });
  } catch (error) {
    // A full disk leaves the file empty, and its folder would then pass for one in use.
    if (isDiskFull(error) && contentsOf(file) === "") rmSync(file, { force: true });
    throw (error as NodeJS.ErrnoException).code === "EEXIST" ? busy() : error;
  }
  return {
    check() {
      if (contentsOf(file) !== mine) throw new Error("Another process has taken it over.");
    },
    release() {
      if (contentsOf(file) === mine) rmSync(file, { force: true });
    },
  };
}
