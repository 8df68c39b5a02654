import type { Command } from "commander";
import type { Erasure } from "../core/erasure/erasing.ts";
import { InputError } from "../core/errors.ts";
import { counted, listed } from "../formats/wording.ts";
import type { Erased } from "../run/erase.ts";
import { databaseUrlIn, locationFor, USUAL_DATA } from "../store/sql/location.ts";
import { command, DATA, someText } from "./flags.ts";
import { print } from "./output.ts";

const REMAINS: Record<Erasure["remains"][number], string> = {
  tallies: "Tallies and outcomes that had closed. They still count this person, unless they are a consultation's.",
  wording: "The wording of their amendments that were carried. It stays in the text, without their name.",
  paraphrases: "What models wrote after reading their words, which may paraphrase them.",
  copies:
    "Copies that were made earlier: downloads, backups, input files, and forks in other folders. " +
    "An audit's folder copies their words too, in its report and its reruns, so delete any audit of this run.",
};

const OLD_ROWS = "Old rows in PostgreSQL's own files and log, until it writes over them. No query can read them.";

interface Flags {
  json?: boolean;
  data?: string;
  room?: string;
}

export function erase(program: Command): void {
  command(program, "erase [dir]", "erase what one person gave, from a run or a room", 'erase my-run --seat "Ann Lee"')
    .requiredOption("--seat <id-or-name>", "whom to erase; it cannot be undone", someText)
    .option("--room <id>", "a server's room, in place of a run's folder", someText)
    .option(...DATA)
    .action(async (dir: string | undefined, flags: Flags & { seat: string }) => {
      const { data, room, seat } = flags;
      if (dir === undefined ? room === undefined : (room ?? data) !== undefined) {
        throw new InputError("Name either a run's folder or a room.", {
          fix: "Give DIR alone, or --room ID with --data DIR.",
        });
      }
      const [{ eraseFromFolder, eraseFromRoom }, { folderOf }] = await Promise.all([
        import("../run/erase.ts"),
        import("../run/folder.ts"),
      ]);
      const served = data ?? USUAL_DATA;
      const { isNamedById, ...erased }: Erased = await (dir === undefined
        ? eraseFromRoom(locationFor(served, process.env), room as string, seat, async (database) =>
            (await import("../rooms/studies/erasures.ts")).removeOutdated(served, database),
          )
        : eraseFromFolder(folderOf(dir), seat));
      const { studies = 0 } = erased;
      const id = isNamedById ? [`The seat's id, ${erased.seat}, and when it answered.`] : [];
      const old = dir === undefined && databaseUrlIn(process.env) ? [OLD_ROWS] : [];
      const lines = [
        erased.events > 0
          ? `Erased ${seat}: ${counted(erased.events, "event")} blanked.`
          : `${seat} was already erased.`,
        ...(erased.rewritten.length > 0 ? [`Wrote ${listed(erased.rewritten)} again.`] : []),
        ...(erased.deleted ? [`Deleted the review sheets in ${listed(erased.deleted)}.`] : []),
        ...(studies > 0 ? [`Deleted ${counted(studies, "study", "studies")} made from the room.`] : []),
        "What remains:",
        ...[...erased.remains.map((what) => REMAINS[what]), ...id, ...old].map((line) => `- ${line}`),
      ];
      print(flags, { json: erased, text: lines.join("\n") });
    });
}

export function exportRoom(program: Command): void {
  command(program, "export", "write a server's room as a run's folder", "export --room 3f9a2c --out town-meeting")
    .requiredOption("--room <id>", "the room, as in its address", someText)
    .option(...DATA)
    .option("--out <dir>", "a new or empty folder (default: one in folkmoot-runs)", someText)
    .action(async (flags: Flags & { room: string; out?: string }) => {
      const { exportRoom } = await import("../run/erase.ts");
      const written = await exportRoom(locationFor(flags.data ?? USUAL_DATA, process.env), flags.room, flags.out);
      const warning = "Its record.jsonl withholds nothing, not even secret ballots. Do not hand it out.";
      print(flags, { json: written, text: `Wrote ${written.folder}.\nHead: ${written.head}\n${warning}` });
    });
}
