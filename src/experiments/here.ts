import pLimit from "p-limit";
import type { Setup } from "../report/setup.ts";
import { Equipment } from "../run/equipment.ts";
import { CONCURRENCY } from "../run/outset.ts";
import { sit } from "../run/sitting.ts";
import type { Scenario } from "./episode.ts";
import { type Sharing, sharing } from "./sharing.ts";
import type { Booking, Fixture, Venue } from "./venue.ts";

/** Plays episodes in this process. */
export class Here implements Venue {
  private readonly shared: Sharing;
  private readonly setups = new Map<Scenario, Setup>();
  private readonly limit = pLimit(1);
  /** Episodes that are yet to begin. */
  private left: number;
  private width = (_left: number): number => 1;

  constructor(private readonly booking: Booking) {
    this.shared = sharing(booking.attendant, booking.ledger, booking.concurrency);
    this.left = booking.episodes.length;
  }

  async check(): Promise<void> {
    const { scenarios, attendant } = this.booking;
    for (const scenario of scenarios) {
      const { record, setup } = scenario.outset;
      const equipment = new Equipment(setup, attendant, this.shared);
      this.setups.set(scenario, await equipment.prepare(record, setup, scenario.outlook));
    }
  }

  async open(): Promise<Map<Scenario, Setup>> {
    if (this.booking.ledger.away) {
      this.booking.attendant.say(
        "Workers were left with some of these episodes. Only a run with --workers collects what they did and spent.",
      );
    }
    this.width = this.widthFor();
    this.limit.concurrency = this.width(this.left);
    return this.setups;
  }

  inTurn(work: () => Promise<void>): Promise<void> {
    return this.limit(() => {
      this.limit.concurrency = this.width(--this.left);
      return work();
    });
  }

  async play({ episode, folder, setup, changes, began }: Fixture): Promise<void> {
    const attendant = { ...this.booking.attendant, began };
    const { outlook, sit: drive = sit } = episode.scenario;
    const started = performance.now();
    try {
      await drive(folder, outlook, new Equipment(setup, attendant, this.shared), attendant, changes);
    } finally {
      this.booking.ledger.clock(episode.id, (performance.now() - started) / 1000);
    }
  }

  close(): Promise<void> {
    return this.shared.close();
  }

  /**
   * Episodes at a time, given how many are yet to begin. A model on this machine answers one call at a time, and is
   * quickest when each prompt follows on from the last.
   *
   * An episode may make one call at a time, and none while it is set up and written out, so twice the calls allowed
   * keep them all in flight. The last begin together, or they would run on alone.
   */
  private widthFor(): (left: number) => number {
    const { concurrency, scenarios, isWary } = this.booking;
    const asks = scenarios.some(({ estimate }) => estimate.calls > 0);
    if (asks && [...this.setups.values()].every(({ recipients }) => recipients.length === 0))
      return () => concurrency ?? 1;
    const calls = concurrency ?? CONCURRENCY;
    if (!asks || isWary) return () => Math.ceil(1.25 * calls);
    return (left) => (left <= 2 * (calls - 1) ? 4 : 2) * calls;
  }
}
