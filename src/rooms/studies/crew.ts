import pLimit from "p-limit";
import { messageOf, Unavailable } from "../../core/errors.ts";
import { withAny } from "../../core/signals.ts";
import type { Peers } from "../../store/sql/peers.ts";
import type { Bench } from "./bench.ts";
import type { Filed } from "./home.ts";
import { laneOf } from "./lanes.ts";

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
    await withAny([closing.signal, claim?.signal], (signal) =>
      lanes[laneOf(filed)](() => bench.run({ study: filed.id }, signal)),
    ).finally(claim?.release);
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
