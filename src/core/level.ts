/** How far models may take part in a decision, from the least to the most. */
export const LEVELS = ["people-only", "ai-assists", "ai-drafts"] as const;
export type Level = (typeof LEVELS)[number];
