import type { Problem } from "./shapes/basics.ts";

/** A request that is turned down. The message is for whoever sent it. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: Problem["code"],
    message: string,
  ) {
    super(message);
  }
}
