import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { type Level, strictest } from "../../core/level.ts";
import type { ModelSettings } from "../../core/model.ts";
import { type Brief, readBrief } from "../../formats/brief.ts";
import type { Upload } from "../shapes/basics.ts";
import type { NewRoom } from "../shapes/desk.ts";
import { templateNamed } from "./templates.ts";
import { vetBrief } from "./vetting.ts";

type Start = NewRoom["start"];

export const uploadsIn = (start: Start): Upload[] =>
  "brief" in start ? [start.brief, ...start.files] : [...(start.table ? [start.table] : []), ...start.background];

/** A template is a brief with one step. Its faults name no line, since nobody wrote any. */
function templateBrief(start: Exclude<Start, { brief: unknown }>, folder: string): Brief {
  const { template, question, settings, table, background } = start;
  const { name, needs, presets } = templateNamed(template);
  if (needs === "table" && !table) throw new InputError("This template needs a table.", { fix: "Upload one." });
  return {
    question,
    background: background.map((file) => file.name),
    seats: table ? [name === "map" ? { votes: table.name } : { from: table.name }] : [],
    agenda: [{ procedure: name, settings: { ...presets, ...settings } }],
    folder,
    fault: (_, cause, fix) => new InputError(cause, { fix }),
  };
}

/** The brief that a new room asks for, checked, with its agents. Its uploads lie in `folder`. */
export async function briefFor(
  room: Pick<NewRoom, "start" | "agents">,
  folder: string,
  models: readonly ModelSettings[],
): Promise<Brief> {
  const { start, agents } = room;
  const given =
    "brief" in start
      ? await readBrief(join(folder, start.brief.name), { forRoom: true })
      : templateBrief(start, folder);
  const files = ("brief" in start ? start.files : uploadsIn(start)).map(({ name }) => name);
  const seats = [...given.seats, ...agents.map((agent) => ({ ...agent, role: "member" }))];
  const brief = { ...given, seats };
  vetBrief(brief, { files, models });
  return brief;
}

/** What the form asks for can tighten a brief's level, and never loosen it. `assessment` is a file's name. */
export function withLevel(brief: Brief, level: Level | undefined, assessment: string | undefined): Brief {
  if (assessment && brief.assessment)
    throw brief.fault(["assessment"], "The brief has an assessment already.", "Remove it, or choose none in the form.");
  const levels = [brief.level, level].filter((one) => one !== undefined);
  return { ...brief, level: strictest(levels), assessment: assessment ?? brief.assessment };
}
