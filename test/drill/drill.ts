import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { withDatabase } from "../../src/store/sql/database.ts";
import { checkRecord, differenceOf, eventsIn, outcomeIn, partingOf } from "./checks.ts";
import { type Deployment, type Layout, startDeployment } from "./deployment.ts";
import { type Inflicted, inflict, type Plan } from "./faults.ts";
import { Lab } from "./lab.ts";
import { type Acknowledged, MEETINGS, People } from "./people.ts";

// Breaks a deployment under load, and checks what it kept. docs/faults.md gives the method.

export interface Drill extends Plan, Layout {
  /** How many people vote without a pause. */
  crowd: number;
  /** In each experiment. */
  episodes: number;
  say?(line: string): void;
}

export interface Findings {
  inflicted: Inflicted[];
  /** False if the full disk was a stand-in. */
  hasOwnDisk: boolean;
  counts: Record<"answers" | "repeats" | "records" | "meetings" | "episodes" | "audits" | "spoilt", number>;
  setbacks: People["setbacks"];
  /** The runs that differ after a call of theirs was spoilt beyond the retry budget. */
  excused: string[];
  /** All are empty if all is well. */
  breaches: Record<"lost" | "twice" | "broken" | "differing" | "crashed", string[]>;
}

/** What is left to look at, for as long as the deployment stands. */
export interface Remains {
  crowd: { file: string; acknowledged: Acknowledged[] };
  meeting: { file: string; unbroken: string };
}

/** The meeting whose unbroken room is audited over and over. The vote is secret, so none of its checks calls a model. */
const AUDITED = 1;

/** So that faults find calls under way. */
const THINKING_MS = 100;

interface Run {
  /** Each record, and that of the same run without faults. */
  pairs: [file: string, unbroken: string][];
  failure?: string;
}

export async function drill(options: Drill, inspect?: (remains: Remains) => Promise<void>): Promise<Findings> {
  const deployment = await startDeployment(options);
  const lab = new Lab(deployment.apis[0], options.seed, options.episodes);
  try {
    return await carryOut(options, deployment, lab, inspect);
  } finally {
    await lab.close();
    await deployment.close();
    options.say?.(deployment.logs.join("\n"));
  }
}

