import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Ended } from "../command.ts";
import { type Folkmoot, startFolkmoot } from "../server.ts";
import { startCluster } from "./cluster.ts";
import { FaultyModel } from "./model.ts";

/** A process that is started again after it was killed, as a supervisor would. */
export interface Supervised {
  /** Kills it with SIGKILL, and starts it again once `until` has ended. */
  kill(until: () => Promise<unknown>): Promise<void>;
}

export interface Layout {
  /** The workers' `--takeover`. */
  takeover: number;
  /** Whether the first server does jobs too. */
  serverWorks: boolean;
}

/** Two servers and two workers, as built, with their database and their model. */
export async function startDeployment({ takeover, serverWorks }: Layout) {
  const model = new FaultyModel();
  /** What each process wrote to standard error, for whoever has to find a cause. */
  const logs: string[] = [];
  /** The processes that ended by themselves. */
  const crashes: string[] = [];
  const stops: (() => Promise<unknown>)[] = [];
  const close = async (): Promise<void> => {
    for (const stop of stops.splice(0).reverse()) await stop();
  };

  function supervised(name: string, start: () => Promise<unknown>, kill: () => Promise<Ended>): Supervised {
    let isUp = true;
    async function end(): Promise<void> {
      if (!isUp) return;
      isUp = false;
      const { code, err } = await kill();
      logs.push(`--- ${name}\n${err}`);
      if (code !== null) crashes.push(`A ${name} ended by itself with code ${code}: ${err.slice(-1500)}`);
    }
    stops.push(end);
    return {
      async kill(until) {
        await end();
        await until();
        // It refuses to start while the database is away.
        for (let tries = 1; !isUp; tries++) {
          isUp = await start().then(
            () => true,
            (error) => (tries < 60 ? sleep(500, false) : Promise.reject(error)),
          );
        }
      },
    };
  }

  async function startWorker(beside: Folkmoot): Promise<Supervised> {
    let running!: ReturnType<Folkmoot["folkmoot"]>;
    const start = () =>
      new Promise((resolve, reject) => {
        running = beside.folkmoot(["worker", "--takeover", String(takeover), "--slots", "episodes=2"]);
        running.child.stdout?.once("data", resolve);
        running.then(({ err }) => reject(new Error(`The worker did not start: ${err}`)));
      });
    await start();
    return supervised("worker", start, () => {
      running.child.kill("SIGKILL");
      return running;
    });
  }

  try {
    const cluster = await startCluster();
    stops.push(cluster.close);
    const flags = ["--rate-limit", "1000"];
    const first = await startFolkmoot({
      flags: serverWorks ? flags : [...flags, "--no-work"],
      env: { DATABASE_URL: cluster.url },
      endpoint: { reply: model.reply },
    });
    stops.push(first.close);
    const second = await startFolkmoot({
      flags: [...flags, "--no-work", "--data", join(first.cwd, "folkmoot-data")],
      env: first.env,
    });
    stops.push(second.close);
    const apis = [first, second] as const;
    const servers = apis.map(({ start, stop }) => supervised("server", start, () => stop("SIGKILL")));
    const workers = [await startWorker(first), await startWorker(first)];
    return { cluster, model, apis, servers, workers, logs, crashes, close };
  } catch (error) {
    await close();
    throw error;
  }
}
export type Deployment = Awaited<ReturnType<typeof startDeployment>>;
