import { personsAnswer } from "../../src/core/answering.ts";
import type { Event, Seat } from "../../src/core/events.ts";
import { Journal } from "../../src/core/journal.ts";
import { range } from "../../src/maths/lists.ts";
import { seeded, shuffled } from "../../src/maths/random.ts";
import { digest } from "../../src/rooms/digest.ts";
import { Tokens, type Wanted } from "../../src/rooms/people/tokens.ts";
import { joining } from "../../src/run/briefing.ts";
import { withDatabase } from "../../src/store/sql/database.ts";
import { pagesOf } from "../../src/store/sql/rows.ts";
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
  id: string;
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
  return { room, id: room.id, people, task, items, path, vote, nextVote };
}

/** So many people join and vote at a time. */
const WAVE = 250;

/**
 * Adds people who each vote on so many statements, straight to the database of a stopped server. They get the names
 * and the sessions that an open link gives, whose tokens it returns.
 */
export async function fill(
  location: string,
  { id: room, task, items }: { id: string; task: string; items: readonly string[] },
  people: number,
  votesEach: number,
): Promise<string[]> {
  return withDatabase(location, async ({ records, sql }) => {
    const [journal, tokens] = [await Journal.open(records.open(room)), await Tokens.open(sql)];
    const { record } = journal;
    const asked = record.get(task) as Event<"asked">;
    const before = record.members.length;
    const sessions: string[] = [];
    for (const wave of pagesOf(range(people), WAVE)) {
      const seats = wave.map(
        (at): Seat => ({
          id: digest(request()),
          name: `Participant ${before + at + 1}`,
          role: "member",
          kind: "person",
        }),
      );
      const wanted = seats.map(
        ({ id }): Wanted => ({ kind: "personal", link: digest("link", id), use: "session", room, seat: id }),
      );
      sessions.push(...(await tokens.mintAll(wanted)));
      await journal.submit(...seats.map(joining));
      const decks = wave.map(() => shuffled(range(items.length), random));
      const answers = range(votesEach).flatMap((turn) =>
        wave.map((person, at) => {
          const statement = decks[at]?.[turn] as number;
          const vote = { kind: "vote", about: items[statement], value: voteOf(person, statement), request: request() };
          return personsAnswer(record, asked, seats[at] as Seat, vote);
        }),
      );
      await journal.submit(...answers);
    }
    return sessions;
  });
}
