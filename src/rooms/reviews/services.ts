import { existsSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { sheetsOf } from "../../consult/sheets/write.ts";
import type { Review } from "../../report/consult/review/review.ts";
import { eraseFromFolder } from "../../run/erase.ts";
import { publishRecord } from "../../run/folder.ts";
import type { Stock } from "../backstage/line.ts";
import { Refusal } from "../refusal.ts";
import { SHEETS } from "../shapes/consultations.ts";
import { amendBy } from "./amending.ts";
import { columnsOf } from "./columns.ts";
import { Holdings } from "./holdings.ts";
import type { Services } from "./line.ts";
import { answersIn, pageOf, passagesIn, sampleIn, standingOf } from "./pages.ts";
import { finderFor, PUBLISHED } from "./places.ts";

async function fileOf(review: Review, folder: string, name: string): ReturnType<Services["file"]> {
  if (name === SHEETS) {
    const sheets = Object.entries(sheetsOf(review)).map(([sheet, text]) => [sheet, Buffer.from(text)]);
    return zipSync(Object.fromEntries(sheets), { level: 3 });
  }
  if (!PUBLISHED.includes(name)) throw new Refusal("missing", "This consultation has no such file.");
  if (!existsSync(join(folder, name))) await publishRecord(folder, review.record);
  return join(folder, name);
}

export function servicesFor(stock: Stock): Services {
  const [find, holdings] = [finderFor(stock), new Holdings()];
  async function within<T>(id: string, work: (review: Review, folder: string) => T | Promise<T>): Promise<T> {
    const folder = await find(id);
    if (folder === undefined) throw new Refusal("missing", "There is no such consultation. It may have been deleted.");
    return holdings.inTurn(folder, async () => work(await holdings.read(folder), folder));
  }
  return {
    columns: columnsOf,
    standing: (id) => within(id, (review) => standingOf(id, review)),
    answers: (id, wanted) => within(id, (review) => answersIn(review, wanted)),
    sample: (id, wanted) => within(id, (review) => sampleIn(review, wanted)),
    flags: (id, wanted) => within(id, (review) => passagesIn(review, review.flags(), wanted)),
    points: (id, wanted) => within(id, (review) => passagesIn(review, review.points(), wanted)),
    history: (id, wanted) => within(id, (review) => pageOf(review.view.history.toReversed(), wanted)),
    file: (id, name) => within(id, (review, folder) => fileOf(review, folder, name)),
    save: (id, sent) =>
      within(id, async (_, folder) => {
        const { review, made, recoded } = await amendBy(sent, folder, stock);
        await holdings.keep(folder, review);
        return { made: made.length, recoded };
      }),
    erase: (id, response) =>
      within(id, async ({ record }, folder) => {
        if (!record.seats.has(response)) throw new Refusal("missing", "There is no such response.");
        holdings.forget(folder);
        await eraseFromFolder(folder, response);
      }),
    async release(id) {
      const folder = await find(id);
      if (folder !== undefined) await holdings.inTurn(folder, async () => holdings.forget(folder));
    },
  };
}
