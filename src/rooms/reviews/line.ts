import type { Stock } from "../backstage/line.ts";
import type { Problem } from "../shapes/basics.ts";
import type * as shapes from "../shapes/consultations.ts";

// What passes between a server and the process that holds its consultations open for review.

/** All of an overview that the record and its folder can tell. */
export type Standing = Omit<shapes.Overview, "mediation"> & { isMediated: boolean };

/** Each `id` is a consultation's. */
export interface Services {
  columns(table: shapes.TableUpload): Promise<shapes.Columns>;
  standing(id: string): Promise<Standing>;
  answers(id: string, wanted: shapes.Finding): Promise<shapes.Paged<shapes.Answer>>;
  sample(id: string, wanted: shapes.Paging): Promise<shapes.Paged<shapes.Drawn>>;
  flags(id: string, wanted: shapes.Paging): Promise<shapes.Paged<shapes.Flagged>>;
  points(id: string, wanted: shapes.Paging): Promise<shapes.Paged<shapes.Point>>;
  history(id: string, wanted: shapes.Paging): Promise<shapes.Paged<shapes.Sitting>>;
  save(id: string, sent: shapes.Amendment): Promise<Omit<shapes.Saved, "consultation">>;
  erase(id: string, response: string): Promise<void>;
  /** The path of one that lies in the folder, or the bytes of one that does not. */
  file(id: string, name: string): Promise<string | Uint8Array>;
  /** Waits for its saves, and forgets it. */
  release(id: string): Promise<void>;
}

export interface Call {
  number: number;
  stock: Stock;
  service: keyof Services;
  given: unknown[];
}

export type Return = { number: number } & ({ value: unknown } | { message: string; code: Problem["code"] });
