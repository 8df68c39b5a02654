import type { Examiner } from "../examiner.ts";

export const DELIBERATED: readonly Examiner[] = [];
