import { setTimeout as sleep } from "node:timers/promises";
import type { Place } from "../../src/core/store.ts";
import { type Random, seeded, shuffled } from "../../src/maths/random.ts";
import type { Task } from "../../src/rooms/shapes/seat.ts";
import { type Folkmoot, Refused, replyIn, request, tokenIn, until, upload } from "../server.ts";
import { differenceOfMaps } from "./checks.ts";
import { tagOf } from "./model.ts";

// People in rooms, who reach either server and try again as the pages do.

const PATIENCE_MS = 150_000;
/** Time enough for a killed worker's map to be taken over and drawn. */
const MAP_MS = 40_000;
const PAUSE_MS = 150;
/** The share of acknowledged answers that are sent again, as if the reply had been lost. */
const REPEATED = 0.15;

export interface Acknowledged extends Place {
  room: string;
  request: string;
  value: unknown;
}

const PEOPLE = ["P1", "P2", "P3"].map((name) => ({ name, person: true }));
const AGENTS = ["Shops", "Buses"].map((name) => ({ name, persona: `Speaks for the ${name}.` }));
const OPTIONS = ["Trees", "Lanes", "Benches", "Lights"];

/** The meetings that are held over and over. */
export const MEETINGS = [
  { seats: [...PEOPLE, ...AGENTS], agenda: [{ vote: { options: OPTIONS } }] },
  { seats: [PEOPLE[0], AGENTS[0]], mind: false, agenda: [{ play: { game: "prisoners-dilemma", rounds: 4 } }] },
];

export class People {
  readonly acknowledged: Acknowledged[] = [];
  /** Answers that got another receipt when they were sent again. */
  readonly twice: string[] = [];
  /** How many requests failed, by status. */
  readonly setbacks: Record<string, number> = {};
  repeats = 0;
  private readonly random: Random;

  constructor(
    private readonly apis: readonly Folkmoot[],
    private readonly seed: number,
  ) {
    this.random = seeded(seed, "people");
  }

  /** Holds one of the meetings to its end, and gives its room. Each person's answers depend only on what is asked. */
  async meet(which: number, run: string): Promise<string> {
    const brief = { question: `What is best? ${tagOf(run)}`, seed: this.seed, ...MEETINGS[which] };
    const body = { request: request(), start: { brief: upload("brief.yaml", JSON.stringify(brief)) } };
    const { id: room } = await this.send((api) => api.facilitator.call("POST /api/rooms", { body }));
    const seats = PEOPLE.filter((one) => brief.seats?.includes(one)).map(({ name }) => name);
    const links = await Promise.all(seats.map((seat) => this.send((api) => api.room(room).link(seat))));
    await this.act(room, { act: "begin" });
    await Promise.all(
      links.map(async ({ url }, at) => {
        const token = tokenIn(url);
        await until(
          async () => {
            const page = await this.send((api) => api.room(room).person(token).page());
            for (const task of page.tasks) {
              if (!task.open || task.mode !== "ask" || !task.owed || !("options" in task.form)) continue;
              const options = task.form.options.map(({ id }) => id);
              const order = shuffled(options, seeded(this.seed, at, task.id.split("@")[0] as string));
              await this.answer(room, token, task, task.form.kind === "choice" ? [order[0]] : order.map((id) => [id]));
            }
            return page.room.phase === "finished" || sleep(PAUSE_MS * 2, false);
          },
          `the room of ${run} to finish`,
          PATIENCE_MS,
        );
      }),
    );
    return room;
  }

  /** Has a finished room audited, with the checks that call a model. Gives the findings, and why it failed if it did. */
  async audit(room: string): Promise<{ findings: unknown[]; trouble: string | null }> {
    const body = { request: request(), order: { kind: "audit", run: room, seeds: 2 } } as const;
    const params = { study: (await this.send((api) => api.facilitator.call("POST /api/studies", { body }))).id };
    const start = { params, body: { request: request(), act: "start" } } as const;
    await this.send((api) => api.facilitator.call("POST /api/studies/{study}/acts", start));
    const { cost, trouble } = await until(
      async () => {
        const study = await this.send((api) => api.facilitator.call("GET /api/studies/{study}", { params }));
        return ["queued", "running"].includes(study.state) ? sleep(PAUSE_MS, false as const) : study;
      },
      `the audit of ${room} to end`,
      PATIENCE_MS,
    );
    if (!cost?.calls) throw new Error(`The audit of ${room} calls no model.`);
    const { findings } = await this.send(async (api) => {
      const file = { params: { ...params, file: "result.json" } };
      return replyIn<{ findings: unknown[] }>(
        await api.facilitator.send("GET /api/studies/{study}/files/{file}", file),
      );
    });
    return { findings, trouble };
  }

