import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { constants, getPriority, setPriority } from "node:os";
import { fileURLToPath } from "node:url";
import type { Host } from "../../core/model.ts";

let stderr: "inherit" | "ignore" = "inherit";

/** For a log that must quote nobody. What a process says as it dies may, and its parent tells of the death anyway. */
export function silenceChildren(): void {
  stderr = "ignore";
}

/** Starts the `main.ts` of a folder of `rooms`, at a lower priority than the server's. */
export function forkBehind(
  folder: "backstage" | "studies" | "reviews",
  nicerBy: number,
  env: Host["env"],
): ChildProcess {
  // Node cannot run the source, so from there too the built file is started.
  const child = fork(fileURLToPath(new URL(`../../../dist/rooms/${folder}/main.js`, import.meta.url)), {
    env: { ...env, FOLKMOOT_THREADS: env.FOLKMOOT_THREADS?.trim() || "1" },
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", stderr, "ipc"],
  });
  try {
    // On Linux a priority is a thread's, so it is set before the process has made any others.
    if (child.pid) setPriority(child.pid, Math.min(getPriority() + nicerBy, constants.priority.PRIORITY_LOW));
  } catch {
    // Where that is not allowed, it runs at the server's.
  }
  return child;
}

/** Resolves once it has gone. One that is too busy to notice, as in a long count, is killed after so long. */
export async function hangUp(child: ChildProcess | undefined, patienceMs: number): Promise<void> {
  if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
  const timer = setTimeout(() => child.kill("SIGKILL"), patienceMs);
  if (child.connected) child.disconnect();
  await once(child, "exit").catch(() => {});
  clearTimeout(timer);
}
