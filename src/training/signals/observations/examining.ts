import { readFile } from "node:fs/promises";
import { digestOf } from "../../../core/digest.ts";
import type { Host, ModelSettings } from "../../../core/model.ts";
import { type Episode, episodeOf, type Scenario, scenarioFrom } from "../../../experiments/episode.ts";
import type { Concept } from "../../../games/concepts.ts";
import { mean } from "../../../maths/statistics.ts";
import { callsIn } from "../../../report/result.ts";
import type { Mark } from "../../course.ts";
import type { Case, Setting } from "../../episodes/cases.ts";
import { testing } from "../../episodes/episodes.ts";
import { marksOf, playedIn } from "../../episodes/games.ts";
import type { Shop } from "../../shop.ts";
import { SERVED, weightsIn, whileServing } from "./serving.ts";

// The unseen cases, played through the engine against the server that users get.

/** The server answers one call at a time, so a call may wait for many others. */
const TIMEOUT_SECONDS = 3600;

/** `weights` is the projector's digest. Without one, the frozen model gets the observation as text. */
async function scenarioFor(setting: Setting, endpoint: string, weights: string | null, host: Host): Promise<Scenario> {
  const { outset, fingerprint } = setting.scenario;
  const { setup } = outset;
  const model: ModelSettings = {
    spec: SERVED,
    endpoint,
    timeoutSeconds: TIMEOUT_SECONDS,
    images: weights !== null,
    price: { input: 0, output: 0 },
    ...(setup.model.temperature !== undefined && { temperature: setup.model.temperature }),
  };
  // The table has just the cells that the picture has.
  const agenda = setup.agenda.map((item) =>
    weights === null && item.settings.observe === "image"
      ? { ...item, settings: { ...item.settings, observe: "table" } }
      : item,
  );
  const scenario = await scenarioFrom({ ...outset, setup: { ...setup, model, agenda } }, setting.brief.folder, host);
  // The port is another at each sitting, which must not have finished episodes played again.
  return { ...scenario, fingerprint: digestOf([fingerprint, SERVED, weights]) };
}

async function servedEpisodes(
  cases: readonly Case[],
  endpoint: string,
  projector: string | null,
  host: Host,
): Promise<Episode[]> {
  const weights = projector && digestOf(await readFile(weightsIn(projector), "base64"));
  const scenarios = new Map<Setting, Scenario>();
  for (const setting of new Set(cases.map((one) => one.setting))) {
    scenarios.set(setting, await scenarioFor(setting, endpoint, weights, host));
  }
  return cases.map(({ setting, seed }) => episodeOf(scenarios.get(setting) as Scenario, seed));
}

export async function examineServed(
  shop: Shop,
  projector: string | null,
  cases: readonly Case[],
  concept: Concept,
): Promise<Mark[]> {
  const { attendant, means } = shop;
  if (!means.trainer) throw new RangeError("This shop has no trainer.");
  const [python, base] = [await means.trainer.environment.python(), await means.base.folder(attendant)];
  shop.begin("Starting the model's server", 1);
  const played = await whileServing({ python, base, projector, port: 0 }, attendant, async (endpoint) => {
    const episodes = await servedEpisodes(cases, endpoint, projector, attendant);
    return shop.play(testing(projector), episodes, ({ record }, _, at) => {
      const learners = cases[at]?.setting.learners ?? [];
      const read = callsIn(record).flatMap(({ event, call }) =>
        learners.includes(event.seat ?? "") ? call.usage.input : [],
      );
      return { ...playedIn(record, concept, learners), tokens: read.length > 0 ? mean(read) : null };
    });
  });
  return [
    ...marksOf(played, concept),
    { name: "Tokens in a prompt", sample: played.map((one) => one?.tokens ?? null) },
  ];
}
