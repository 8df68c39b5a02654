/** How far models may take part in a decision, from the least to the most. At none of them does a model decide. */
export const LEVELS = ["people-only", "ai-assists", "ai-drafts"] as const;
export type Level = (typeof LEVELS)[number];

/** To `assist` is to read, sort, search, translate or rehearse. */
export type Use = "assist" | "draft" | "decide";

const USES: Record<Level, readonly Use[]> = {
  "people-only": [],
  "ai-assists": ["assist"],
  "ai-drafts": ["assist", "draft"],
};

export const LEVEL_NAMES: Record<Level, string> = {
  "people-only": "People only",
  "ai-assists": "AI assists",
  "ai-drafts": "AI drafts for people to approve",
};

export const LEVEL_MEANINGS: Record<Level, string> = {
  "people-only": "No model reads, writes or answers anything.",
  "ai-assists": "Models may sort, search, translate and rehearse. People write every draft and cast every vote.",
  "ai-drafts": "Models may assist and write drafts. Only people's own votes decide.",
};

/** With no level, nothing is ruled out. */
export const allows = (level: Level | undefined, use: Use): boolean => !level || USES[level].includes(use);

export const strictest = (levels: readonly Level[]): Level | undefined => LEVELS.find((one) => levels.includes(one));
