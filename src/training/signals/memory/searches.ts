import { type Search, searchAt } from "../../../agents/mind/chain.ts";
import { memoriesOf } from "../../../agents/mind/memory.ts";
import { scripted } from "../../../agents/strategies/scripted.ts";
import { stagesOf } from "../../../core/mind.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { sightOf } from "../../../core/view.ts";
import { uniqueBy } from "../../../maths/lists.ts";
import { seeded, shuffled } from "../../../maths/random.ts";
import { situationOf } from "../../../procedures/negotiate/knowledge.ts";
import { mindOf, type Setup, setupOf } from "../../../report/setup.ts";
import { type Coach, keep, keptIn } from "../../coaching/attempts.ts";
import { type Labelled, procedureAt, usesAt } from "./useful.ts";

// The searches that seats make of their memories in an episode, with what each should find.

/** `akin` is of the useful kind but of no use here. A `note` is the seat's own, which the engine cannot judge. */
export type Grade = "useful" | "akin" | "other" | "note";

export interface Graded extends Pick<Search, "cues" | "count"> {
  seat: string;
  ask: string;
  procedure: Labelled;
  /** All that could be recalled, newest first, with no two the same. */
  memories: { text: string; grade: Grade }[];
}

export type Players = "script" | "model";

export function recalls(setup: Setup, seat: string, procedure: string): boolean {
  const { context, memory } = stagesOf(mindOf(setup, seat), procedure === "play");
  return context && memory;
}

/** Puts each search on the record. A script moves by lot, which makes a varied past, and bargains by its scores. */
export const searching =
  (players: Players): Coach =>
  async (turn) => {
    const { agent, ask, view, tools } = turn;
    await keep(turn, await searchAt({ ask, view, tools, model: await tools.model() }));
    const name = situationOf(ask, view)?.party ? "solver" : "random";
    return (players === "model" ? agent : scripted({ name })).answer(ask, view, tools);
  };

export const withGrade = ({ memories }: Graded, ...grades: Grade[]): string[] =>
  memories.filter(({ grade }) => grades.includes(grade)).map(({ text }) => text);

/** Whether the embedder has a choice to make, and can be both right and wrong. */
const isTelling = (search: Graded): boolean =>
  search.memories.length > search.count &&
  withGrade(search, "useful").length > 0 &&
  withGrade(search, "akin", "other").length > 0;

/** Up to `most` of the searches in which the embedder matters, drawn by the episode's seed. */
export function searchesIn(record: RecordIndex, most: number): Graded[] {
  const setup = setupOf(record);
  const asks = new Map(
    record.all("asked").flatMap((one) => (one.seats ?? []).map((seat) => [`${one.step}/${one.key} ${seat}`, one])),
  );
  const kept = uniqueBy(keptIn<Search>(record), ({ ask, seat }) => `${ask} ${seat}`);
  const found: Graded[] = [];
  for (const { atHand, ...search } of shuffled(kept, seeded(record.opening.seed, "searches"))) {
    const [asked, seat] = [asks.get(`${search.ask} ${search.seat}`), record.seats.get(search.seat)];
    if (found.length === most || !asked || !seat) continue;
    const { ask, view } = sightOf(record, asked, seat);
    const procedure = procedureAt(ask);
    if (!recalls(setup, seat.id, procedure)) continue;
    const uses = usesAt(ask, view);
    const older = memoriesOf(view).filter(({ id }) => !atHand.includes(id));
    const memories = uniqueBy(older, ({ text }) => text).map(({ id, kind, text }): Graded["memories"][number] => ({
      text,
      grade: kind === "noted" ? "note" : uses.get(id) ? "useful" : uses.has(id) ? "akin" : "other",
    }));
    const graded = { ...search, procedure, memories };
    if (isTelling(graded)) found.push(graded);
  }
  return found;
}