  /**
   * A crowd that posts and votes, while its map is looked at. `close` ends it, and gives the tallies that its
   * acknowledged votes come to, and what is wrong with the servers' maps.
   */
  async gather(size: number) {
    const statements = OPTIONS.map((option) => `We need more ${option}.`);
    const start = { template: "listen", question: "What does the street need?", settings: { statements } };
    const room = await (this.apis[0] as Folkmoot).create({ start });
    const crowd = await Promise.all(Array.from({ length: size }, () => room.join()));
    await room.begin();
    const task = (await crowd[0]?.task()) as Task;
    const items = (
      await until(async () => {
        const { posts } = await room.desk();
        return posts.length === statements.length && posts;
      })
    ).map(({ item }) => item);
    const votes = items.map(() => new Map<string, string>());
    let isOpen = true;
    const voting = Promise.all(
      crowd.map(async ({ token }, at) => {
        const random = seeded(this.seed, "voter", at);
        for (let [turn, posts] = [0, 0]; isOpen; turn++) {
          if (posts < 5 && turn === 20 * posts ** 3 + 10 * at) {
            await this.answer(room.id, token, task, `Idea ${++posts} of voter ${at}.`, { kind: "statement" });
          }
          const which = Math.floor(random() * items.length);
          const vote = ["agree", "disagree", "pass"][Math.floor(random() * 3)] as string;
          await this.answer(room.id, token, task, [vote], { kind: "vote", about: items[which] });
          votes[which]?.set(token, vote);
          await sleep(PAUSE_MS * 4 * random());
        }
      }),
    );
    const mapOn = (api: Folkmoot) => api.room(room.id).call("GET /api/rooms/{room}/map", { query: { task: task.id } });
    const watching = (async () => {
      while (isOpen) await this.send(mapOn).then(() => sleep(PAUSE_MS * 4));
    })();
    const busy = Promise.all([voting, watching]);
    busy.catch(() => {});
    const hush = (): void => {
      isOpen = false;
    };
    return {
      room: room.id,
      hush,
      close: async () => {
        hush();
        await busy;
        await this.act(room.id, { act: "close", steps: [task.id] });
        const isFinished = async () => (await this.send((api) => api.room(room.id).desk())).room.phase === "finished";
        await until(isFinished, "the crowd's room to finish", PATIENCE_MS);
        const counted = votes.map((cast, which) => {
          const count = (vote: string): number => [...cast.values()].filter((one) => one === vote).length;
          return [
            items[which] as string,
            { agree: count("agree"), disagree: count("disagree"), pass: count("pass") },
          ] as const;
        });
        const expected = { tallies: Object.fromEntries(counted), people: size };
        const look = async () => differenceOfMaps(await Promise.all(this.apis.map(mapOn)), expected);
        await until(async () => !(await look()), "the maps", MAP_MS).catch(() => {});
        return { tallies: expected.tallies, mapDifference: await look() };
      },
    };
  }

  private act(room: string, act: Parameters<ReturnType<Folkmoot["room"]>["act"]>[0]): Promise<unknown> {
    const id = request();
    return this.send((api) => api.room(room).act(act, id));
  }

  private async answer(room: string, token: string, task: Task, value: unknown, entry = {}): Promise<void> {
    const sent = { ...entry, request: request() };
    const send = () => this.send((api) => api.room(room).person(token).answer(task, value, sent));
    const { position, hash } = await send();
    this.acknowledged.push({ room, request: sent.request, value, position, hash });
    if (this.random() >= REPEATED) return;
    this.repeats++;
    if ((await send()).hash !== hash) this.twice.push(`${sent.request} got a second receipt.`);
  }

  private async send<T>(call: (api: Folkmoot) => Promise<T>): Promise<T> {
    for (const end = performance.now() + PATIENCE_MS; ; await sleep(PAUSE_MS)) {
      try {
        return await call(this.apis[Math.floor(this.random() * this.apis.length)] as Folkmoot);
      } catch (error) {
        const isCutOff = error instanceof TypeError && error.cause !== undefined;
        const mayPass = isCutOff || (error instanceof Refused && [429, 500, 503].includes(error.status));
        if (!mayPass || performance.now() > end) throw error;
        const status = error instanceof Refused ? error.status : "no reply";
        this.setbacks[status] = (this.setbacks[status] ?? 0) + 1;
      }
    }
  }
}
