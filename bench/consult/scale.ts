import { execFile } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { range } from "../../src/maths/lists.ts";
import { oneOf, seeded } from "../../src/maths/random.ts";
import { VECTORS_FILE } from "../../src/run/vectors.ts";
import { asCsv } from "../../test/opinions.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "../figure.ts";

const QUESTION = "What do you think of the plan for the town centre?";
const LONE = "The retaining wall behind the nursery is bulging and could collapse on the children.";

const list = (text: string): string[] => text.split(/,\s+/);
const SUBJECTS = [
  "parking spaces, car park charges, parking permits, free parking",
  "cycle lanes, bike racks, cycle routes, cycling lessons",
  "bus services, bus fares, bus shelters, evening buses",
  "street trees, flower beds, green spaces, hedges",
  "small shops, market stalls, shop rents, local traders",
  "traffic jams, lorries, traffic lights, speed limits",
  "litter bins, rubbish collections, recycling points, street cleaners",
  "affordable homes, council flats, housing rents, new houses",
  "library hours, library books, reading groups, study rooms",
  "police patrols, security cameras, community wardens, crime figures",
  "playgrounds, youth clubs, sports pitches, swimming pools",
  "council tax bills, building costs, consultants' fees, budget cuts",
].map(list);
const OPENINGS = list(
  "I think, Frankly, In my view, Most of us feel, It seems that, Everyone knows, My neighbours say, I am sure, Surely, Clearly",
);
const VERDICTS =
  list(`need far more attention, have been badly handled, are better than they were, matter more than the plan admits,
  should be looked at again, were left out of the plan, are a real worry, deserve proper thought, have changed a great deal,
  could be managed better, make a big difference, are often talked about`);
const PLACES =
  list(`near the station, in the old town, by the river, around the square, on the north side, along the high street,
  behind the church, at the top of the hill, beside the school, on our estate, past the bridge, in the centre`);
const TIMES =
  list(`at weekends, in winter, during the holidays, these days, in the mornings, after dark, all year round, on market days,
  in summer, since last spring`);
const PEOPLE = list(
  "families, pensioners, visitors, students, commuters, newcomers, workers, teenagers, residents, carers",
);

/** Invented responses of 100 words or a few more. No sentence comes twice, and one response has a lone point. */
function responsesOf(count: number): { id: string; text: string }[] {
  const random = seeded("consultation");
  const pick = <T>(items: readonly T[]): T => oneOf(items, random);
  const written = new Set<string>();
  return range(count).map((at) => {
    const [subjects, sentences] = [range(3).map(() => pick(SUBJECTS)), [] as string[]];
    while (sentences.join(" ").split(" ").length < 93) {
      const sentence = `${pick(OPENINGS)} the ${pick(pick(subjects))} ${pick(PLACES)} ${pick(VERDICTS)}, especially for ${pick(PEOPLE)} ${pick(TIMES)}.`;
      if (!written.has(sentence)) sentences.push(sentence);
      written.add(sentence);
    }
    return { id: `r${at + 1}`, text: sentences.toSpliced(2, 0, ...(at === count >> 1 ? [LONE] : [])).join(" ") };
  });
}

interface Sitting {
  minutes: number;
  gigabytes: number;
  stdout: string;
}

/** Runs the built command. With `stopsAt`, it is killed once it has kept so many bytes of vectors. */
async function sitting(
  table: string,
  out: string,
  more: string[],
  stopsAt = Number.POSITIVE_INFINITY,
): Promise<Sitting> {
  const [peak, command] = [new URL("peak.mjs", import.meta.url), new URL("../../dist/cli/main.js", import.meta.url)];
  const flags = ["--question", QUESTION, "--out", out, "--json", ...more];
  const start = performance.now();
  const running = promisify(execFile)(
    process.execPath,
    ["--import", peak.href, fileURLToPath(command), "consult", table, ...flags],
    { maxBuffer: 2 ** 30 },
  );
  const watch = setInterval(() => vectorsIn(out) >= stopsAt && running.child.kill("SIGKILL"), 200);
  const { stdout, stderr } = await running
    .catch((error: unknown) => (running.child.killed ? { stdout: "", stderr: "" } : Promise.reject(error)))
    .finally(() => clearInterval(watch));
  const gigabytes = (1024 * Number(/\npeak (\d+)\n/.exec(stderr)?.[1])) / 1e9;
  return { minutes: (performance.now() - start) / 60_000, gigabytes, stdout };
}

const vectorsIn = (out: string): number => statSync(join(out, VECTORS_FILE), { throwIfNoEntry: false })?.size ?? 0;

function tableOf(count: number): string {
  const table = join(SCRATCH, `consult-${count}.csv`);
  writeFileSync(table, asCsv(responsesOf(count)));
  return table;
}

async function measured(count: number): Promise<Sitting & { detail: string }> {
  const [responses, out] = [responsesOf(count), join(SCRATCH, `consult-${count}`)];
  const run = await sitting(tableOf(count), out, process.env.FOLKMOOT_FLAGS?.split(" ") ?? []);
  const { themes, coding } = JSON.parse(run.stdout);
  const words = responses.reduce((total, { text }) => total + text.split(" ").length, 0) / count;
  const record = statSync(join(out, "record.jsonl")).size / 1e6;
  const detail = `${words.toFixed(0)} words each; ${themes.length} themes; ${coding.judged} of ${coding.doubtful} doubtful cases judged; a record of ${record.toFixed(0)} MB`;
  console.error(`${count} responses: ${run.minutes.toFixed(1)} minutes, ${run.gigabytes.toFixed(2)} GB; ${detail}`);
  return { ...run, detail };
}

/** Whether a run that is killed half way through its reading ends as one that is left alone. */
async function resuming(count: number): Promise<Figure> {
  const table = tableOf(count);
  const [whole, parted] = [join(SCRATCH, "whole"), join(SCRATCH, "parted")];
  const flags = ["--judge", "0"];
  const straight = await sitting(table, whole, flags);
  const stopped = await sitting(table, parted, flags, vectorsIn(whole) / 2);
  const resumed = await sitting(table, parted, flags);
  const [a, b] = [straight, resumed].map(({ stdout }) => JSON.stringify(JSON.parse(stdout).questions));
  return atLeast(
    "A killed run resumes to the same findings, embedding nothing twice",
    Number(stopped.stdout === "" && a === b && vectorsIn(parted) === vectorsIn(whole)),
    1,
    `${count} responses; ${[straight, stopped, resumed].map(({ minutes }) => minutes.toFixed(1)).join(", ")} minutes straight through, before the kill and after`,
  );
}

/** The built command, on FOLKMOOT_RESPONSES responses and on a quarter as many. FOLKMOOT_FLAGS are passed on to it. */
export async function benchConsultScale(): Promise<Figure[]> {
  const count = Number(process.env.FOLKMOOT_RESPONSES ?? 10_000);
  const resumed = await resuming(Math.min(count, 300));
  const [few, many] = [await measured(Math.round(count / 4)), await measured(count)];
  return [
    atMost(`Minutes to code ${count} responses`, many.minutes, 30, many.detail),
    atMost("Gigabytes at the peak", many.gigabytes, 2, `${few.gigabytes.toFixed(2)} for a quarter as many`),
    atMost(
      "Times as long as for a quarter as many",
      many.minutes / few.minutes,
      4.4,
      `${few.minutes.toFixed(1)} minutes; ${few.detail}`,
    ),
    resumed,
    atLeast(
      "Runs that list the lone point",
      [few, many].filter(({ stdout }) => stdout.includes(LONE)).length,
      2,
      "it is in the middle of one answer",
    ),
  ];
}
