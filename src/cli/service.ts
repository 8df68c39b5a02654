import { format } from "node:util";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../core/errors.ts";
import type { Monitor } from "../monitor/monitor.ts";
import type { Address } from "../monitor/port.ts";
import { harmless } from "./screen.ts";

// What the commands that run until they are stopped have in common.

export interface ServiceFlags {
  log?: "text" | "json";
  monitor?: Address;
}

interface Service {
  monitor: Monitor;
  /** Where its probes and metrics are, if anywhere. */
  monitorUrl?: string;
}

function address(typed: string): Address {
  const [, inBrackets, name, port] = /^(?:\[([\da-f:.]+)\]:|([\w.-]+):)?(\d{1,5})$/i.exec(typed) ?? [];
  if (port && Number(port) < 65_536) return { host: inBrackets ?? name ?? "127.0.0.1", port: Number(port) };
  throw new InvalidArgumentError("Give a port, such as 9420, or an address and a port, such as 0.0.0.0:9420.");
}

export function withServiceFlags(command: Command): Command {
  return command
    .addOption(new Option("--log <format>", "json also logs requests, and quotes nobody").choices(["text", "json"]))
    .addOption(
      new Option("--monitor <[address:]port>", "where to answer /healthz, /readyz and /metrics")
        .env("FOLKMOOT_MONITOR")
        .argParser(address),
    );
}

/** Waits for the first signal to stop. The same signal again ends the process at once. */
export function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    // Not `once`: signal-exit, which local models bring in, ends the process if it finds no listener but its own.
    const heard = (signal: NodeJS.Signals): void => {
      setImmediate(() => process.off(signal, heard));
      resolve(signal);
    };
    process.on("SIGINT", heard).on("SIGTERM", heard);
  });
}

export async function asService(
  flags: ServiceFlags,
  databaseUrl: string | undefined,
  work: (service: Service) => Promise<void>,
): Promise<void> {
  const write = (line: string): void => void process.stderr.write(`${line}\n`);
  const { Monitor } = await import("../monitor/monitor.ts");
  const monitor = new Monitor(flags.log === "json" ? { json: write } : { text: (text) => write(harmless(text)) });
  const crash = (error: unknown): never => {
    monitor.say(`The process failed: ${Object(error).stack}`);
    return process.exit(1);
  };
  if (flags.log === "json") {
    (await import("../rooms/backstage/forking.ts")).silenceChildren();
    // Libraries print the errors that they meet, and those may quote people.
    for (const level of ["error", "warn"] as const) console[level] = (...parts) => monitor.say(format(...parts));
    process.prependListener("uncaughtException", crash);
  }
  try {
    if (!flags.monitor) return await work({ monitor });
    const kinds = (await import("../worker/duties.ts")).DUTIES.map(({ kind }) => kind);
    const monitorUrl = await monitor.listen(flags.monitor, databaseUrl ? { url: databaseUrl, kinds } : undefined);
    await work({ monitor, monitorUrl });
  } catch (error) {
    if (flags.log === "json" && !(error instanceof InputError)) crash(error);
    throw error;
  } finally {
    await monitor.close();
  }
}
