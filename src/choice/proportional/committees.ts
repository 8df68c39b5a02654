import { fraction, toNumber, ZERO } from "../../maths/fraction.ts";
import { counted, figure } from "../figures.ts";
import { named, type Outcome, type Round, type Sentence, say } from "../outcome.ts";
import { alternativesOf, listed } from "./alternatives.ts";
import { type Contest, type Entrant, idsOf, namesOf, othersThan, type Tied, tieAmong } from "./contest.ts";
import { evenLedger, type Ledger } from "./ledger.ts";
import { afterLoading, lightest, loadsFrom } from "./loads.ts";
import { buyWith, pursesAfter } from "./shares.ts";
import { Spending } from "./spending.ts";
import { apart, inVoters, NO_VOTES, sharedWith, supportersOf } from "./wording.ts";

interface Seat {
  tied: Tied;
  /** The effective votes of all who were still standing. */
  votes: Map<Entrant, number>;
  how: string;
}

const winnersOf = (seats: Seat[]): Entrant[] => seats.map(({ tied }) => tied[0]);

function filledByLoads(contest: Contest, filled: Seat[], start: Ledger): Seat[] {
  const seats = [...filled];
  for (let loads = start; seats.length < contest.budget; ) {
    const standing = othersThan(contest, winnersOf(seats));
    const { tied, votes } = lightest(contest, loads, standing);
    const shown = new Map(standing.map((one, at) => [one, inVoters(contest, votes[at] as number)]));
    seats.push({ tied, votes: shown, how: filled.length > 0 ? ", by Phragmén's rule" : "" });
    loads = afterLoading(contest, loads, tied[0]);
  }
  return seats;
}

function roundOf({ tied: [winner], votes, how }: Seat): Round {
  const totals = Object.fromEntries(Array.from(votes, ([{ id }, total]) => [id, Number(total.toPrecision(9))]));
  const what =
    winner.weight === 0
      ? say`${named(winner.id)} was elected without a vote, as nobody with one was left.`
      : say`${named(winner.id)} was elected with ${figure(totals[winner.id] as number)} in effective votes${how}.`;
  return { totals, exhausted: 0, elected: [winner.id], eliminated: [], what };
}

function lastSeat({ tied, votes }: Seat, loser: Entrant): Sentence {
  const [winner] = tied;
  if (tied.includes(loser)) return say`It tied with ${named(winner.id)} for the last seat, and lost the tie-break.`;
  const [own, best] = apart(votes.get(loser) as number, votes.get(winner) as number);
  return say`For the last seat its effective votes were ${own}, against ${best} for ${named(winner.id)}.`;
}

function outcomeOf(
  contest: Contest,
  seats: Seat[],
  start: "shares" | "loads",
  how: Sentence[],
  reason: (loser: Entrant) => Sentence,
): Outcome {
  const winners = winnersOf(seats);
  const ties = seats.flatMap(({ tied }, seat) => tieAmong(tied, `for seat ${seat + 1}`));
  const whyNot = othersThan(contest, winners).map((loser) => [loser.id, loser.weight > 0 ? reason(loser) : NO_VOTES]);
  return {
    winners: idsOf(winners),
    ties,
    why: [say`${namesOf(winners)} ${winners.length === 1 ? "was elected" : "were elected, in that order"}.`, ...how],
    whyNot: Object.fromEntries(whyNot),
    pictures: [{ kind: "rounds", unit: "effective votes", quota: null, rounds: seats.map(roundOf) }],
    ...(ties.length === 0
      ? { alternatives: listed([winners]) }
      : !contest.winnersOnly && alternativesOf(contest, start)),
  };
}

export function phragmen(contest: Contest): Outcome {
  const seats = filledByLoads(contest, [], evenLedger(contest, ZERO));
  const how = [
    say`Each seat is a load that its winner's supporters share. It went to the candidate whose supporters would then carry the least each, so voters who already had winners counted for less.`,
  ];
  return outcomeOf(contest, seats, "loads", how, (loser) => [
    ...sharedWith(contest, loser, winnersOf(seats)),
    " ",
    ...lastSeat(seats.at(-1) as Seat, loser),
  ]);
}

/** Seats that nobody can afford are filled by Phragmén's rule, as Peters and Skowron (2020) propose. */
export function equalSharesCommittee(contest: Contest): Outcome {
  const share = fraction(contest.budget, contest.weight);
  const spending = new Spending(contest, toNumber(share));
  const bought: Seat[] = [];
  for (const tied of buyWith(contest, share, true)) {
    const votesOf = (one: Entrant): number => inVoters(contest, 1 / spending.rateOf(one)) / contest.valueUnit;
    const votes = new Map(othersThan(contest, winnersOf(bought)).map((one) => [one, votesOf(one)]));
    bought.push({ tied, votes, how: "" });
    spending.buy(tied[0]);
  }
  const open = contest.budget - bought.length;
  const loads = (): Ledger => loadsFrom(pursesAfter(contest, evenLedger(contest, share), winnersOf(bought)), share);
  const seats = open > 0 ? filledByLoads(contest, bought, loads()) : bought;

  const inShares = (amount: number): number => inVoters(contest, amount / toNumber(share));
  const how = [
    say`Every voter had one share to spend, and a seat cost ${counted(inShares(1), "share")}. Each seat went to the candidate with the most votes among those whose supporters could pay. A supporter who could not pay their full part gave what they had, and counted for that much less.`,
  ];
  if (open > 0)
    how.push(
      say`With ${counted(open, "seat")} open, no candidate's supporters could pay. Phragmén's rule went on from there, favouring the voters who had spent least.`,
    );
  return outcomeOf(contest, seats, "shares", how, (loser) => {
    const [left, price] = apart(inShares(spending.heldFor(loser)), inShares(1));
    const outlay = spending.outlayOf(loser, (amount) => figure(inShares(amount)));
    const start = `In shares, a seat cost ${price}, and its ${supportersOf(contest, loser)} had ${left}`;
    const short = outlay.length > 0 ? [`${start} left after spending `, ...outlay, "."] : [`${start}.`];
    const last = seats.at(-1) as Seat;
    return open > 0 || last.tied.includes(loser) ? [...short, " ", ...lastSeat(last, loser)] : short;
  });
}
