import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { launch, ROOT } from "../command.ts";

// A PostgreSQL of the drill's own, on a small file system of its own.

const SIZE = "size=512m";
const BALLAST = Buffer.alloc(2 ** 22);

/** Where no file system may be mounted, a full disk is played by the error that PostgreSQL gives for one. */
const STAND_IN = `create function public.no_room() returns trigger language plpgsql
    as $$ begin raise 'No space left on device' using errcode = 'disk_full'; end $$;
  create trigger no_room before insert on folkmoot.events execute function public.no_room()`;

const run = (program: string, ...args: string[]) => launch(program, args, { cwd: ROOT });

export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-drill-"));
  const mounting = run("sh", "-c", `mount -t tmpfs -o ${SIZE} tmpfs "$0"`, folder);
  const hasOwnDisk = (await mounting).code === 0;
  const control = (what: "start" | "stop" | "kill") => run(join(ROOT, "scripts/postgres.sh"), folder, what);
  // PostgreSQL has left the terminal, so Ctrl+C would leave it running on its mount.
  const interrupt = (): unknown => close().then(() => process.exit(130));
  process.once("SIGINT", interrupt);
  async function close(): Promise<void> {
    process.off("SIGINT", interrupt);
    await control("kill");
    if (hasOwnDisk) await run("umount", "--lazy", folder);
    rmSync(folder, { recursive: true, force: true });
  }
  const { code, out, err } = await control("start");
  if (code !== 0) {
    await close();
    throw new Error(`PostgreSQL did not start: ${err}`);
  }
  const url = out.trim();
  const pool = new pg.Pool({ connectionString: url, maxUses: 1 }).on("error", () => {});

  /** A disk that is full may have stopped it, or left it recovering. */
  async function revive(): Promise<void> {
    for (let tries = 0; !(await pool.query("select").catch(() => false)); tries++) {
      if (tries === 100) throw new Error("PostgreSQL did not come back.");
      if ((await control("start")).code !== 0) await sleep(200);
    }
  }

  return {
    url,
    hasOwnDisk,
    close,
    async stop(how: "stop" | "kill", until: () => Promise<unknown>): Promise<void> {
      await control(how);
      await until();
      await revive();
    },
    async fill(until: () => Promise<unknown>): Promise<void> {
      if (!hasOwnDisk) {
        await pool.query(STAND_IN);
        await until();
        await pool.query("drop function public.no_room cascade");
        return;
      }
      const ballast = join(folder, "ballast");
      const topUp = (): void => {
        try {
          for (;;) appendFileSync(ballast, BALLAST);
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
        }
      };
      topUp();
      const timer = setInterval(topUp, 100);
      await until().finally(() => clearInterval(timer));
      rmSync(ballast);
      await revive();
    },
  };
}
