import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { range } from "../../src/maths/lists.ts";
import { seeded } from "../../src/maths/random.ts";
import type { Deck, Picture } from "../../src/rooms/shapes/seat.ts";
import { type Folkmoot, request, startFolkmoot, until } from "../../test/server.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "../figure.ts";
import { fill, type Hall, hallIn } from "./hall.ts";
import { type Hit, hit, listenTo, quantile, rateOf } from "./load.ts";

const CLIENTS = 32;
const UNLIMITED = ["--rate-limit", "1000"];

/** The median rate of each, over rounds in which they take turns. The first round warms them up. */
async function race(senders: readonly (() => Hit)[], clients: number, count: number): Promise<number[]> {
  const rates = senders.map((): number[] => []);
  for (const _ of range(8)) {
    for (const [at, next] of senders.entries()) rates[at]?.push(await rateOf(next, clients, count));
  }
  return rates.map((all) => quantile(all.slice(1), 0.5));
}

const pictureOf = ({ room, task }: Hall): Promise<Picture> =>
  room.call("GET /api/rooms/{room}/map", { query: { task } });

export async function benchVoteRate(): Promise<Figure[]> {
  const script = fileURLToPath(new URL("bare-route.ts", import.meta.url));
  const bare = spawn(process.execPath, [...process.execArgv, script, join(SCRATCH, "bare.db")]);
  const server = await startFolkmoot({ flags: UNLIMITED });
  try {
    const url = `http://127.0.0.1:${String(await once(bare.stdout, "data")).trim()}/votes`;
    const hall = await hallIn(server, 500, 100);
    const sample = (): Hit => ({ ...hall.vote(0, hall.items[0] as string), url });
    const [ours = 0, theirs = 0] = await race([hall.nextVote, sample], CLIENTS, 5000);
    await until(async () => (await pictureOf(hall)).votes === 40_000, "every vote to be counted");
    const detail = `${Math.round(ours)} against ${Math.round(theirs)} a second`;
    return [atLeast("votes accepted, over a bare route's commits", ours / theirs, 0.5, detail)];
  } finally {
    bare.kill();
    await server.close();
  }
}

export async function benchVoteScale(): Promise<Figure[]> {
  const server = await startFolkmoot({ flags: UNLIMITED });
  try {
    const [small, large] = [await hallIn(server, 50, 100), await hallIn(server, 50, 100)];
    await server.stop();
    const file = join(server.cwd, "folkmoot-data", "folkmoot.db");
    await fill(file, small, 10, 100);
    await fill(file, large, 10_000, 100);
    const began = performance.now();
    await server.start();
    await hit(large.nextVote());
    const ready = performance.now() - began;
    await until(async () => (await pictureOf(large)).votes >= 1_000_000, "the large room's map", 300_000);
    const mapped = performance.now() - began;
    const [few = 0, many = 0] = await race([small.nextVote, large.nextVote], 1, 250);
    const detail =
      `${(1000 / many).toFixed(2)} against ${(1000 / few).toFixed(2)} ms; after a restart the large room took a vote ` +
      `in ${(ready / 1000).toFixed(1)} s and had its map in ${(mapped / 1000).toFixed(0)} s`;
    return [atMost("a vote among a million, over one among a thousand", few / many, 1.2, detail)];
  } finally {
    await server.close();
  }
}

/** Keeps the local model writing, in a room of agents. */
async function debateIn(server: Folkmoot): Promise<() => Promise<number>> {
  const agents = ["Trader", "Cyclist", "Driver", "Parent"].map((name) => ({ name, persona: `A ${name} in the town.` }));
  const room = await server.open("debate", { rounds: 10 }, { agents });
  await room.begin();
  const calls = async (): Promise<number> => (await room.call("GET /api/runs/{run}")).calls;
  await until(() => sleep(1000).then(calls), "the local model to write", 600_000);
  return calls;
}

/** Each person does as the page does: votes every five seconds or so, and fetches again what it is told has changed. */
export async function benchFullHall(seconds = 60): Promise<Figure[]> {
  const server = await startFolkmoot({ models: ["--model", "local"], flags: ["--rate-limit", "10"] });
  try {
    const hall = await hallIn(server, 1000, 100);
    const calls = await debateIn(server);
    const before = await calls();
    const random = seeded("full hall");
    const times: Record<string, number[]> = { vote: [], statement: [], deck: [], page: [], map: [] };
    const timed = async (name: string, sent: Hit): Promise<string> => {
      const { text, took } = await hit(sent);
      times[name]?.push(took);
      return text;
    };
    const query = `?task=${encodeURIComponent(hall.task)}`;
    const end = performance.now() + 1000 * seconds;
    await Promise.all(
      hall.people.map(async ({ token }, person) => {
        await sleep(5000 * random());
        const stale = new Set(["news"]);
        const hangUp = await listenTo({ url: `${hall.path}/live`, token }, (name) => stale.add(name));
        for (let cards: Deck["cards"] = []; performance.now() < end; await sleep(2500 + 5000 * random())) {
          if (stale.delete("news")) await timed("page", { url: `${hall.path}/page`, token });
          if (stale.delete("map")) await timed("map", { url: `${hall.path}/map${query}`, token });
          if (cards.length === 0)
            ({ cards } = JSON.parse(await timed("deck", { url: `${hall.path}/deck${query}`, token })));
          const card = cards.shift();
          if (card) await timed("vote", hall.vote(person, card.item));
          if (random() > 0.01) continue;
          const body = {
            task: hall.task,
            kind: "statement",
            value: `Plant trees on street ${person}.`,
            request: request(),
          };
          await timed("statement", { url: `${hall.path}/answers`, token, body });
        }
        hangUp();
      }),
    );
    const [written, { groups }] = [(await calls()) - before, await pictureOf(hall)];
    if (written === 0) throw new Error("The local model wrote nothing meanwhile.");
    const each = Object.entries(times).map(
      ([name, all]) => `${all.length} of ${name} at ${quantile(all, 0.99).toFixed(0)}`,
    );
    const detail = `${each.join(", ")}; ${written} model calls; ${groups.length} groups found`;
    return [
      atMost("99th percentile with 1,000 connected, in ms", quantile(Object.values(times).flat(), 0.99), 250, detail),
    ];
  } finally {
    await server.close();
  }
}
