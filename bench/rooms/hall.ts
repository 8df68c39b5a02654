import { personsAnswer } from "../../src/core/answering.ts";
import type { Event, Seat } from "../../src/core/events.ts";
import { Journal } from "../../src/core/journal.ts";
import { range } from "../../src/maths/lists.ts";
import { seeded } from "../../src/maths/random.ts";
import { joining } from "../../src/run/briefing.ts";
import { openDatabase } from "../../src/store/sql/database.ts";
import { type Folkmoot, type LiveRoom, type Person, request } from "../../test/server.ts";
import type { Hit } from "./load.ts";

const random = seeded("hall");

/** Three blocs, each of which mostly agrees with a third of the statements. */
export function voteOf(person: number, statement: number): string {
  const draw = random();
  return draw < 0.1 ? "pass" : draw < 0.85 === (person % 3 === statement % 3) ? "agree" : "disagree";
}

export interface Hall {
  room: LiveRoom;
  people: Person[];
  task: string;
  items: string[];
  /** Where its routes begin. */
  path: string;
  vote(person: number, about: string): Hit;
  /** A vote that nobody has cast yet. */
  nextVote(): Hit;
}

/** An open Listen room with invented statements. */
export async function hallIn(server: Folkmoot, size: number, count: number): Promise<Hall> {
  const statements = range(count).map((index) => `The town should take up traffic measure number ${index + 1}.`);
  const room = await server.open("listen", { statements });
  await room.begin();
  const people: Person[] = [];
  for (const _ of range(size)) people.push(await room.join());
  const { id: task } = await (people[0] as Person).task();
  const { posts } = await room.desk();
  const items = posts.flatMap(({ item }) => item ?? []);
  if (items.length !== count) throw new Error(`The room shows ${items.length} of ${count} statements.`);
  const path = `${server.url}/api/rooms/${room.id}`;
  const vote: Hall["vote"] = (person, about) => ({
    url: `${path}/answers`,
    token: people[person]?.token,
    body: { task, kind: "vote", about, value: voteOf(person, items.indexOf(about)), request: request() },
  });
  let cast = 0;
  const nextVote = (): Hit => vote(cast % size, items[Math.floor(cast++ / size) % count] as string);
  return { room, people, task, items, path, vote, nextVote };
}

/** Adds people who vote on every statement, straight to the database of a stopped server. */
export async function fill(file: string, { room, task, items }: Hall, votes: number): Promise<void> {
  const database = await openDatabase(file);
  const journal = await Journal.open(database.records.open(room.id));
  const asked = journal.record.get(task) as Event<"asked">;
  const seats = range(votes / items.length).map(
    (index): Seat => ({ id: request().slice(0, 18), name: `Voter ${index}`, role: "member", kind: "person" }),
  );
  await journal.submit(...seats.map(joining));
  for (let from = 0; from < seats.length; from += 20) {
    const answers = seats.slice(from, from + 20).flatMap((seat, index) =>
      items.map((about, at) =>
        personsAnswer(journal.record, asked, seat, {
          kind: "vote",
          about,
          value: voteOf(from + index, at),
          request: request(),
        }),
      ),
    );
    await journal.submit(...answers);
  }
  await database.close();
}
