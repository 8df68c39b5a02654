import { nameIn } from "../../report/act-words.ts";
import { briefly } from "../../report/briefly.ts";
import { factsIn, setupOf } from "../../report/setup.ts";
import { modelsOf } from "../../run/models.ts";
import { forkPointsOf } from "../../run/outset.ts";
import { publishedResult } from "../../run/papers.ts";
import type { Run } from "../shapes/desk.ts";
import { filesOf } from "./files.ts";
import type { Shelf } from "./shelf.ts";

export async function describe(shelf: Shelf, id: string): Promise<Run | null> {
  const run = await shelf.find(id);
  const summary = run && (await shelf.list()).find((listed) => listed.id === id);
  if (!run || !summary) return null;
  const { record } = run;
  const { steps, usage, head } = publishedResult(record);
  const members = (...kinds: string[]): number =>
    record.members.filter(({ kind, erased }) => kinds.includes(kind) && !erased).length;
  const used = usage.models.map(({ model }) => model);
  return {
    ...summary,
    head,
    seed: record.opening.seed,
    models: [...new Set([...modelsOf(setupOf(record)).map(({ spec }) => spec), ...used])],
    facts: factsIn(record),
    seats: { people: members("person"), respondents: members("respondent"), agents: members("model", "script") },
    calls: usage.calls,
    outcomes: steps.map((step) => ({
      step: step.step,
      procedure: step.procedure,
      parts: briefly(step, (seat) => nameIn(record, seat)),
    })),
    steps: forkPointsOf(record),
    files: filesOf(record, false),
  };
}
