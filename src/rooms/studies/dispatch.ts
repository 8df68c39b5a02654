import { laneIn } from "../../jobs/kind.ts";
import { sparingly } from "../../jobs/sparingly.ts";
import { type Deployment, Staff } from "../../jobs/staff.ts";
import type { Bench } from "./bench.ts";
import { type Crew, ownCrew } from "./crew.ts";
import type { Filed } from "./home.ts";
import { laneOf, STUDIES } from "./lanes.ts";

/** A run of the command line lies in the servers' `--runs`, which no worker has. */
function needsRuns({ order, state }: Filed): boolean {
  const named = order.kind === "mediation" ? order.consultation : state === "planning" && "run" in order && order.run;
  return named !== false && named.startsWith("run-");
}

/** Whichever processes take the jobs of studies. While there is none, the server still plans, since a request waits. */
export function sharedCrew(bench: Bench, { queues, peers, works, ...deployment }: Deployment): Crew {
  const say = sparingly(deployment.say);
  const own = ownCrew(bench, say, peers);
  const staff = new Staff(STUDIES, queues, say, works ? bench : undefined);
  return {
    async summon(filed) {
      if (own.has(filed.id)) return;
      if (needsRuns(filed) || (filed.state === "planning" && !(await staff.isThere()))) return own.summon(filed);
      await queues.add(laneIn(STUDIES, laneOf(filed)), filed.id, { study: filed.id });
    },
    isThereFor: async (filed) => needsRuns(filed) || staff.isThere(),
    close: () => staff.close(own.close()),
  };
}
