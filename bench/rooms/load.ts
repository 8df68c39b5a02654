import { Agent, request } from "node:http";
import { range } from "../../src/maths/lists.ts";

// `fetch` costs more than the routes under test, and would hide any difference between them.
const agent = new Agent({ keepAlive: true });

export interface Hit {
  url: string;
  token?: string;
  body?: unknown;
}

/** Gives the reply and the milliseconds that it took, and rejects if it was refused. */
export function hit({ url, token, body }: Hit): Promise<{ text: string; took: number }> {
  const began = performance.now();
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return new Promise((resolve, reject) => {
    const sent = request(url, { agent, method: body ? "POST" : "GET", headers }, (response) => {
      let text = "";
      response.on("data", (chunk) => {
        text += chunk;
      });
      response.on("end", () => {
        if (response.statusCode === 200) resolve({ text, took: performance.now() - began });
        else reject(new Error(`${url}: ${response.statusCode} ${text}`));
      });
    });
    sent.on("error", reject).end(body ? JSON.stringify(body) : undefined);
  });
}

/** Requests a second, from clients that each send the next as soon as the last is answered. */
export async function rateOf(next: () => Hit, clients: number, count: number): Promise<number> {
  let left = count;
  const began = performance.now();
  await Promise.all(
    range(clients).map(async () => {
      while (left-- > 0) await hit(next());
    }),
  );
  return (1000 * count) / (performance.now() - began);
}

/** Resolves once connected, with a way to hang up. */
export function listenTo({ url, token }: Hit, onEvent: (name: string) => void): Promise<() => void> {
  return new Promise((resolve, reject) => {
    const sent = request(url, { headers: { authorization: `Bearer ${token}` } }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${url}: ${response.statusCode}`));
      response.on("error", () => {});
      response.on("data", (chunk) => {
        for (const [, name] of String(chunk).matchAll(/^event: ?(\w+)/gm)) onEvent(name as string);
      });
      resolve(() => sent.destroy());
    });
    sent.on("error", reject).end();
  });
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}
