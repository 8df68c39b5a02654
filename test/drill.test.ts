import { readFileSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { checkRecord, differenceOf } from "./drill/checks.ts";
import { drill, type Remains } from "./drill/drill.ts";
import { lacksPostgres } from "./postgres.ts";

/** Each check must fail on a record that is spoilt in its way. */
async function spoil({ crowd: { file, acknowledged }, meeting }: Remains): Promise<void> {
  const whole = readFileSync(file, "utf8");
  const last = acknowledged.reduce((a, b) => (a.position > b.position ? a : b));
  const counts = async (text: string, given = acknowledged) => {
    writeFileSync(file, text);
    return Object.values(await checkRecord(file, given)).map(({ length }) => length);
  };
  expect(await counts(`${whole.split("\n").slice(0, last.position).join("\n")}\n`)).toEqual([1, 0, 0]);
  expect(await counts(whole, acknowledged.slice(1))).toEqual([0, 1, 0]);
  expect(await counts(whole.replace("We need more", "We need less"))).toEqual([0, 0, 1]);
  writeFileSync(meeting.file, readFileSync(meeting.file, "utf8").replace('"winners":["', '"winners":["No '));
  expect(differenceOf(meeting.file, meeting.unbroken)).toContain('"winners":["No ');
}

it.skipIf(lacksPostgres)(
  "a deployment under load loses nothing to one fault of each kind",
  { timeout: 400_000 },
  async () => {
    const kinds = [
      "kill a server",
      "kill a worker",
      "crash PostgreSQL",
      "fill the disk",
      "stall",
      "throttle",
      "rubbish",
    ] as const;
    const plan = { seed: 1, kinds, faults: kinds.length, gapMs: 700, lastsMs: 700 };
    const { inflicted, counts, breaches } = await drill(
      { ...plan, crowd: 4, episodes: 4, takeover: 2, serverWorks: false },
      spoil,
    );
    expect(breaches).toEqual({ lost: [], twice: [], broken: [], differing: [], crashed: [] });
    expect(inflicted).toHaveLength(kinds.length);
    for (const [name, count] of Object.entries(counts)) expect(count, name).toBeGreaterThan(0);
  },
);
