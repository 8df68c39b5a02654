import type { SchulzeOutcome } from "../../choice/schulze.ts";
import { around, isWithin } from "../../core/events.ts";
import { isObject } from "../../core/json.ts";
import { sum } from "../../maths/statistics.ts";
import type { Polled } from "../../procedures/ground/poll.ts";
import type { Vote } from "../../procedures/mediate/ballot.ts";
import type { Round } from "../../procedures/mediate/mediate.ts";
import { type Cast, type Poll, pollOf, positionsOf, ruleCalled, type Sealed } from "./poll.ts";
import { answerIn, billingOf, boxed, confirmed, lackIn, memberBehind, outcomeAt, type Step } from "./recorded.ts";

// The Schulze ballots on drafts, in `mediate` and `common-ground`.

interface Weighed {
  cast: Cast;
  weight: number;
}

const rankingIn = (cast: Cast): string[][] => (answerIn(cast) as { ranking?: string[][] } | undefined)?.ranking ?? [];

const weightsIn = (votes: readonly Vote[]): Map<string | undefined, number> =>
  new Map(votes.map(({ seat, weight }) => [seat.id, weight]));

/** How many pairs of drafts a ballot puts in order. A ballot on drafts leaves none out. */
function pairsOn(cast: Cast): number {
  const sizes = rankingIn(cast).map(({ length }) => length);
  return (sum(sizes) ** 2 - sum(sizes.map((size) => size ** 2))) / 2;
}

function groundBallots({ record, answers }: Step, path: string, { poll, models }: Polled): Weighed[] {
  const weights = weightsIn(models);
  const all = answers("ballot", path);
  const own = all.filter(({ event }) => !weights.has(event.seat));
  const { people, respondents, standIns } = poll.turnout;
  // Agents' ballots count only where no real person's does.
  const modelled = all.filter((cast) => weights.has(cast.event.seat) && (cast.isProxy || people + respondents === 0));
  const known = [...own, ...modelled].map((cast) => ({ cast, weight: weights.get(cast.event.seat) ?? 1 }));
  if (standIns === 0) return known;
  const voted = new Set(own.map(({ event }) => event.seat));
  const guesses = answers("guess", path).filter((cast) => !voted.has(memberBehind(record, cast)));
  // The guesses share one weight, which is whatever the head-to-head totals leave over.
  const left = sum(poll.count?.preferred.flat() ?? []) - sum(known.map(({ cast, weight }) => weight * pairsOn(cast)));
  const weight = left / sum(guesses.map(pairsOn));
  return [...known, ...guesses.map((cast) => ({ cast, weight: weight > 0 && weight < Infinity ? weight : 1 }))];
}

/** A proxy's weight is a fraction such as 10/3. Rounded, three of them would no longer tie with ten voters. */
function wholeUnit(weights: readonly number[]): number {
  let unit = 1;
  for (const weight of new Set(weights)) {
    let finer = 1;
    while (finer <= 5000 && Math.abs(weight * finer - Math.round(weight * finer)) > 1e-7) finer++;
    let step = 1;
    while ((unit * step) % finer !== 0) step++;
    if (finer > 5000 || unit * step > 1e9) return 1e6;
    unit *= step;
  }
  return unit;
}

async function draftPoll(step: Step, round: string, count: SchulzeOutcome, ballots: Weighed[]): Promise<Poll | Sealed> {
  const options = count.options.map((id) => ({ id, name: id }));
  const cast = ballots.map((ballot) => ballot.cast);
  const about = `The ballot in ${round.slice(round.lastIndexOf("/") + 1).replace("-", " ")} of "${step.path}"`;
  const billing = { ...billingOf(about, options, cast), nameOf: ({ id }: { id: string }) => `Draft ${id}` };
  const recorded = { ...billing, winners: positionsOf(options, [count.winner]), preferred: count.preferred };
  const lack = lackIn(cast);
  if (lack) return { ...recorded, lack };
  const weightUnit = wholeUnit(ballots.map(({ weight }) => weight));
  const papers = ballots.map(({ cast, weight }) => ({
    value: rankingIn(cast),
    weight: Math.round(weight * weightUnit),
    voter: memberBehind(step.record, cast),
  }));
  const election = { title: "", options, ballots: { ...boxed("ranking", options, papers), weightUnit } };
  return confirmed(await pollOf(billing, election, ruleCalled("schulze"), { draw: count.draw }), recorded);
}

/** One for each round that was counted. */
export function draftPolls(step: Step): Promise<(Poll | Sealed)[]> {
  const { record, answers } = step;
  const asks = record.all("asked").filter((asked) => asked.key === "ballot" && isWithin(asked.step, step.path));
  const polls = asks.flatMap(({ step: path }) => {
    const outcome = outcomeAt(record, path);
    if (!isObject(outcome)) return [];
    const found = outcome as Partial<Polled & { round: Round; votes: Vote[] }>;
    if (found.poll?.count)
      return draftPoll(step, around(path), found.poll.count, groundBallots(step, path, found as Polled));
    if (!found.round?.count) return [];
    const weights = weightsIn(found.votes ?? []);
    const ballots = answers("ballot", path).map((cast) => ({ cast, weight: weights.get(cast.event.seat) ?? 1 }));
    return draftPoll(step, path, found.round.count, ballots);
  });
  return Promise.all(polls);
}
