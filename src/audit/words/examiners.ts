import type { Examiner } from "../examiner.ts";
import { aimedText } from "./aimed/aimed.ts";
import { facilitator } from "./facilitator/facilitator.ts";
import { prompts } from "./wording/wording.ts";

export const WORDS: readonly Examiner[] = [aimedText, prompts, facilitator];
