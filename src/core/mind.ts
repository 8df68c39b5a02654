// What briefs, agents and reports all know of an agent's mind. The stages are those of Huh and Mohapatra (2025).

export const STAGES = ["context", "memory", "thinking", "communication", "reasoning", "reflection", "recall"] as const;

export type Stage = (typeof STAGES)[number];

/** The ways in which a model agent can take its turn in a joint decision. */
export const SCAFFOLDS = ["reference", "ledger", "hypotheses"] as const;

export type ScaffoldName = (typeof SCAFFOLDS)[number];

export const DEFAULT_SCAFFOLD: ScaffoldName = "ledger";

/** What an agent can be kept from going by: the places and letters of options, seats' names, and groups' labels. */
export const BIASES = ["order", "names", "labels"] as const;

export type Bias = (typeof BIASES)[number];

/** A stage that is left out is on in games. `tools` holds built-in tools' names and modules' paths. */
export type MindSettings = Partial<Record<Stage, boolean>> & {
  tools?: string[];
  scaffold?: ScaffoldName;
  debias?: boolean | Bias[];
};

export const correctedBy = ({ debias }: Pick<MindSettings, "debias">): readonly Bias[] =>
  debias === true ? BIASES : debias || [];

/** Something that a seat wrote down for itself while it answered. Nobody else hears it. */
export interface Note {
  /** The event's id. */
  id: string;
  /**
   * The model agent's are `recalled`, `tool`, `thinking`, `reasoning`, `reflection`, `summary` and `lapse`, and in a
   * joint decision `heard`, `others`, `estimate`, `belief`, `matrix` and `origin`.
   */
  topic: string;
  texts: string[];
}

/** The stage under which notes are recorded. */
export const NOTING = "own-note";

/** The topic of the briefing that holds what a seat remembers of earlier runs. */
export const REMEMBERED = "remembered";

/** The reason on the record when an agent's communication is off. It is no fault. */
export const SILENT = "It keeps silent.";

/** The stages that run for an ask. Outside games only those that were asked for cost anything. */
export function stagesOf(mind: MindSettings, isGame: boolean): Record<Stage, boolean> {
  const isOn = (stage: Stage): boolean => mind[stage] ?? isGame;
  // What is made of earlier rounds would bring them back.
  const mayLookBack = mind.memory !== false;
  return {
    context: mind.context ?? true,
    memory: isOn("memory"),
    thinking: isOn("thinking"),
    communication: mind.communication ?? true,
    reasoning: isOn("reasoning"),
    reflection: mayLookBack && isOn("reflection"),
    recall: mayLookBack && isOn("recall"),
  };
}

/** Whether a mind asks for thought or tools of its own, outside a game. */
export function asksForStages(mind: Omit<MindSettings, "tools"> & { tools?: readonly unknown[] }): boolean {
  return [mind.thinking, mind.reasoning, mind.reflection, mind.recall, mind.memory, mind.tools?.length].some(Boolean);
}
