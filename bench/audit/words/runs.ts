import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSubject } from "../../../src/audit/read.ts";
import { readBrief } from "../../../src/formats/brief.ts";
import { planRun } from "../../../src/run/run.ts";
import { AGREEABLE, startEndpoint } from "../../../test/endpoint.ts";
import { SCRATCH } from "../../figure.ts";

/** Runs a brief, or the file of one, on a loopback model. */
export async function runOnMock(brief: object | string) {
  const folder = mkdtempSync(join(SCRATCH, "run-"));
  const file = typeof brief === "string" ? brief : join(folder, "brief.yaml");
  if (file !== brief) writeFileSync(file, JSON.stringify(brief));
  const endpoint = await startEndpoint(AGREEABLE);
  try {
    const options = { model: "compatible:mock", embedder: "compatible:mock", out: join(folder, "run") };
    const attendant = { env: { FOLKMOOT_BASE_URL: endpoint.url }, say() {}, progress() {} };
    const { result } = await (await planRun(await readBrief(file), options, attendant)).carryOut();
    return { result, subject: await readSubject(options.out) };
  } finally {
    await endpoint.close();
  }
}
