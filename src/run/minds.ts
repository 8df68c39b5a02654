import { resolve } from "node:path";
import { agentWith, modelAgent } from "../agents/agent.ts";
import { debiased } from "../agents/debias/debiased.ts";
import { TOOLS } from "../agents/tools/list.ts";
import type { Tool } from "../agents/tools/tool.ts";
import { InputError } from "../core/errors.ts";
import type { Seat } from "../core/events.ts";
import { correctedBy, type MindSettings, STAGES } from "../core/mind.ts";
import type { Participant } from "../core/participant.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Brief } from "../formats/brief.ts";
import { didYouMean } from "../formats/validate.ts";
import { quoted } from "../formats/wording.ts";
import type { Path } from "../formats/yaml.ts";
import { isModule, mindOf, type Setup } from "../report/setup.ts";
import { toolIn } from "./modules.ts";

async function toolNamed(name: string): Promise<Tool> {
  if (isModule(name)) return toolIn(name);
  const builtIn = TOOLS.find((tool) => tool.name === name);
  if (builtIn) return builtIn;
  const names = TOOLS.map((tool) => tool.name);
  const fix = `${didYouMean(name, names)} For your own, give a module's path.`;
  throw new InputError(`There is no tool called ${quoted(name)}.`, { fix });
}

/** What `mind: true` and `mind: false` stand for. */
export function wholeMind(isOn: boolean): MindSettings {
  return { ...Object.fromEntries(STAGES.map((stage) => [stage, isOn])), ...(!isOn && { tools: [] }) };
}

/** A `mind` as it goes on the record. Its tools are loaded, so that a fault in one is found before the run. */
async function settingsOf(brief: Brief, given: Brief["mind"], path: Path): Promise<MindSettings | undefined> {
  if (typeof given === "boolean") return wholeMind(given);
  if (!given?.tools) return given;
  const tools = given.tools.map((name) => (isModule(name) ? resolve(brief.folder, name) : name));
  const taken = new Set<string>();
  for (const [index, source] of tools.entries()) {
    const place = [...path, "tools", index];
    const { name } = await toolNamed(source).catch((error: unknown) => {
      throw error instanceof InputError ? brief.fault(place, error.message) : error;
    });
    if (taken.has(name)) throw brief.fault(place, `Two tools are called ${quoted(name)}.`, "Keep one.");
    taken.add(name);
  }
  return { ...given, tools };
}

export async function mindsIn(brief: Brief): Promise<Pick<Setup, "mind" | "minds">> {
  const mind = await settingsOf(brief, brief.mind, ["mind"]);
  const own: [string, MindSettings][] = [];
  for (const [index, seat] of brief.seats.entries()) {
    const settings = "name" in seat && (await settingsOf(brief, seat.mind, ["seats", index, "mind"]));
    if (settings) own.push([seat.name, settings]);
  }
  return { ...(mind && { mind }), ...(own.length > 0 && { minds: Object.fromEntries(own) }) };
}

/** Gives each seat's model agent, with the tools of its mind loaded. */
export async function agentsOf(setup: Setup, record?: RecordIndex): Promise<(seat: Seat) => Participant> {
  const agentFor = async (mind: MindSettings): Promise<Participant> =>
    debiased(
      agentWith({ ...mind, tools: await Promise.all((mind.tools ?? []).map(toolNamed)) }),
      correctedBy(mind),
      () => record?.members ?? [],
    );
  const usual = setup.mind ? await agentFor(setup.mind) : modelAgent;
  const own = new Map<string, Participant>();
  for (const id of Object.keys(setup.minds ?? {})) own.set(id, await agentFor(mindOf(setup, id)));
  return ({ id }) => own.get(id) ?? usual;
}
