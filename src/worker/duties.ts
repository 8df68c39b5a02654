import type { Host } from "../core/model.ts";
import { EPISODES } from "../experiments/workers/kind.ts";
import type { Handler, Kind } from "../jobs/kind.ts";
import type { Queues } from "../jobs/queues.ts";
import { ROOMS } from "../rooms/backstage/job.ts";
import { MAPS } from "../rooms/crowd/job.ts";
import { STUDIES } from "../rooms/studies/lanes.ts";
import type { Database } from "../store/sql/database.ts";

/** What a worker gives each kind of job to work with. */
interface Workplace {
  host: Host;
  url: string;
  database: Database;
  queues: Queues;
}

export interface Duty {
  kind: Kind<unknown>;
  open(workplace: Workplace): Promise<Handler<unknown>>;
}

/** `open` is called only in a worker that has slots for the kind, so it may import what is heavy. */
export const duty = <Data>(kind: Kind<Data>, open: (workplace: Workplace) => Promise<Handler<Data>>): Duty => ({
  kind,
  open,
});

/** Every kind of job. Each has its own queue and its own slots, so none can starve another. */
export const DUTIES: readonly Duty[] = [
  duty(ROOMS, async ({ url, host, database }) =>
    (await import("../rooms/backstage/driver.ts")).workersDriver(url, database.sql, host),
  ),
  duty(STUDIES, async ({ url, host, database }) =>
    (await import("../rooms/studies/opening.ts")).workersBench(url, database.sql, host),
  ),
  duty(
    MAPS,
    async ({ url, host, database }) => new (await import("../rooms/crowd/drawer.ts")).Drawer(url, database.sql, host),
  ),
  duty(
    EPISODES,
    async ({ host, database }) => new (await import("../experiments/workers/player.ts")).Player(host, database),
  ),
];
