import { setTimeout as sleep } from "node:timers/promises";
import { seeded, shuffled } from "../../src/maths/random.ts";
import { until } from "../server.ts";
import type { Deployment } from "./deployment.ts";
import type { Lab } from "./lab.ts";
import { type Mood, RUBBISH } from "./model.ts";
import type { People } from "./people.ts";

export const KINDS = [
  "kill a server",
  "kill a worker",
  "kill the experiment",
  "crash PostgreSQL",
  "restart PostgreSQL",
  "fill the disk",
  "stall",
  "throttle",
  "rubbish",
] as const;
export type Kind = (typeof KINDS)[number];

/** How much longer a fault is kept up while no request has met it. */
const BITE_MS = 8000;

export interface Plan {
  seed: number;
  /** Each comes up once in every so many faults, in an order that the seed draws. */
  kinds: readonly Kind[];
  faults: number;
  /** The mean time from one fault's start to the next one's. */
  gapMs: number;
  /** The mean length of a fault. */
  lastsMs: number;
}

export interface Inflicted {
  kind: Kind;
  /** Whether a request met it. A kill always counts. */
  wasMet: boolean;
}

/** Faults overlap, but one waits for the last on the same process, database or model. */
export async function inflict(
  { seed, kinds, faults, gapMs, lastsMs }: Plan,
  { servers, workers, cluster, model }: Deployment,
  { people, lab }: { people: People; lab: Lab },
  say: (line: string) => void,
): Promise<Inflicted[]> {
  const random = seeded(seed, "faults");
  const rounds = Array.from({ length: Math.ceil(faults / kinds.length) }, () => shuffled(kinds, random));
  const busy = new Map<unknown, Promise<unknown>>();
  const done: Inflicted[] = [];
  for (const [index, kind] of rounds.flat().slice(0, faults).entries()) {
    const round = Math.floor(index / kinds.length);
    const [ms, pauseMs, which] = [lastsMs * (0.3 + 1.4 * random()), 2 * gapMs * random(), Math.floor(2 * random())];
    const fault = { kind, wasMet: true };
    const lasting = (count?: () => number) => {
      const before = count?.() ?? 0;
      return async (): Promise<void> => {
        await sleep(ms);
        if (count) fault.wasMet = await until(() => count() > before, kind, BITE_MS).catch(() => false);
      };
    };
    const refused = (): number => people.setbacks[503] ?? 0;
    const misbehave = (moods: Mood[]) => () =>
      model.behave(moods[round % moods.length] as Mood, lasting(() => model.spoilt)());
    const ways: Record<Kind, [target: unknown, () => Promise<unknown> | undefined]> = {
      "kill a server": [servers[which], () => servers[which]?.kill(lasting())],
      "kill a worker": [workers[which], () => workers[which]?.kill(lasting())],
      "kill the experiment": [lab, () => until(() => lab.kill(), "a command to kill")],
      "crash PostgreSQL": [cluster, () => cluster.stop("kill", lasting(refused))],
      "restart PostgreSQL": [cluster, () => cluster.stop("stop", lasting(refused))],
      "fill the disk": [cluster, () => cluster.fill(lasting(refused))],
      stall: [model, misbehave(["stall-and-drop", "stall"])],
      throttle: [model, misbehave(["429", "bare-429"])],
      rubbish: [model, misbehave(RUBBISH)],
    };
    const [target, cause] = ways[kind];
    const caused = Promise.resolve(busy.get(target)).then(async () => {
      say(`Fault ${index + 1}: ${kind}`);
      await cause();
      done.push(fault);
    });
    // Its failure is thrown below.
    caused.catch(() => {});
    busy.set(target, caused);
    await sleep(pauseMs);
  }
  await Promise.allSettled(busy.values());
  await Promise.all(busy.values());
  return done;
}
