import type { Host } from "../core/model.ts";
import type { Shared } from "../run/equipment.ts";
import { Encoders } from "../run/instruments.ts";
import { Models } from "../run/models.ts";
import { CONCURRENCY } from "../run/outset.ts";
import type { Book } from "./account.ts";
import { Cashier } from "./cashier.ts";

/** A model that is down fails its own episodes, and is left alone for as long as a timer can run. */
const LEFT_ALONE_MS = 2 ** 31 - 1;

export interface Sharing extends Shared {
  close(): Promise<void>;
}

/** What a batch's episodes in one process have in common. */
export function sharing(host: Host, book: Book, concurrency = CONCURRENCY): Sharing {
  const [models, encoders] = [new Models(host, LEFT_ALONE_MS, new Cashier(book)), new Encoders(host)];
  models.limit(concurrency, null, 0);
  return { models, encoders, close: async () => void (await Promise.all([models.close(), encoders.close()])) };
}
