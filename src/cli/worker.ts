import { type Command, InvalidArgumentError } from "commander";
import { databaseUrlFor, shown } from "../store/sql/location.ts";
import type { WorkerOptions } from "../worker/worker.ts";
import { command, wholeNumber } from "./flags.ts";
import { print } from "./output.ts";
import { asService, type ServiceFlags, stopSignal, withServiceFlags } from "./service.ts";

type Flags = Pick<WorkerOptions, "slots" | "takeover"> & ServiceFlags & { json?: boolean };

function slots(typed: string, before: Flags["slots"] = {}): Flags["slots"] {
  const pairs = typed.split(",").map((pair) => {
    const [, kind, count] = /^\s*([\w-]+)=(\d{1,4})\s*$/.exec(pair) ?? [];
    if (!kind) throw new InvalidArgumentError("Give a kind of job and a number up to 9999, as in episodes=8.");
    return [kind, Number(count)];
  });
  return { ...before, ...Object.fromEntries(pairs) };
}

function takeover(typed: string): number {
  if (wholeNumber(1)(typed) <= 3600) return Number(typed);
  throw new InvalidArgumentError("Give at most 3600.");
}

export function worker(program: Command): void {
  const working = command(
    program,
    "worker",
    "do the jobs of the deployment in DATABASE_URL",
    "worker --slots episodes=16",
  )
    .option("--slots <kind=n>", "jobs of a kind at a time; 0 leaves them to other workers (repeatable)", slots)
    .option("--takeover <seconds>", "the silence after which its jobs pass to another worker (default: 8)", takeover);
  withServiceFlags(working).action((flags: Flags) => {
    const url = databaseUrlFor("A worker", process.env);
    return asService(flags, url, async ({ monitor, monitorUrl }) => {
      const stopped = stopSignal();
      const { say } = monitor;
      const { startWorker } = await import("../worker/worker.ts");
      const { slots, database, stop } = await startWorker({ ...flags, url, say });
      monitor.started(database);
      const taken = Object.entries(slots).map(([kind, count]) => `${kind}=${count}`);
      print(flags, {
        json: { database: shown(url), slots, pid: process.pid, monitor: monitorUrl },
        text: `Working for ${shown(url)}, with slots for ${taken.join(", ")}.\nStop it with Ctrl+C. Unfinished jobs pass to other workers.`,
      });
      await stopped;
      monitor.stopping();
      if (await stop()) return;
      say("Some jobs could not be handed back. Other workers will take them over.");
      process.exit(1);
    });
  });
}
