import { groupBy } from "../../../maths/lists.ts";
import { count } from "../../phrases.ts";
import { inline } from "../direction.ts";
import { TABLE_FILES } from "../files.ts";
import { dayOf, figure } from "../phrases.ts";
import type { Consultation } from "../shape.ts";
import { bullets, type Chapter, heading, note, paragraph } from "./blocks.ts";

const MOST_EACH = 15;

const WAYS: Record<string, string> = { browser: "in the browser", sheet: "in a spreadsheet", command: "by command" };

/** The history parts at each signature and erasure. Entries that would share a heading go under one. */
function spellsOf(history: Consultation["history"]): { title: string; changes: string[] }[] {
  const spells: { title: string; changes: string[] }[] = [];
  for (const { time, by, via, changes } of history) {
    const title = [dayOf(time), by ? inline(by) : [], WAYS[via] ?? []].flat().join(", ");
    const last = spells.at(-1);
    if (last?.title === title) for (const change of changes) last.changes.push(change);
    else spells.push({ title, changes: [...changes] });
  }
  return spells;
}

export function historyChapter({ history }: Consultation): Chapter {
  const blocks = spellsOf(history).flatMap(({ title, changes }) => {
    const lines = [...groupBy(changes, (change) => change)].map(([change, { length }]) =>
      length > 1 ? `${change} (${figure(length)} times)` : change,
    );
    return [
      heading(title),
      ...bullets(lines.slice(0, MOST_EACH)),
      ...note(
        lines.length > MOST_EACH &&
          `${count(lines.length - MOST_EACH, "more is", "more are")} in ${TABLE_FILES.history}.`,
      ),
    ];
  });
  return {
    id: "history",
    title: "History of corrections",
    blocks: blocks.length > 0 ? blocks : paragraph("No corrections have been made."),
  };
}
