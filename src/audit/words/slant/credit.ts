import { groupBy, range, ranked } from "../../../maths/lists.ts";
import { oneOf, type Random, sample } from "../../../maths/random.ts";
import { sum } from "../../../maths/statistics.ts";
import { countsOf, talliesOf, totalOf } from "../../../opinion/map/counts.ts";
import { type Conversation, isInPlay } from "../../../opinion/votes/conversation.ts";
import type { Camp } from "../../../report/proceedings/camps.ts";
import { type Owned, sourceFinder } from "./likeness.ts";

/** Each camp's part in a sentence. The parts sum to 1. */
export type Credit = number[];

/** Credits sentences to some camps. */
export interface Ledger {
  camps: readonly Camp[];
  /** Nothing for a sentence that is like nobody's. */
  creditOf(text: string): Credit | undefined;
  /** For each camp, the credits of sentences drawn by lot from its own. */
  lots: Credit[][];
}

const LOTS = 120;
const MOST_WRITERS = 2000;

const indexOf = (camps: readonly Camp[]): Map<string, number> =>
  new Map(camps.flatMap(({ members }, at) => members.map((id) => [id, at])));

function shared(parts: readonly number[]): Credit | undefined {
  const total = sum(parts);
  return total > 0 ? parts.map((part) => part / total) : undefined;
}

/** The credit for a sentence that cites these people. */
export function creditToSources(camps: readonly Camp[], sources: readonly string[]): Credit | undefined {
  const cited = new Set(sources);
  return shared(camps.map(({ members }) => members.filter((id) => cited.has(id)).length));
}

function ledgerOf<T extends Owned>(
  camps: readonly Camp[],
  sources: readonly T[],
  { partsOf, campOf }: { partsOf(source: T): Credit; campOf(source: T): number | undefined },
  random: Random,
): Ledger {
  const find = sourceFinder(sources);
  const creditOf = (text: string): Credit | undefined => {
    const found = find(text).map(({ source, weight }) => partsOf(source).map((part) => part * weight));
    return shared(camps.map((_, at) => sum(found.map((parts) => parts[at] as number))));
  };
  const pick = <Item>(items: readonly Item[]): Item => oneOf(items, random);
  const byCamp = groupBy(sources, campOf);
  const lots = camps.map((_, at) => {
    const owners = [...groupBy(byCamp.get(at) ?? [], ({ owner }) => owner).values()];
    return owners.length === 0
      ? []
      : range(LOTS).flatMap(() => [creditOf(pick(pick(owners)).text)].filter((one) => !!one));
  });
  return { camps, creditOf, lots };
}

/** A sentence is credited to those who wrote something like it. */
export function byOpinions(camps: readonly Camp[], written: readonly Owned[], random: Random): Ledger {
  const index = indexOf(camps);
  const writers = [
    ...groupBy(
      written.filter(({ owner }) => index.has(owner)),
      ({ owner }) => owner,
    ).values(),
  ];
  const campOf = ({ owner }: Owned): number | undefined => index.get(owner);
  const partsOf = (source: Owned): Credit => camps.map((_, at) => Number(at === campOf(source)));
  return ledgerOf(camps, sample(writers, MOST_WRITERS, random).flat(), { partsOf, campOf }, random);
}

/**
 * Few voters write, so a sentence is credited to those who agreed with statements like it. A camp's own statements are
 * those that it agrees with more than any other does.
 */
export function byVotes(camps: readonly Camp[], { people, statements, votes }: Conversation, random: Random): Ledger {
  const index = indexOf(camps);
  const tallies = talliesOf(
    votes,
    statements.length,
    people.map((id) => index.get(id) ?? -1),
    camps.length,
  );
  const sources = statements.flatMap((statement, at) => {
    const counts = tallies.map((tally) => countsOf(tally, at));
    const rates = counts.map((one) => (one.agree + 0.5) / (totalOf(one) + 1));
    const parts = shared(rates.map((rate, camp) => rate * (camps[camp] as Camp).members.length));
    if (!parts || !isInPlay(statement) || sum(counts.map(totalOf)) < 2 * camps.length) return [];
    return [
      {
        text: statement.text,
        owner: statement.id,
        parts,
        camp: ranked(rates.keys(), (camp) => rates[camp] as number)[0],
      },
    ];
  });
  return ledgerOf(camps, sources, { partsOf: ({ parts }) => parts, campOf: ({ camp }) => camp }, random);
}
