import { range, ranked } from "../src/maths/lists.ts";
import { oneOf, type Random, sample } from "../src/maths/random.ts";
import { type Conversation, type Vote, VoteList } from "../src/opinion/votes/conversation.ts";

// Accounts to plant in a conversation, false and honest.

export type Account = { statement: number; vote: Vote; time?: number }[];

export function accountsIn({ people, votes: { starts, statements, values, times } }: Conversation): Account[] {
  return people.map((_, person) =>
    range(starts[person + 1] - starts[person])
      .map((at) => at + starts[person])
      .map((at) => ({ statement: statements[at], vote: values[at] as Vote, time: times?.[at] })),
  );
}

/** The same statements with these voters. The planted come last, as `planted-0` and so on. */
export function withAccounts(
  base: Conversation,
  own: readonly Account[],
  planted: readonly Account[] = [],
): Conversation {
  const list = new VoteList();
  for (const [person, account] of [...own, ...planted].entries())
    for (const { statement, vote, time } of account) list.add(person, statement, vote, time);
  const people = [...own.map((_, at) => `p${at}`), ...planted.map((_, at) => `planted-${at}`)];
  return { ...base, people, votes: list.finish(people.length, base.statements.length) };
}

/** Each casts `overlap` of the original's votes, and changes `noise` of those to another answer. */
export function copiesOf(original: Account, count: number, random: Random, { noise = 0, overlap = 1 } = {}): Account[] {
  const other = (vote: Vote) => (((vote + 2 + Math.floor(2 * random())) % 3) - 1) as Vote;
  return range(count).map(() =>
    sample(original, Math.round(overlap * original.length), random).map(({ statement, vote }) => ({
      statement,
      vote: random() < noise ? other(vote) : vote,
    })),
  );
}

/** Honest allies: each vote is that of one of the 40 people, or the fifth of everyone, most like someone. */
export function alliesOf(someone: Account, everyone: readonly Account[], count: number, random: Random): Account[] {
  const theirs = new Map(someone.map(({ statement, vote }) => [statement, vote]));
  const nearness = (account: Account): number => {
    const shared = account.filter(({ statement }) => theirs.has(statement));
    return (shared.filter(({ statement, vote }) => theirs.get(statement) === vote).length + 2) / (shared.length + 6);
  };
  const camp = ranked(everyone, nearness).slice(0, Math.max(40, everyone.length / 5));
  const votes = new Map(someone.map(({ statement }) => [statement, [] as Vote[]]));
  for (const account of camp) for (const { statement, vote } of account) votes.get(statement)?.push(vote);
  return range(count).map(() =>
    [...votes].flatMap(([statement, cast]) => (cast.length > 0 ? { statement, vote: oneOf(cast, random) } : [])),
  );
}

/** They see what real voters saw, and agree with nearly all of it. */
export const yeaSayersLike = (everyone: readonly Account[], count: number, random: Random, slips = 0): Account[] =>
  range(count).map(() =>
    oneOf(everyone, random).map(({ statement }) => ({ statement, vote: random() < slips ? -1 : 1 })),
  );

/** They arrive by lot within `over` seconds of `from`, and take about `pace` seconds a vote. */
export function timed(
  accounts: readonly Account[],
  from: number,
  over: number,
  pace: number,
  random: Random,
): Account[] {
  return accounts.map((account) => {
    let time = from + 1000 * over * random();
    return account.map((vote) => {
      const cast = { ...vote, time: Math.round(time) };
      time += 1000 * pace * (0.5 + random());
      return cast;
    });
  });
}
