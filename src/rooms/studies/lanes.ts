import type { Kind } from "../../jobs/kind.ts";
import type { Filed } from "./home.ts";

/** Work estimated at less has a lane of its own, so that a question does not wait for a rehearsal. */
const SHORT_SECONDS = 120;

export type Lane = "planning" | "short" | "long";

/** A job plans a study, or carries it out. */
export const STUDIES: Kind<{ study: string }> = {
  name: "studies",
  slots: 2,
  lanes: ["planning", "short", "long"] satisfies Lane[],
};

export function laneOf({ cost }: Filed): Lane {
  if (!cost) return "planning";
  return cost.seconds < SHORT_SECONDS && !cost.isPartial ? "short" : "long";
}
