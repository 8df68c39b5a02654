import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { withDatabase } from "../store/sql/database.ts";
import { keepSweeping } from "./sweeping.ts";

it("removes old uploads and unfinished records, and nothing else", async () => {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  vi.stubEnv("TMPDIR", folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  for (const name of ["folkmoot-upload-new", "folkmoot-upload-old", "other"]) mkdirSync(join(folder, name));
  for (const name of ["folkmoot-upload-old", "other"]) utimesSync(join(folder, name), 0, 0);
  await withDatabase(join(folder, "data/folkmoot.db"), async (database) => {
    const begun = ["2000", new Date().toISOString()].map((updated, number) => ({
      number,
      created: updated,
      updated,
      length: 0,
      head: "",
      lease: 0,
    }));
    await database.sql.insertInto("records").values(begun).execute();
    await (await keepSweeping({ database, say: expect.unreachable }))();
    const leases = await database.sql.selectFrom("records").select("lease").orderBy("number").execute();
    expect(leases).toEqual([{ lease: 1 }, { lease: 0 }]);
  });
  expect(readdirSync(folder)).toEqual(["data", "folkmoot-upload-new", "other"]);
});
