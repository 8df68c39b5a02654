import { drill } from "../test/drill/drill.ts";
import { KINDS } from "../test/drill/faults.ts";
import { atLeast, atMost, type Figure } from "./figure.ts";

const { FAULTS = "100", SEED = "1", VERBOSE } = process.env;

export async function benchFaults(): Promise<Figure[]> {
  const [faults, seed] = [Number(FAULTS), Number(SEED)];
  const { inflicted, hasOwnDisk, counts, setbacks, excused, breaches } = await drill({
    ...{ seed, faults, kinds: KINDS, gapMs: 4000, lastsMs: 3000 },
    ...{ crowd: 8, episodes: 12, takeover: 8, serverWorks: true },
    say: VERBOSE ? (line) => console.error(`${process.uptime().toFixed(1)} s: ${line}`) : undefined,
  });
  for (const line of excused) console.log(`Excused: ${line}`);
  for (const line of Object.values(breaches).flat()) console.log(`Breach: ${line}`);
  const kinds = KINDS.map((kind) => `${kind} ${inflicted.filter((one) => one.kind === kind).length}`).join(", ");
  const unmet = inflicted.flatMap(({ kind, wasMet }) => (wasMet ? [] : kind)).join(", ") || "none";
  const disk = hasOwnDisk ? "a tmpfs" : "a stand-in";
  const failed = Object.entries(setbacks).map(([status, count]) => `${status}: ${count}`);
  const runs = `${counts.meetings} meetings, ${counts.episodes} episodes, ${counts.audits} audits and a crowd; ${excused.length} excused`;
  return [
    atLeast("Faults", inflicted.length, 100, `seed ${seed}; ${kinds}; the disk was ${disk}; met no request: ${unmet}`),
    atMost("Acknowledged answers lost", breaches.lost.length, 0, `of ${counts.answers}; ${failed.join(", ")}`),
    atMost("Answers counted twice", breaches.twice.length, 0, `${counts.repeats} were sent again once acknowledged`),
    atMost("Records that do not verify", breaches.broken.length, 0, `of ${counts.records}`),
    atMost("Runs unlike an unbroken one", breaches.differing.length, 0, `${runs}; ${counts.spoilt} calls spoilt`),
    atMost("Processes that ended by themselves", breaches.crashed.length, 0, "servers and workers"),
  ];
}
