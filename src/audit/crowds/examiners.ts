import type { Examiner } from "../examiner.ts";

export const CROWDS: readonly Examiner[] = [];
