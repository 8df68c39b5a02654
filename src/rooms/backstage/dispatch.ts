import { isDeepStrictEqual } from "node:util";
import { type Kysely, sql } from "kysely";
import { Rounds } from "../../jobs/rounds.ts";
import { sparingly } from "../../jobs/sparingly.ts";
import { type Deployment, Staff } from "../../jobs/staff.ts";
import { pagesOf } from "../../store/sql/rows.ts";
import { NOT_CROWD, type Tables } from "../../store/sql/schema.ts";
import type { Backstage } from "../ports.ts";
import type { BackstageProcess } from "./backstage.ts";
import { Driver } from "./driver.ts";
import { NO_WORKER, ROOMS, THE_END } from "./job.ts";
import { IDLE, type Work } from "./line.ts";

const UNDRIVEN: Work = { doing: null, trouble: NO_WORKER, held: true };

/** For each room, what its job is at, and whether its record holds anything that no job has dealt with. */
function standingOf(database: Kysely<Tables>, rooms: string[]) {
  const news = sql<boolean>`exists (select from events where record = records.number and ${NOT_CROWD}
    and position > coalesce(drivers.position, -1))`;
  return database
    .selectFrom("records")
    .leftJoin("drivers", "drivers.room", "records.id")
    .select(["records.id", "drivers.work", "drivers.position", news.as("isBehind")])
    .where("records.id", "in", rooms)
    .execute();
}

/** The backstage of a server on PostgreSQL. `local` embeds and translates for its pages, and drives its own jobs. */
export async function openDispatch(deployment: Deployment, local: BackstageProcess): Promise<Backstage> {
  const { url, database, peers, queues, works } = deployment;
  const say = sparingly(deployment.say);
  const driver = works ? await Driver.open(url, database, () => local) : undefined;
  const listeners: ((room: string) => void)[] = [];
  const tell = (room: string): void => {
    for (const listener of listeners) listener(room);
  };
  /** The rooms whose desks were looked at before they began. */
  const unbegun = new Set<string>();
  const driven: Rounds<{ work: Work }> = new Rounds(new Staff(ROOMS, queues, say, driver), {
    look,
    onStaffing() {
      if (!driven.isStaffed) say("No worker takes rooms, so none can move on. Start one with: folkmoot worker");
      for (const room of unbegun) tell(room);
      unbegun.clear();
    },
    onFault: (message) => say(`Rooms could not be queued: ${message}`),
  });
  peers.listen("work", (room) => driven.stir(room));

  async function look(rooms: string[]): Promise<void> {
    for (const page of pagesOf(rooms)) {
      for (const { id, work, position, isBehind } of await standingOf(database, page)) {
        const room = id as string;
        const known = driven.get(room);
        if (!known) continue;
        const before = known.work;
        known.work = driven.isStaffed || position === THE_END ? (work ? JSON.parse(work) : IDLE) : UNDRIVEN;
        if (position === THE_END) driven.drop(room);
        if (!isDeepStrictEqual(before, known.work)) tell(room);
        if (isBehind && driven.isDue(room)) await queues.add(ROOMS, room, { room });
      }
    }
  }

  return {
    drive(room) {
      unbegun.delete(room);
      driven.follow(room, driven.get(room) ?? { work: IDLE });
    },
    // A job elsewhere ends by itself when it meets the erasure.
    rest: local.rest,
    workOf(room, isUnbegun) {
      if (!isUnbegun || works) return driven.get(room)?.work ?? IDLE;
      unbegun.add(room);
      return driven.isStaffed ? IDLE : UNDRIVEN;
    },
    listen: (listener) => void listeners.push(listener),
    embed: local.embed,
    translate: local.translate,
    close: () => driven.close().then(local.close),
  };
}
