import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { InputError, isDiskFull, messageOf } from "../core/errors.ts";
import { type Lease, takeLease } from "./lease.ts";

const unusable = (data: string, error: unknown): InputError =>
  new InputError(`This folder cannot be used (${messageOf(error)}).`, {
    file: data,
    fix: isDiskFull(error) ? "Its disk is full. Make room." : "Choose another.",
  });

function makeData(data: string): void {
  try {
    mkdirSync(data, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw unusable(data, error);
  }
}

/** Takes a data folder for one server on SQLite, or for a command that no server may run beside. */
export function claimData(data: string): Lease {
  makeData(data);
  try {
    return takeLease(join(data, "server"));
  } catch (error) {
    if (!(error instanceof InputError)) throw unusable(data, error);
    const fix = `Stop it, with Ctrl+C in its terminal, or choose another with --data. If it has ended, delete ${join(data, "server.lock")}.`;
    throw new InputError("Another server is using this data folder.", { file: data, fix });
  }
}
