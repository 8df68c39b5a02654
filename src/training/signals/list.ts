import type { Signal } from "../course.ts";
import { actions } from "./actions.ts";
import { correctness } from "./correctness.ts";
import { feedback } from "./feedback.ts";
import { memory } from "./memory/memory.ts";
import { observations } from "./observations/observations.ts";
import { people } from "./people/people.ts";
import { rewards } from "./rewards.ts";

export const SIGNALS: readonly Signal<unknown>[] = [
  correctness,
  actions,
  feedback,
  rewards,
  memory,
  people,
  observations,
];
