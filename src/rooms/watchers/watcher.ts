import type { Journal } from "../../core/journal.ts";
import type { Instruments } from "../../core/procedure.ts";

/** Looks at an open room after it has changed, and may submit acts. It never answers for anyone. */
export type Watcher = (on: { journal: Journal; instruments: Instruments; signal: AbortSignal }) => Promise<void>;
