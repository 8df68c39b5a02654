import type { Database } from "../../store/sql/database.ts";
import { NOT_CROWD } from "../../store/sql/schema.ts";
import { foldersIn } from "../../store/studies.ts";
import { Cabinet } from "./cabinet.ts";
import { filedIn } from "./home.ts";

/** How often a room has been erased from, by whichever process and by way of whichever related fork. */
export async function erasuresIn({ sql }: Database, room: string): Promise<number | undefined> {
  const record = await sql.selectFrom("records").select("number").where("id", "=", room).executeTakeFirst();
  if (!record) return undefined;
  const events = sql.selectFrom("events").select("position").where("record", "=", record.number);
  return (await events.where("type", "=", "erased").where("step", "=", "").where(NOT_CROWD).execute()).length;
}

/** For an erasure at the command line, when no server may be running. Gives how many studies went, from either home. */
export async function removeOutdated(data: string, database: Database): Promise<number> {
  const isOutdated = async (text: string): Promise<boolean> => {
    const { run, erasures } = filedIn(text);
    return run !== null && ((await erasuresIn(database, run)) ?? 0) > erasures;
  };
  let count = 0;
  for (const [id, text] of await foldersIn(data)) {
    // An earlier Folkmoot did not say what it had copied until the planning was over.
    if (text !== null && !(await isOutdated(text))) continue;
    await new Cabinet(data).remove(id);
    if (text !== null) count++;
  }
  for (const { id, filed } of await database.sql.selectFrom("studies").select(["id", "filed"]).execute()) {
    if (!(await isOutdated(filed))) continue;
    await database.sql.deleteFrom("studies").where("id", "=", id).execute();
    count++;
  }
  return count;
}