async function carryOut(
  options: Drill,
  deployment: Deployment,
  lab: Lab,
  inspect?: (remains: Remains) => Promise<void>,
): Promise<Findings> {
  const { apis, cluster, model, crashes } = deployment;
  const { say = () => {} } = options;
  say("The deployment is up.");
  const people = new People(apis, options.seed);
  const fileOf = (room: string): string => join(apis[0].cwd, `${room}.jsonl`);
  const meeting = MEETINGS.map((_, which) => people.meet(which, `unbroken-${which}`));
  const audit = async () => people.audit(await (meeting[AUDITED] as Promise<string>));
  const [unbroken, unbrokenAudit, ...unbrokenRooms] = await Promise.all([
    lab.experiment("unbroken", []),
    audit(),
    ...meeting,
  ]);
  say("The unbroken runs have ended.");
  for (const failure of [unbroken.failure, unbrokenAudit.trouble]) if (failure) throw new Error(failure);
  const bySeed = new Map(unbroken.records.map((file) => [outcomeIn(file).seed, file]));

  model.thinkingMs = THINKING_MS;
  let isBreaking = true;
  async function repeat<Found>(prefix: string, once: (name: string) => Promise<Found>) {
    const runs: (Found & { name: string })[] = [];
    while (isBreaking) {
      const name = `${prefix}-${runs.length + 1}`;
      runs.push({ name, ...(await once(name)) });
      say(`${name} has ended.`);
    }
    return runs;
  }
  const crowd = await people.gather(options.crowd);
  const working = [
    inflict(options, deployment, { people, lab }, say).finally(() => {
      isBreaking = false;
      crowd.hush();
    }),
    repeat("audit", async () => {
      // Its calls go by the name of the room's run.
      const excuses: string[] = [];
      model.overspent.set(`unbroken-${AUDITED}`, excuses);
      const { findings, trouble } = await audit();
      const [own, wanted] = [findings, unbrokenAudit.findings].map((all) => all.map((one) => JSON.stringify(one)));
      return { difference: trouble ?? partingOf(own as string[], wanted as string[]), excuses };
    }),
    repeat<Run>("experiment", async (name) => {
      const { records, failure } = await lab.experiment(name, ["--workers"]);
      const missing = records.length === bySeed.size ? undefined : `It has ${records.length} episodes.`;
      const pairs = records.map((file): Run["pairs"][0] => [file, bySeed.get(outcomeIn(file).seed) as string]);
      return { pairs, failure: failure ?? missing };
    }),
    ...unbrokenRooms.map((twin, which) =>
      repeat<Run>(`meeting-${which}`, async (name) => ({
        pairs: [[fileOf(await people.meet(which, name)), fileOf(twin)]],
      })),
    ),
  ] as const;
  // Nothing is still at work when a failure is thrown.
  await Promise.allSettled(working);
  const [inflicted, audits, experiments, ...meetings] = await Promise.all(working);
  const { tallies, mapDifference } = await crowd.close();

  const rooms = await withDatabase(cluster.url, async ({ records }) => {
    const ids = [...(await records.lengths()).keys()];
    for (const id of ids) {
      let text = "";
      for await (const line of records.lines(id)) text += `${line}\n`;
      writeFileSync(fileOf(id), text);
    }
    return ids;
  });
  const breaches: Findings["breaches"] = { lost: [], twice: people.twice, broken: [], differing: [], crashed: crashes };
  const acknowledgedIn = (file: string) => people.acknowledged.filter(({ room }) => fileOf(room) === file);
  const episodes = experiments.flatMap(({ pairs }) => pairs.map(([file]) => file));
  const files = [...rooms.map(fileOf), ...episodes];
  for (const file of files) {
    const found = await checkRecord(file, acknowledgedIn(file));
    for (const kind of ["lost", "twice", "broken"] as const) breaches[kind].push(...found[kind]);
  }
  const made = 1 + unbrokenRooms.length + meetings.flat().length;
  if (rooms.length !== made) breaches[rooms.length > made ? "twice" : "lost"].push(`${rooms.length} rooms of ${made}.`);

  const { outcome } = eventsIn(fileOf(crowd.room)).findLast(isOutcome).content;
  for (const [item, tally] of Object.entries(tallies)) {
    const counted = outcome.tallies[Object.keys(outcome.entries).find((id) => outcome.entries[id].item === item) ?? ""];
    if (isDeepStrictEqual(counted, tally)) continue;
    breaches.differing.push(`The crowd has the tally ${JSON.stringify(counted)}, and not ${JSON.stringify(tally)}.`);
  }
  if (mapDifference) breaches.differing.push(mapDifference);
  const excused: string[] = [];
  for (const { name, difference, excuses } of audits) {
    if (difference && excuses.length > 0) excused.push(`${name}: ${excuses[0]}`);
    else if (difference) breaches.differing.push(`${name}: ${difference}`);
  }
  for (const { name, pairs, failure } of [...experiments, ...meetings.flat()]) {
    const excuses = [...(model.overspent.get(name) ?? [])];
    if (failure && excuses.length === 0) breaches.differing.push(`${name}: ${failure}`);
    for (const [file, twin] of pairs) {
      const difference = differenceOf(file, twin);
      if (!difference) continue;
      const { hasFailure, seed } = outcomeIn(file);
      const excuse = hasFailure && excuses.pop();
      if (excuse) excused.push(`${name}, seed ${seed}: ${excuse}`);
      else breaches.differing.push(`${name}, seed ${seed}: ${difference}`);
    }
  }

  const [file, twin] = meetings.flat().flatMap(({ pairs }) => pairs)[0] as Run["pairs"][0];
  await inspect?.({
    crowd: { file: fileOf(crowd.room), acknowledged: acknowledgedIn(fileOf(crowd.room)) },
    meeting: { file, unbroken: twin },
  });
  const { acknowledged, repeats, setbacks } = people;
  const counts = {
    answers: acknowledged.length,
    repeats,
    records: files.length,
    meetings: meetings.flat().length,
    episodes: episodes.length,
    audits: audits.length,
    spoilt: model.spoilt,
  };
  return { inflicted, hasOwnDisk: cluster.hasOwnDisk, counts, setbacks, excused, breaches };
}

const isOutcome = ({ type, step }: { type: string; step: string }): boolean => type === "finished" && step === "";
