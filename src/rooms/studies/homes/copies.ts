import { randomBytes } from "node:crypto";
import { mkdir, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Lease, takeLease } from "../../../store/lease.ts";

// Working copies lie in the system's temporary folder, each under the lease of the process that made it.

const NAME = /^(folkmoot-copies-[\da-f]{16})(?:\.lock)?$/;

/** A folder of copies. Making one throws if a running process has it. */
export class Copies {
  readonly folder: string;
  private lease: Lease;

  constructor(name = `folkmoot-copies-${randomBytes(8).toString("hex")}`) {
    this.folder = join(tmpdir(), name);
    this.lease = takeLease(this.folder);
  }

  /** False once something has cleared the temporary folder, when a missing file does not mean a deleted one. */
  isKept(): boolean {
    try {
      this.lease.check();
      return true;
    } catch {
      return false;
    }
  }

  /** Makes the folder, or makes it again. */
  async ready(): Promise<this> {
    if (!this.isKept()) this.lease = takeLease(this.folder);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    return this;
  }

  remove(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).finally(this.lease.release);
  }
}

/** Removes what killed processes have left, which no erasure would reach. */
export async function removeAbandoned(): Promise<void> {
  for (const name of new Set((await readdir(tmpdir())).flatMap((entry) => NAME.exec(entry)?.[1] ?? []))) {
    try {
      await new Copies(name).remove();
    } catch {
      // It is in use, or another user's.
    }
  }
}
