import { ARBITRARY } from "./arbitrary/examiners.ts";
import { CROWDS } from "./crowds/examiners.ts";
import { DELIBERATED } from "./deliberated/examiners.ts";
import type { Examiner } from "./examiner.ts";
import { RERUNS } from "./reruns/examiners.ts";
import { WORDS } from "./words/examiners.ts";

export const EXAMINERS: readonly Examiner[] = [...ARBITRARY, ...CROWDS, ...RERUNS, ...WORDS, ...DELIBERATED];
