import type { Examiner } from "../examiner.ts";

export const ARBITRARY: readonly Examiner[] = [];
