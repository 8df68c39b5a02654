import type { Folkmoot } from "../../test/server.ts";

export interface Worker {
  pid: number;
  /** Gives what it wrote to standard error. */
  stop(): Promise<string>;
}

/** The built worker, with a server's database and model. */
export async function workerBeside({ folkmoot }: Folkmoot): Promise<Worker> {
  const running = folkmoot(["worker"]);
  await new Promise((resolve, reject) => {
    running.child.stdout?.once("data", resolve);
    running.then(({ err }) => reject(new Error(`The worker did not start: ${err}`)));
  });
  return {
    pid: running.child.pid as number,
    async stop() {
      running.child.kill();
      return (await running).err;
    },
  };
}
