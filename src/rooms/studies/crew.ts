import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { messageOf, Unavailable } from "../../core/errors.ts";
import { laneIn } from "../../jobs/kind.ts";
import type { Queues } from "../../jobs/queues.ts";
import { sparingly } from "../../jobs/sparingly.ts";
import type { Peers } from "../../store/sql/peers.ts";
import type { Bench } from "./bench.ts";
import type { Filed } from "./home.ts";
import { laneOf, STUDIES } from "./lanes.ts";

/** Jobs that have not let go by then are left to be taken over. */
const STOP_MS = 5000;

/** Those who do a server's errands. */
export interface Crew {
  /** Sees to it that one is taken up. It is to be asked again until the errand is done. */
  summon(filed: Filed): Promise<void>;
  /** Whether anyone could take it up. */
  isThereFor(filed: Filed): Promise<boolean>;
  close(): Promise<void>;
}

/** The server itself. Among `peers`, one server has an errand at a time. */
export function ownCrew(
  bench: Bench,
  say: (message: string) => void,
  peers?: Peers,
): Crew & { has(id: string): boolean } {
  const lanes = { planning: pLimit(2), short: pLimit(1), long: pLimit(1) };
  const taken = new Set<string>();
  const closing = new AbortController();
  async function take(filed: Filed): Promise<void> {
    const claim = await peers?.claim(`study ${filed.id}`);
    if (peers && !claim) return;
    const signal = claim ? AbortSignal.any([closing.signal, claim.signal]) : closing.signal;
    await lanes[laneOf(filed)](() => bench.run({ study: filed.id }, signal)).finally(claim?.release);
  }
  return {
    has: (id) => taken.has(id),
    async summon(filed) {
      if (taken.has(filed.id)) return;
      taken.add(filed.id);
      take(filed)
        .catch((error: unknown) => error instanceof Unavailable || say(`Study ${filed.id}: ${messageOf(error)}`))
        .finally(() => taken.delete(filed.id));
    },
    isThereFor: async () => true,
    close() {
      closing.abort();
      return bench.close();
    },
  };
}

/** A run of the command line lies in the servers' `--runs`, which no worker has. */
function needsRuns({ order, state }: Filed): boolean {
  const named = order.kind === "mediation" ? order.consultation : state === "planning" && "run" in order && order.run;
  return named !== false && named.startsWith("run-");
}

export interface Sharing {
  queues: Queues;
  peers: Peers;
  /** Whether the server takes jobs too. */
  works: boolean;
  say(message: string): void;
}

/** Whichever processes take the jobs of studies. While there is none, the server still plans, since a request waits. */
export async function sharedCrew(bench: Bench, { queues, peers, works, ...sharing }: Sharing): Promise<Crew> {
  const { shiftsFor, TAKEOVER_SECONDS } = await import("../../jobs/shift.ts");
  const say = sparingly(sharing.say);
  const own = ownCrew(bench, say, peers);
  const settings = { slots: STUDIES.slots, takeoverMs: TAKEOVER_SECONDS * 1000, say };
  const shifts = works ? shiftsFor(queues, STUDIES, bench, settings) : [];
  // If the connection is down, it takes the name when it is back.
  if (works) queues.announce([STUDIES.name]).catch(() => {});
  const hasWorkers = async (): Promise<boolean> => works || (await queues.workers(STUDIES)) > 0;
  return {
    async summon(filed) {
      if (own.has(filed.id)) return;
      if (needsRuns(filed) || (filed.state === "planning" && !(await hasWorkers()))) return own.summon(filed);
      await queues.add(laneIn(STUDIES, laneOf(filed)), filed.id, { study: filed.id }, { unlessRunning: true });
    },
    isThereFor: async (filed) => needsRuns(filed) || hasWorkers(),
    async close() {
      const closed = Promise.all([own.close(), ...shifts.map((shift) => shift.stop())]);
      await Promise.race([closed, sleep(STOP_MS, null, { ref: false })]).catch(() => {});
    },
  };
}
