import { once } from "node:events";
import type { Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Live } from "./live.ts";

export interface StopOptions {
  /** The seconds for which it goes on serving once it is no longer ready, so that a load balancer can notice. */
  drain?: number;
  /** The seconds that requests under way then get to finish. */
  grace?: number;
}

/** Ends streams, whose clients then connect again, and waits for requests. False if some have not finished. */
export async function windDown(server: Server, live: Live, { drain = 0, grace = 3 }: StopOptions): Promise<boolean> {
  // A client that is told so does not send its next request into a connection that is closing.
  server.prependListener("request", (_, response) => {
    response.shouldKeepAlive = false;
  });
  if (drain > 0) await sleep(drain * 1000);
  const closed = once(server.close(), "close").then(() => true);
  live.close();
  const idle = setInterval(() => server.closeIdleConnections(), 20);
  return Promise.race([closed, sleep(grace * 1000, false, { ref: false })]).finally(() => clearInterval(idle));
}
