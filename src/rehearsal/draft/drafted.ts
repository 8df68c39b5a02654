import type { Outline } from "../../procedures/draft/outline.ts";
import type { Result } from "../../report/result.ts";
import type { RunOptions } from "../../run/run.ts";

export interface DraftOptions extends RunOptions {
  /** What is to be decided. By default it is taken from the paper. */
  question?: string;
}

/** What `result.json` holds. */
export interface Drafted extends Outline, Pick<Result, "question" | "usage" | "head"> {
  /** `file` is the name of its copy in the folder, by which the brief knows it. `notes` say what could not be read. */
  paper: { file: string; pages: number | null; words: number; notes: string[] };
  /** The text of `brief.yaml`. */
  brief: string;
}
