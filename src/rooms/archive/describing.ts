import type { Host, ModelSettings } from "../../core/model.ts";
import { describeModel } from "../../models/open.ts";
import { nameIn } from "../../report/act-words.ts";
import { briefly } from "../../report/briefly.ts";
import { factsIn, setupOf } from "../../report/setup.ts";
import { modelsOf } from "../../run/models.ts";
import { forkPointsOf } from "../../run/outset.ts";
import { publishedResult } from "../../run/papers.ts";
import type { Run } from "../shapes/desk.ts";
import { filesOf } from "./files.ts";
import type { Shelf } from "./shelf.ts";

/** Bare `local` gets its name on the record only when it is first used, so until then it is the one that it would choose. */
async function nameOf(settings: ModelSettings, host: Host): Promise<string> {
  const chosen = settings.spec === "local" ? await describeModel(settings, host).catch(() => null) : null;
  return (chosen ?? settings).spec;
}

export async function describe(shelf: Shelf, id: string, host: Host): Promise<Run | null> {
  const run = await shelf.find(id);
  const summary = run && (await shelf.summaryOf(id));
  if (!run || !summary) return null;
  const { record } = run;
  const { steps, usage, head } = publishedResult(record);
  const members = (...kinds: string[]): number =>
    record.members.filter(({ kind, erased }) => kinds.includes(kind) && !erased).length;
  const used = usage.models.map(({ model }) => model);
  const named = await Promise.all(modelsOf(setupOf(record)).map((settings) => nameOf(settings, host)));
  return {
    ...summary,
    head,
    level: setupOf(record).level ?? null,
    seed: record.opening.seed,
    models: [...new Set([...named, ...used])],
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
