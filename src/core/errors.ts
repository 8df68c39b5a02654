/** Where in a user's input a fault lies, and how to mend it. */
export interface InputFault {
  file?: string;
  /** For example `line 12` or `row 4, column "Age"`. */
  place?: string;
  /** What to do about it, as a sentence. */
  fix?: string;
}

/** Bad input or usage. The command line prints the message alone and exits with 2. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(cause: string, { file, place, fix }: InputFault = {}) {
    const where = [file, place].filter(Boolean).join(", ");
    super(`${where ? `${where}: ` : ""}${cause}${fix ? ` ${fix}` : ""}`);
  }
}

/** Bad input that a record already holds, so that resuming would only meet it again. */
export class DeadEnd extends InputError {}

/**
 * Why a model gave no usable reply. After `unavailable` no call can succeed (a wrong key, an outage), so the run
 * stops and can be resumed. The others concern one request, which is tried again or recorded as failed.
 */
export type ModelFault = "refused" | "cut-off" | "too-long" | "failed" | "unavailable";

export class ModelError extends Error {
  override readonly name = "ModelError";

  constructor(
    readonly fault: ModelFault,
    message: string,
    /** Tokens spent on the failed call, where the provider counted any. */
    readonly usage?: { input: number; output: number },
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The run cannot go on now, through no fault of the seat being asked. What it recorded stands, so it can resume. */
export class RunStopped extends Error {
  override readonly name = "RunStopped";
}

/** The database cannot be reached or cannot write just now. What was being written may or may not be there. */
export class Unavailable extends Error {
  override readonly name = "Unavailable";
}

/** By its words, which outlast being wrapped or passed between processes. */
export const isDiskFull = (error: unknown): boolean => /\b(?:ENOSPC|EDQUOT|disk is full)\b/.test(messageOf(error));
