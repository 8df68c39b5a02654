import { stagesOf } from "../../../core/mind.ts";
import type { Concept } from "../../../games/concepts.ts";
import { type Settings, talkIn } from "../../../procedures/play/settings.ts";
import { mindOf } from "../../../report/setup.ts";
import type { Setting } from "../../episodes/cases.ts";
import { vetGames } from "../../episodes/games.ts";
import { gamesIn, sampleOf } from "../../episodes/preview.ts";
import { type Design, KINDS } from "./serving.ts";

// The briefs that a projector can learn from.

const ONLY_MOVES = "A projector learns from moves alone";

export const kindOf = ({ brief }: Setting): Design["observe"] | undefined =>
  KINDS.find((kind) => kind === brief.agenda[0]?.settings.observe);

function vetMinds({ brief, scenario, learners }: Setting): void {
  for (const id of learners) {
    const mind = mindOf(scenario.outset.setup, id);
    const { context, thinking, reasoning, reflection, recall } = stagesOf(mind, true);
    if (!context) throw brief.fault(["mind"], 'With "context: false" a seat is not shown the payoffs.', "Remove it.");
    if (thinking || reasoning || reflection || recall || mind.tools?.length) {
      const fix = 'Give "mind: { thinking: false, reasoning: false, memory: false }", and no tools.';
      throw brief.fault(["mind"], `${ONLY_MOVES}, and the seat "${id}" would write or use tools first.`, fix);
    }
  }
}

/** `kind` is that of the training's first brief. */
export async function vetObserved(setting: Setting, concept: Concept, kind = kindOf(setting)): Promise<void> {
  await vetGames(setting, concept);
  const { agenda, fault } = setting.brief;
  if (agenda.length > 1) throw fault(["agenda", 1], `${ONLY_MOVES}, in one "play" step.`, "Keep only that.");
  const at = ["agenda", 0, "play"];
  if (!kind || kindOf(setting) !== kind) {
    throw kind
      ? fault([...at, "observe"], "A projector reads one kind of observation.", `Give every brief "observe: ${kind}".`)
      : fault([...at, "observe"], "There is nothing for a projector to read.", 'Give "observe: numbers" or "image".');
  }
  const { talk = 0, pact = {} } = (agenda[0]?.settings ?? {}) as Partial<Settings>;
  const extra = talkIn({ talk }).turns > 0 ? "talk" : Object.keys(pact).length > 0 && "pact";
  if (extra) throw fault([...at, extra], `${ONLY_MOVES}.`, "Leave this out.");
  for (const { seats, stages, actions } of gamesIn(await sampleOf(setting))) {
    if (seats.length !== 2 || stages !== 1) {
      throw fault([...at, "game"], "A projector reads games for two players in one period.", "Take another.");
    }
    if (kind === "image" && /[^ -~]/.test(actions.flat().join(""))) {
      const fix = 'Rename them, or give "names: neutral".';
      throw fault([...at, "game"], "A picture shows the names of actions only if they are in ASCII.", fix);
    }
  }
  vetMinds(setting);
}
