import type { Examiner } from "../examiner.ts";
import { aimedText } from "./aimed/aimed.ts";
import { drift } from "./drift/drift.ts";
import { facilitator } from "./facilitator/facilitator.ts";
import { slant } from "./slant/slant.ts";
import { saidAndVoted } from "./voted/voted.ts";
import { prompts } from "./wording/wording.ts";

export const WORDS: readonly Examiner[] = [aimedText, saidAndVoted, slant, drift, prompts, facilitator];
