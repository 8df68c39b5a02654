import type { Kind } from "../../jobs/kind.ts";

/** A job drives a room until it has finished, or has only people to wait for. */
export const ROOMS: Kind<{ room: string }> = { name: "rooms", slots: 200 };

/** How long a job stays with a room in which nothing happens. Taking it up again means reading its record. */
export const STAY_MS = 30_000;

/** What a desk says while no process takes rooms. */
export const NO_WORKER =
  "No worker is running. Answers are kept. Ask whoever runs this server to start one, and the room will go on by itself.";

/** How far a finished room has been dealt with: past anything that could be appended. */
export const THE_END = 2 ** 31 - 1;
