import { DeadEnd, InputError, messageOf } from "../core/errors.ts";
import { typed } from "../report/phrases.ts";
import { summaryOf } from "../report/summary.ts";
import { loadRecord, writeReport } from "../run/folder.ts";
import type { Prospect } from "../run/run.ts";
import type { Attendant } from "../run/sitting.ts";
import { Failure, print } from "./output.ts";
import { Screen } from "./screen.ts";
import { dryRunOf } from "./summary.ts";
import { terminalSeat } from "./terminal.ts";

/** Gives work a screen for its notes and progress, and a clean stop on Ctrl-C. */
export async function atTerminal(work: (attendant: Attendant, screen: Screen) => Promise<void>): Promise<void> {
  const screen = new Screen(process.stderr);
  const interruption = new AbortController();
  const interrupt = (): void => {
    if (interruption.signal.aborted) process.exit(1);
    interruption.abort(new Error("Interrupted."));
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  const began: Attendant["began"] = (folder, status) => {
    screen.say(`Recording to ${folder}`);
    screen.watch(status);
  };
  try {
    await work({ ...screen.host, signal: interruption.signal, began }, screen);
  } finally {
    screen.close();
  }
}

/** Carries a run out at the terminal, with a seat for a person. */
export function attend(
  plan: (attendant: Attendant) => Promise<Prospect>,
  flags: { json?: boolean; dryRun?: boolean; private?: boolean },
): Promise<void> {
  return atTerminal(async (watcher, screen) => {
    const person = terminalSeat(screen, process.stdin);
    let begun: string | undefined;
    const attendant: Attendant = {
      ...watcher,
      person,
      began(folder, status) {
        begun = folder;
        watcher.began?.(folder, status);
      },
    };
    try {
      const prospect = await plan(attendant);
      if (flags.dryRun) return print(flags, dryRunOf(prospect));
      const { folder, result } = await prospect.carryOut();
      const privateReport = flags.private ? await writeReport(folder, await loadRecord(folder), true) : undefined;
      screen.close();
      const text = `${summaryOf(result, folder)}${privateReport ? `\nPrivate report: ${privateReport}` : ""}`;
      print(flags, { json: { ...result, folder, privateReport }, text });
    } catch (error) {
      if (begun === undefined) throw error;
      const quoted = typed(begun);
      const next =
        error instanceof DeadEnd
          ? `A run keeps the agenda that it began with, so mend the brief and run it again. For the steps so far: folkmoot report ${quoted}`
          : `Everything so far is recorded. To carry on: folkmoot resume ${quoted}`;
      throw new Failure(`${messageOf(error)}\n${next}`, error instanceof InputError ? 2 : 1, error);
    } finally {
      person.close();
    }
  });
}
