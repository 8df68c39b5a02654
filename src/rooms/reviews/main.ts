import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../../core/errors.ts";
import { Refusal } from "../refusal.ts";
import type { Call, Return, Services } from "./line.ts";

// The process that holds consultations open for review. It lives as long as its line to the server does.

const LAST_WRITES_MS = 4000;
const working = new Set<Promise<unknown>>();
let services: Promise<Services> | undefined;

async function answer({ number, stock, service, given }: Call): Promise<Return> {
  try {
    services ??= import("./services.ts").then(({ servicesFor }) => servicesFor(stock));
    const serve = (await services)[service] as (...given: unknown[]) => Promise<unknown>;
    return { number, value: await serve(...given) };
  } catch (error) {
    const code = error instanceof Refusal ? error.code : error instanceof InputError ? "invalid" : "failed";
    return { number, code, message: messageOf(error) };
  }
}

async function leave(): Promise<void> {
  await Promise.race([Promise.all(working), sleep(LAST_WRITES_MS)]);
  // An ordinary exit waits for llama.cpp's threads.
  process.kill(process.pid, "SIGKILL");
}

process.on("message", async (call: Call) => {
  const answering = answer(call);
  working.add(answering);
  const returned = await answering;
  working.delete(answering);
  if (process.connected) process.send?.(returned, undefined, {}, () => {});
});
process.on("disconnect", leave);
// Ctrl-C reaches the whole process group. The server hangs up when it is ready to.
process.on("SIGINT", () => {});
if (!process.connected) await leave();
