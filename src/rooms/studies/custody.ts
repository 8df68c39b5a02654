import { setTimeout as sleep } from "node:timers/promises";
import type { Claim, Peers } from "../../store/sql/peers.ts";

const ASK_MS = 200;

const nameOf = (id: string): string => `study ${id}`;

interface Keeper {
  /** Reads a study afresh, now that no other server can change it. */
  take(id: string): Promise<void>;
  /** Another server wants a study that this one has, or this one has lost it with its connection. */
  halt(id: string): void;
}

interface Held {
  claim: Claim;
  users: number;
  /** Until the study has been read afresh. */
  taking?: Promise<void>;
}

/** Among servers that share a data folder, only the one that has a study in its custody writes to its folder. */
export class Custody {
  private readonly held = new Map<string, Held>();

  constructor(
    private readonly peers: Peers,
    private readonly keeper: Keeper,
  ) {
    peers.listen("halt", (id) => this.has(id) && keeper.halt(id));
  }

  has(id: string): boolean {
    return this.held.get(id)?.claim.signal.aborted === false;
  }

  async isElsewhere(id: string): Promise<boolean> {
    return !this.has(id) && this.peers.isClaimed(nameOf(id));
  }

  /** Asks whichever server is working on it to stop. */
  demand(id: string): void {
    this.peers.tell("halt", id);
  }

  /** Waits for it while `goesOn` says so, and otherwise does nothing. If this server has it, work begins at once. */
  async keep(id: string, work: () => Promise<void>, goesOn: () => boolean | Promise<boolean>): Promise<void> {
    while (!this.has(id)) {
      const claim = await this.peers.claim(nameOf(id));
      if (!claim && !(await goesOn())) return;
      if (!claim) await sleep(ASK_MS);
      else if (!this.has(id)) {
        this.held.set(id, { claim, users: 0, taking: this.keeper.take(id) });
        claim.signal.addEventListener("abort", () => this.held.get(id)?.claim === claim && this.keeper.halt(id));
      }
    }
    const own = this.held.get(id) as Held;
    own.users++;
    try {
      if (own.taking) await own.taking;
      own.taking = undefined;
      await work();
    } finally {
      if (--own.users === 0) {
        if (this.held.get(id) === own) this.held.delete(id);
        await own.claim.release();
      }
    }
  }
}
