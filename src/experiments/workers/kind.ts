import type { Kind } from "../../jobs/kind.ts";

/** What is asked is in the errand's row, since a brief holds people's words. */
export const EPISODES: Kind<{ errand: string }> = { name: "episodes", slots: 8 };
