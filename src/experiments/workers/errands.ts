import { randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import type { ModelFault } from "../../core/errors.ts";
import type { Setup } from "../../report/setup.ts";
import type { Needs } from "../../run/equipment.ts";
import { lend, removeLent } from "../../store/sql/lent.ts";
import type { Tables } from "../../store/sql/schema.ts";
import type { Marks } from "./marks.ts";

// What a command asks of the workers, and their answers.

/** To open what a setup needs, or to drive the errand's record to its end. */
export type Task = { marks: Marks } & ({ setup: Setup; needs: Needs } | { changes: Partial<Setup> });

export interface Outcome {
  seconds: number;
  /** As it turned out. */
  setup?: Setup;
  /** `lacking` is a fault of the worker's and not of the episode's, and `stopped` is nobody's. */
  fault?: { kind: ModelFault | "lacking" | "stopped"; message: string };
}

/** One without an episode has no record either. */
export type Errand = Pick<Tables["errands"], "id" | "episode" | "record">;

export interface Taken extends Pick<Tables["errands"], "batch" | "record"> {
  task: Task;
  isStillMine(): Promise<boolean>;
  /** Does nothing if it has passed to another. */
  answer(outcome: Outcome): Promise<void>;
}

const RECALLED: Outcome = { seconds: 0, fault: { kind: "stopped", message: "The episode was called back." } };

export class Errands {
  constructor(private readonly sql: Kysely<Tables>) {}

  /** With its record or not at all. To repeat it changes nothing. */
  put(id: string, batch: string, task: Task, episode?: { id: string; lines: readonly string[] }): Promise<Errand> {
    return this.sql.transaction().execute(async (within) => {
      const known = await within
        .selectFrom("errands")
        .select(["id", "episode", "record"])
        .where("id", "=", id)
        .execute();
      if (known[0]) return known[0];
      const errand = { id, episode: episode?.id ?? null, record: episode ? await lend(within, episode.lines) : null };
      await within
        .insertInto("errands")
        .values({ ...errand, batch, task: JSON.stringify(task) })
        .execute();
      return errand;
    });
  }

  async of(batch: string): Promise<(Errand & { isTaken: boolean; outcome: Outcome | null })[]> {
    const all = this.sql.selectFrom("errands").select(["id", "episode", "record", "holder", "outcome"]);
    return (await all.where("batch", "=", batch).execute()).map(({ holder, outcome, ...errand }) => ({
      ...errand,
      isTaken: holder !== null,
      outcome: outcome === null ? null : JSON.parse(outcome),
    }));
  }

  /** Takes it from whoever had it. Null if it has been answered or removed. */
  async take(id: string): Promise<Taken | null> {
    const holder = randomUUID();
    const row = await this.open(id).set({ holder }).returning(["batch", "record", "task"]).executeTakeFirst();
    if (!row) return null;
    const mine = this.sql.selectFrom("errands").select("id").where("id", "=", id).where("holder", "=", holder);
    return {
      ...row,
      task: JSON.parse(row.task),
      isStillMine: async () => (await mine.where("outcome", "is", null).execute()).length > 0,
      answer: async (outcome) => {
        await this.open(id)
          .where("holder", "=", holder)
          .set({ outcome: JSON.stringify(outcome) })
          .execute();
      },
    };
  }

  /** No worker takes it after this, and one that has it lets go. False if it has been removed. */
  async recall({ id }: Errand): Promise<boolean> {
    const recalling = this.sql.updateTable("errands").set({ outcome: JSON.stringify(RECALLED) });
    return (await recalling.where("id", "=", id).returning("id").execute()).length > 0;
  }

  remove({ id, record }: Errand): Promise<void> {
    return this.sql.transaction().execute(async (within) => {
      if (record !== null) await removeLent(within, record);
      await within.deleteFrom("errands").where("id", "=", id).execute();
    });
  }

  private open(id: string) {
    return this.sql.updateTable("errands").where("id", "=", id).where("outcome", "is", null);
  }
}
