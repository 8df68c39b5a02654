import type { Command } from "commander";
import { counted } from "../formats/wording.ts";
import type { Transfer } from "../run/backup.ts";
import { USUAL_DATA } from "../store/sql/location.ts";
import { command, DATA, someText } from "./flags.ts";
import { print } from "./output.ts";

interface Flags {
  json?: boolean;
  data?: string;
  out?: string;
}

const transfers = (): Promise<typeof import("../run/backup.ts")> => import("../run/backup.ts");

function tell(flags: Flags, made: Transfer, more: string): void {
  const events = made.records.reduce((total, record) => total + record.events, 0);
  const copied = `Copied ${counted(made.records.length, "record")} with ${counted(events, "event")} from ${made.from} to ${made.to}.`;
  print(flags, { json: made, text: `${copied}\nEvery record verifies, and its head is unchanged.\n${more}` });
}

export function backup(program: Command): void {
  command(program, "backup", "copy a server's database and studies, even while it runs", "backup --out monday")
    .option(...DATA)
    .option("--out <dir>", "a new or empty folder (default: one in folkmoot-backups)", someText)
    .action(async (flags: Flags) => {
      const made = await (await transfers()).backUp(flags.data ?? USUAL_DATA, flags.out, process.env);
      tell(flags, made, "It holds every private answer, and no later erasure reaches it.");
    });
}

export function restore(program: Command): void {
  command(program, "restore <backup>", "put a backup into an empty deployment of either kind", "restore monday")
    .option(...DATA)
    .action(async (folder: string, flags: Flags) => {
      const made = await (await transfers()).restore(folder, flags.data ?? USUAL_DATA, process.env);
      tell(flags, made, "Erasures, withdrawals and revoked links since the backup must be made again.");
    });
}

export function move(program: Command): void {
  command(program, "move", "move a stopped server's data from SQLite to the PostgreSQL in DATABASE_URL", "move")
    .option(...DATA)
    .action(async (flags: Flags) => {
      const made = await (await transfers()).move(flags.data ?? USUAL_DATA, process.env);
      tell(
        flags,
        made,
        `The old database is now ${made.left}, and any studies are in moved-studies beside it. No erasure reaches them, so delete them once all is well.`,
      );
    });
}
