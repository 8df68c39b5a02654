import type { Source } from "../../core/events.ts";
import type { Counts } from "../../opinion/map/shape.ts";
import { type Conversation, type Statement, type Vote, VoteList } from "../../opinion/votes/conversation.ts";

const VOTES: Record<keyof Counts, Vote> = { agree: 1, disagree: -1, pass: 0 };

/** The vote in the answer to a choice of agree, disagree and pass. */
export function voteIn(value: unknown): Vote | undefined {
  const id: unknown = Array.isArray(value) ? value[0] : undefined;
  return typeof id === "string" && Object.hasOwn(VOTES, id) ? VOTES[id as keyof Counts] : undefined;
}

export interface Cast {
  seat: string;
  source: Source;
  about: string;
  value: unknown;
  time?: number;
}

/** Votes in the order of casting, in a few bytes each. */
export class Box {
  private readonly seats = new Map<string, number>();
  private readonly list = new VoteList();

  add(seat: string, statement: number, vote: Vote, time?: number): void {
    if (!this.seats.has(seat)) this.seats.set(seat, this.seats.size);
    this.list.add(this.seats.get(seat) as number, statement, vote, time);
  }

  finish(topic: string, statements: Statement[]): Conversation {
    const people = [...this.seats.keys()];
    return { topic, description: "", people, statements, votes: this.list.finish(people.length, statements.length) };
  }
}

/** People's last votes, and agents' apart, with seats as voters' ids. `statements` are by item. */
export async function conversationsOf(
  topic: string,
  statements: ReadonlyMap<string, Statement>,
  votes: AsyncIterable<Cast>,
): Promise<{ people: Conversation; agents: Conversation }> {
  const columns = new Map(Array.from(statements.keys(), (item, at) => [item, at]));
  const [people, agents] = [new Box(), new Box()];
  let latest = 0;
  for await (const { seat, source, about, value, time } of votes) {
    const [column, vote] = [columns.get(about), voteIn(value)];
    // The record's order says which vote is last, even if a clock was set back.
    latest = Math.max(latest, time || 0);
    if (column === undefined || vote === undefined) continue;
    (source === "person" ? people : agents).add(seat, column, vote, time ? latest : undefined);
  }
  const listed = [...statements.values()];
  return { people: people.finish(topic, listed), agents: agents.finish(topic, listed) };
}
