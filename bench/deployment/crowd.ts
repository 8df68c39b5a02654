import { range } from "../../src/maths/lists.ts";
import type { Deck, Picture } from "../../src/rooms/shapes/seat.ts";
import { request } from "../../test/server.ts";
import { voteOf } from "../rooms/hall.ts";
import { type Hit, hit } from "../rooms/load.ts";
import type { Seeded } from "./seeding.ts";

/** It shares no factor with a room's size, so everyone comes once before anyone comes twice. */
const STRIDE = 7919;

/** The people of one Listen room, who send what their pages would. */
export class Crowd {
  /** How many votes they have cast here. */
  votes = 0;
  private turns = 0;
  private readonly path: string;
  private readonly query: string;

  constructor(
    url: string,
    private readonly room: Seeded,
  ) {
    this.path = `${url}/api/rooms/${room.id}`;
    this.query = `?task=${encodeURIComponent(room.task)}`;
  }

  next(): number {
    return (this.turns++ * STRIDE) % this.room.tokens.length;
  }

  get(what: "page" | "live" | "deck" | "map", person = this.next()): Hit {
    const query = what === "deck" || what === "map" ? this.query : "";
    return { url: `${this.path}/${what}${query}`, token: this.room.tokens[person] };
  }

  vote(person: number, about: string): Hit {
    const { task, tokens, items } = this.room;
    const value = voteOf(person, items.indexOf(about));
    this.votes++;
    const body = { task, kind: "vote", about, value, request: request() };
    return { url: `${this.path}/answers`, token: tokens[person], body };
  }

  async picture(): Promise<Picture> {
    return JSON.parse((await hit(this.get("map"))).text);
  }

  /** The next person opens the page and the map, and votes on the statements dealt. Tells how long each thing took. */
  async visit(onTime: (what: "page" | "deck" | "map" | "vote", took: number) => void = () => {}): Promise<void> {
    const person = this.next();
    const timed = async (what: Parameters<typeof onTime>[0], sent: Hit): Promise<string> => {
      const { text, took } = await hit(sent);
      onTime(what, took);
      return text;
    };
    await timed("page", this.get("page", person));
    const { cards }: Deck = JSON.parse(await timed("deck", this.get("deck", person)));
    for (const { item } of cards) await timed("vote", this.vote(person, item));
    await timed("map", this.get("map", person));
  }
}

/** Does something so many times, so many at once. */
export async function repeat(count: number, atOnce: number, work: () => Promise<unknown>): Promise<void> {
  let left = count;
  await Promise.all(
    range(atOnce).map(async () => {
      while (left-- > 0) await work();
    }),
  );
}
