import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { Registry } from "prom-client";
import { InputError } from "../core/errors.ts";

export interface Address {
  host: string;
  port: number;
}

type Reply = [status: number, type: string, body: string];

const json = (status: number, body: object): Reply => [status, "application/json", JSON.stringify(body)];

/** A port apart from the public one, so that no proxy passes it on by mistake. */
export async function openPort(
  address: Address,
  registry: Registry,
  whyUnready: () => Promise<string | undefined>,
): Promise<Server> {
  async function replyTo(path: string | undefined): Promise<Reply> {
    if (path === "/metrics") return [200, registry.contentType, await registry.metrics()];
    if (path !== "/healthz" && path !== "/readyz") {
      return json(404, { error: "There are /healthz, /readyz and /metrics.", code: "missing" });
    }
    const error = path === "/readyz" && (await whyUnready());
    return error ? json(503, { error, code: "unavailable" }) : json(200, { ok: true });
  }
  const server = createServer(async ({ url }, response) => {
    const [status, type, body] = await replyTo(url?.split("?")[0]).catch(() =>
      json(500, { error: "The metrics could not be read.", code: "failed" }),
    );
    response.writeHead(status, { "content-type": type, "cache-control": "no-store" }).end(body);
  });
  await once(server.listen(address), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`This machine cannot listen on port ${address.port} of ${address.host} (${code}).`, {
      place: "--monitor",
      fix: "Choose another.",
    });
  });
  return server;
}
