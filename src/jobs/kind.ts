// What the rest of Folkmoot knows of jobs. It loads no queue, so anything may import it.

/** A kind of job, with a queue of its own. `Data` is JSON of ids and numbers, and never holds anyone's words. */
export interface Kind<Data> {
  /** Such as `episodes`. It names the queue, and the kind in `folkmoot worker --slots`. */
  name: string;
  /** How many a worker does at a time, unless it is told. */
  slots: number;
  /** Queues into which it is split, each with that many slots, so that its quick jobs do not wait for its slow ones. */
  lanes?: readonly string[];
  /** Only ties the type to the kind. */
  data?: Data;
}

export const laneIn = <Data>({ name, slots }: Kind<Data>, lane: string): Kind<Data> => ({
  name: `${name}-${lane}`,
  slots,
});

export const queuesOf = <Data>(kind: Kind<Data>): Kind<Data>[] =>
  kind.lanes?.map((lane) => laneIn(kind, lane)) ?? [kind];

/** What a worker does with one kind. */
export interface Handler<Data> {
  /**
   * It may be cut short at any point and begun again elsewhere, even while this one still runs, so it must write under
   * a lease. `signal` aborts when the worker stops or the job has passed to another. A job that throws is tried again,
   * any number of times, so a fault that would only recur is to be recorded and not thrown. What it throws is logged.
   */
  run(data: Data, signal: AbortSignal): Promise<void>;
  /** Called once its jobs have ended. */
  close?(): Promise<void>;
}
