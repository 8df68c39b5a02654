import type { Part } from "../../core/events.ts";
import type { Spelled } from "../../core/words.ts";
import type { Adoption } from "../../procedures/adopt/outcome.ts";
import { totalsOf } from "../../procedures/adopt/papers.ts";
import * as say from "../../procedures/adopt/prompts.ts";

/** For a room's pages, which translate the fixed sentences. */
export function adoptionInBrief({ result, text, vote, objections, roster }: Spelled<Adoption>): Spelled<Part>[] {
  const parts: Spelled<Part>[] = [{ kind: "text", title: say.RESULT, text: say.RESULTS[result] }];
  if (text !== null) parts.push({ kind: "text", title: say.ADOPTED_TEXT, text });
  if (vote) parts.push({ kind: "table", title: say.FINAL_VOTE, columns: say.COUNT_COLUMNS, rows: totalsOf(vote) });
  const names = new Map(roster.map(({ seat, name }) => [seat, name]));
  const rows = objections.map(({ seat, version, fate }) => [names.get(seat) ?? "", version, say.FATES[fate]]);
  if (rows.length > 0) parts.push({ kind: "table", title: say.OBJECTIONS, columns: say.FATE_COLUMNS, rows });
  return parts;
}

/** For the terminal. */
export function adoptionLines({ result, text }: Spelled<Adoption>): string[] {
  return [say.RESULTS[result], ...(text === null ? [] : ["", text])];
}
