import type { Kind } from "../../jobs/kind.ts";

/** A job draws one collection's map for as long as its record grows. `map` is its id in the table `maps`. */
export const MAPS: Kind<{ map: string }> = { name: "maps", slots: 200 };
