import { InputError, messageOf } from "../../core/errors.ts";
import { obeyParent, tellParent } from "../backstage/child.ts";
import { Refusal } from "../refusal.ts";
import type { Call, Return, Services } from "./line.ts";

// The process that holds consultations open for review.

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

async function obey(call: Call): Promise<void> {
  const answering = answer(call);
  working.add(answering);
  tellParent(await answering);
  working.delete(answering);
}

obeyParent(obey, () => Promise.all(working), LAST_WRITES_MS);
