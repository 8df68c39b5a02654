import type { FAULTS, Stock } from "../backstage/line.ts";
import type { Upload } from "../shapes/basics.ts";
import type { Order, Study } from "../shapes/studies.ts";
import type { Cabinet, Part, Place } from "./cabinet.ts";

// Where studies are kept: in the data folder on SQLite, and in the database on PostgreSQL.

type Named<Value> = Value extends Upload ? string : Value extends Upload[] ? string[] : Value;
type Lodging<One> = { [Key in keyof One]: Named<One[Key]> };
/** An order whose uploads are among its files, and stand in it by name. */
export type Lodged<Kind extends Order["kind"] = Order["kind"]> = Lodging<Extract<Order, { kind: Kind }>>;

/** Work that is wanted, with the models of the server that was asked. No folder or backup keeps it. */
export interface Errand extends Pick<Stock, "models" | "embedder"> {
  /** The latest to take it up, who alone may write. */
  holder?: string;
  progress?: Study["progress"];
}

/** But for `errand`, this is what `study.json` holds. */
export interface Filed extends Omit<Study, "progress" | "hasReport" | "consultation" | "state"> {
  /** One that is being planned, or could not be, is shown to nobody. */
  state: Study["state"] | "planning" | "refused";
  order: Lodged;
  /** How often `run` had been erased from when its words were copied. */
  erasures: number;
  /** The place that holds `files`. */
  shown: "free" | "paid";
  /** The requests to start or stop it that have been met. */
  requests: string[];
  /** The kind of error for which it was refused. */
  fault?: keyof typeof FAULTS;
  errand?: Errand;
}

/** A folder for one piece of work. */
export interface Loan {
  cabinet: Cabinet;
  /** Takes home what has been written so far. It throws `Overtaken` unless its holder still has the study. */
  save(): Promise<void>;
  close(): Promise<void>;
}

export interface Home {
  /** Where `reading` and `writing` find their parts. */
  readonly cabinet: Cabinet;
  find(id: string): Promise<Filed | undefined>;
  /** All of them, or those that have an errand. */
  list(only?: "wanted"): Promise<Filed[]>;
  /** `fill` is given an empty folder for what the study is given. One that is already there is left as it is. */
  add(filed: Filed, fill: (given: string) => Promise<void>): Promise<void>;
  /** No other change comes between. If `how` gives any changes, `dropping` goes with them. Gives it as it then is. */
  change(id: string, how: (filed: Filed) => Partial<Filed> | undefined, dropping?: Place): Promise<Filed | undefined>;
  /** It cannot be found from the start, and its files on this machine go after `first`. */
  remove(id: string, first: () => Promise<unknown>): Promise<void>;
  reading<T>(part: Part, work: () => Promise<T>): Promise<T>;
  /** It throws `Overtaken` if another process changed the part meanwhile. */
  writing<T>(part: Part, work: () => Promise<T>): Promise<T>;
  lend(id: string, holder: string, parts: { read: Part[]; written: Part[] }): Promise<Loan>;
  /** Drops whatever this process holds of files that have since been replaced or deleted. */
  tidy(): Promise<void>;
  close(): Promise<void>;
}

export const isUnderWay = ({ state }: Filed): boolean => state === "queued" || state === "running";

export const textOf = ({ errand: _, ...filed }: Filed): string => JSON.stringify(filed);

/** One that was under way and has lost its errand is stopped, since going on costs money. */
export function filedIn(text: string, errand?: Errand): Filed {
  const filed = JSON.parse(text) as Filed;
  return { ...filed, errand, state: isUnderWay(filed) && !errand ? "stopped" : filed.state };
}
