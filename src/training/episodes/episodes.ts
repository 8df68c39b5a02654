import { digestOf } from "../../core/digest.ts";
import type { Audience } from "../../core/events.ts";
import type { Host, ModelSettings } from "../../core/model.ts";
import { type Episode, episodeOf, type Scenario, scenarioFrom } from "../../experiments/episode.ts";
import { type Direction, sit } from "../../run/sitting.ts";
import { type ChatBase, chatBaseOf } from "../chat.ts";
import type { Coach } from "../coaching/attempts.ts";
import type { Request } from "../course.ts";
import { type Case, type Cases, casesOf, type Setting, settingsOf, withModel } from "./cases.ts";
import { sampleOf } from "./preview.ts";

// Cases as episodes, with some model in the learners' seats. Every other seat keeps the base.

export interface Playing {
  /** The folder of a tuned model, or null for the base. */
  tuned: string | null;
  /** What a coached episode knows that model by, if its files are written afresh at each sitting. */
  knownAs?: string;
  /** In the place of the model's own. */
  temperature?: number;
  /** The seats that it takes, if not all the learners'. */
  seats?(one: Case, index: number): string[];
  /** `name` is all that decides what the coach does, since episodes are cached by it. */
  coaching?: { name: unknown; coach: Coach; afterwards?: Direction["afterwards"] };
}

async function scenarioFor(setting: Setting, seats: string[], playing: Playing, host: Host): Promise<Scenario> {
  const { outset } = setting.scenario;
  const { tuned, knownAs, temperature, coaching } = playing;
  const model: ModelSettings = {
    ...outset.setup.model,
    ...(tuned !== null && { spec: `local:${tuned}` }),
    ...(temperature !== undefined && { temperature }),
  };
  const players = { ...outset.setup.players, ...Object.fromEntries(seats.map((id) => [id, { model }])) };
  const scenario = await scenarioFrom({ ...outset, setup: { ...outset.setup, players } }, setting.brief.folder, host);
  if (!coaching) return scenario;
  const { name, coach, afterwards } = coaching;
  const recast: Direction["recast"] = ({ id }, agent) =>
    seats.includes(id)
      ? // An answer that drew on the model is recorded as the model's, whatever this says.
        { source: "script", answer: (ask, view, tools) => coach({ agent, ask, view, tools }) }
      : agent;
  return {
    ...scenario,
    fingerprint: digestOf(
      knownAs ? [setting.scenario.fingerprint, seats, knownAs, name] : [scenario.fingerprint, name],
    ),
    sit: (folder, outlook, equipment, attendant, changes) =>
      sit(folder, outlook, equipment, attendant, changes, { recast, afterwards }),
  };
}

export async function episodesOf(cases: readonly Case[], playing: Playing, host: Host): Promise<Episode[]> {
  const scenarios = new Map<string, Scenario>();
  const episodes: Episode[] = [];
  for (const [index, one] of cases.entries()) {
    const { setting, seed } = one;
    const seats = playing.seats?.(one, index) ?? setting.learners;
    const key = JSON.stringify([setting.scenario.fingerprint, seats]);
    const scenario = scenarios.get(key) ?? (await scenarioFor(setting, seats, playing, host));
    scenarios.set(key, scenario);
    episodes.push(episodeOf(scenario, seed));
  }
  return episodes;
}

async function refuseImages(setting: Setting): Promise<void> {
  const told = (await sampleOf(setting)).all("told");
  const isSeen = (audience: Audience): boolean =>
    audience === "all" || setting.learners.some((id) => audience.includes(id));
  if (!told.some(({ content, audience }) => isSeen(audience) && content?.parts.some(({ kind }) => kind === "image")))
    return;
  const fix = 'Show it as text, or use the signal "observations".';
  throw setting.brief.fault(["agenda"], "A seat is shown an image, which this signal cannot learn from.", fix);
}

/** The base and the cases of a signal that has a chat model play briefs. `vet` throws for one that does not suit it. */
export async function chatCasesOf(
  request: Request,
  usual: Record<"train" | "test", number>,
  vet?: (setting: Setting) => void | Promise<void>,
  { takesImages = false } = {},
): Promise<{ base: ChatBase; cases: Cases }> {
  const { seen, unseen } = await settingsOf(request);
  const base = await chatBaseOf(request, seen[0]?.scenario.outset.setup.model);
  for (const setting of [...seen, ...unseen]) {
    await vet?.(setting);
    if (!takesImages) await refuseImages(setting);
  }
  const seated = (settings: Setting[]): Promise<Setting[]> =>
    Promise.all(settings.map((one) => withModel(one, base.settings, request.host)));
  return { base, cases: await casesOf({ seen: await seated(seen), unseen: await seated(unseen) }, request, usual) };
}

export const testing = (tuned: string | null): string => `Testing the ${tuned === null ? "base" : "tuned model"} on`;
