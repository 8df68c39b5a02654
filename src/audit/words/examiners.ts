import type { Examiner } from "../examiner.ts";

export const WORDS: readonly Examiner[] = [];
