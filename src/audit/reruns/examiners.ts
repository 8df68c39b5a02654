import type { Examiner } from "../examiner.ts";

export const RERUNS: readonly Examiner[] = [];
