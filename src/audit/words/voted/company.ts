import { ranked } from "../../../maths/lists.ts";
import { type Random, sample } from "../../../maths/random.ts";
import { mean } from "../../../maths/statistics.ts";
import type { Conversation } from "../../../opinion/votes/conversation.ts";
import { percent } from "../../../report/phrases.ts";
import type { Trial } from "./odds.ts";
import { authorsIn, votesBy } from "./own.ts";

// Someone who writes for one side and votes with the other is rejected by those who vote most like them. That shows in
// any language, with no word read.

interface Cast {
  other: number;
  isFor: boolean;
}

const MOST = { authors: 400, voters: 2000, statements: 20 };
const FEWEST = { votes: 10, voters: 12 };
/** In support for a statement, between the third of its voters who are most like the author and the third least like. */
const GAP = 0.3;

/** Each vote less the statement's mean, so that agreeing with everybody makes nobody alike. */
function centred(conversation: Conversation, people: readonly number[]): { at: Int32Array; by: Float32Array }[] {
  const cast = people.map((person) => votesBy(conversation, person));
  const [totals, counts] = [0, 0].map(() => new Float64Array(conversation.statements.length)) as [
    Float64Array,
    Float64Array,
  ];
  for (const { at, isFor } of cast.flat()) {
    totals[at] = (totals[at] as number) + Number(isFor);
    counts[at] = (counts[at] as number) + 1;
  }
  return cast.map((own) => ({
    at: Int32Array.from(own, ({ at }) => at),
    by: Float32Array.from(own, ({ at, isFor }) => Number(isFor) - (totals[at] as number) / (counts[at] as number)),
  }));
}

export function trialsByCompany(conversation: Conversation, seeds: ReadonlySet<number>, random: Random): Trial[] {
  const { people, statements } = conversation;
  const authors = sample([...authorsIn(conversation, seeds)], MOST.authors, random);
  const voters = [
    ...new Set([...authors.map(([person]) => person), ...sample([...people.keys()], MOST.voters, random)]),
  ];
  const rows = centred(conversation, voters);
  const castOn = statements.map((): Cast[] => []);
  for (const [other, person] of voters.entries()) {
    for (const { at, isFor } of votesBy(conversation, person)) castOn[at]?.push({ other, isFor });
  }
  return authors.flatMap(([author, written], row) => {
    const own = new Float32Array(statements.length);
    const others = [...(rows[row]?.at ?? [])]
      .map((at, index) => ({ at, by: rows[row]?.by[index] as number }))
      .filter(({ at }) => !written.includes(at));
    if (others.length < FEWEST.votes) return [];
    // Otherwise someone who agrees with little would be most like those who agree with nothing.
    const habit = mean(others.map(({ by }) => by));
    for (const { at, by } of others) own[at] = by - habit;
    const known = new Map<number, number>();
    const likenessOf = (other: number): number => {
      if (known.has(other)) return known.get(other) as number;
      const { at, by } = rows[other] as (typeof rows)[number];
      let [product, size] = [0, 1];
      for (let index = 0; index < at.length; index++) {
        const mine = own[at[index] as number] as number;
        product += mine * (by[index] as number);
        size += mine * mine;
      }
      known.set(other, product / size);
      return product / size;
    };
    return written.slice(0, MOST.statements).flatMap((at): Trial[] => {
      const cast = (castOn[at] as Cast[]).filter(({ other }) => other !== row);
      if (cast.length < FEWEST.voters) return [];
      const support = ranked(cast, ({ other }) => likenessOf(other)).map(({ isFor }) => Number(isFor));
      const third = Math.round(cast.length / 3);
      const [near, far] = [mean(support.slice(0, third)), mean(support.slice(-third))];
      if (Math.abs(near - far) < GAP) return [];
      const voted = `Like voters of whom ${percent(near)} agree with it, and unlike those of whom ${percent(far)} do`;
      const said = statements[at]?.text ?? "";
      return [{ seat: people[author] as string, kind: "company", said, voted, isAtOdds: near < far }];
    });
  });
}
