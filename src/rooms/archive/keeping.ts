import { RULES } from "../../choice/decision.ts";
import type { Host } from "../../core/model.ts";
import { setupOf } from "../../report/setup.ts";
import { misfitsIn } from "../../run/agenda.ts";
import { companyOf } from "../../run/estimate.ts";
import type { Records } from "../../store/sql/records.ts";
import type { Services, Stock } from "../backstage/line.ts";
import { describe } from "./describing.ts";
import { downloadOf } from "./downloads.ts";
import { Handouts } from "./handouts.ts";
import { createRoom, faultIn, forkRoom } from "./making.ts";
import { modelsIn } from "./models.ts";
import { indexOf, Shelf } from "./shelf.ts";
import { templates } from "./templates.ts";

/** The backstage's side of the archive. */
export function keepArchive(
  records: Records,
  stock: Stock,
  host: Host,
): Omit<Services, "rest" | "embed" | "translate"> {
  const shelf = new Shelf(records, stock);
  const house = { records, shelf, stock, host };
  const handouts = new Handouts();
  return {
    home: async () => ({
      runs: await shelf.list(),
      templates: templates(),
      rules: RULES.map(({ name }) => name),
      models: modelsIn(stock).map(({ spec }) => spec),
    }),
    create: (room, assessment) => createRoom(house, room, assessment),
    faultIn: (start) => faultIn(stock, start),
    erasuresIn: (run) => shelf.erasuresIn(run),
    fork: (run, fork) => forkRoom(house, run, fork),
    async misfits(room) {
      const record = await indexOf(records.open(room));
      const ahead = setupOf(record).agenda.filter(({ key }) => !record.startOf(key));
      return misfitsIn(ahead, { record, company: companyOf(record) });
    },
    describe: (run) => describe(shelf, run, house.host),
    async offer(id, name, seat) {
      const run = await shelf.find(id);
      const download = run && (await downloadOf(run, name, seat));
      return download && { name: download.name, mediaType: download.mediaType, handle: handouts.add(download.body) };
    },
    next: (handle) => handouts.next(handle),
    drop: (handle) => handouts.drop(handle),
  };
}
