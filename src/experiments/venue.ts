import type { Setup } from "../report/setup.ts";
import type { Attendant } from "../run/sitting.ts";
import type { Episode, Scenario } from "./episode.ts";
import type { Ledger } from "./ledger.ts";

/** One sitting of a batch. */
export interface Booking {
  folder: string;
  /** Those that are still to run, and their scenarios. */
  episodes: readonly Episode[];
  scenarios: readonly Scenario[];
  ledger: Ledger;
  attendant: Attendant;
  concurrency?: number;
  /** Few episodes should be under way: a cap would leave them half done, and they would overrun a deadline. */
  isWary: boolean;
}

export interface Fixture extends Pick<Attendant, "began"> {
  episode: Episode;
  /** It holds the episode's record. */
  folder: string;
  setup: Setup;
  /** What goes on the record first. */
  changes: Partial<Setup>;
}

/** Where a batch's episodes are played. Its methods are called in this order. */
export interface Venue {
  /** Finds what faults it can before the folder is made. */
  check(): Promise<void>;
  /**
   * Gives each scenario's setup as it turned out, once the folder is held. By then a key or a model that the last
   * episode lacks has been found, before the first is paid for.
   */
  open(): Promise<Map<Scenario, Setup>>;
  /** Does one episode's work when there is room for it. */
  inTurn(work: () => Promise<void>): Promise<void>;
  /** Drives a record to its end, or throws why not. Either way the folder and the ledger have what was done. */
  play(fixture: Fixture): Promise<void>;
  /** Its last chance to write in the folder. */
  leave?(): Promise<void>;
  close(): Promise<void>;
}
