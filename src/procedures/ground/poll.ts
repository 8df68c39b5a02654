import type { Part } from "../../core/events.ts";
import type { Table } from "../../core/procedure.ts";
import { mean, rounded, sum } from "../../maths/statistics.ts";
import { accepts, accuracyOf, objects } from "../../opinion/accuracy.ts";
import { disclosable } from "../../opinion/disclosure.ts";
import type { Heads } from "../../opinion/quality/support.ts";
import {
  ballotOn,
  countOf,
  type Ranked,
  silentAmong,
  type Tally,
  tally,
  type Vote,
  votesIn,
} from "../mediate/ballot.ts";
import { type Draft, textOf } from "../mediate/drafts.ts";
import { type Support, supportFor } from "../mediate/support.ts";
import { seatProxies, type Voter } from "../opinions/panel.ts";
import { FEWEST } from "./agreement.ts";
import { isAgent, peopleAt } from "./opinions.ts";
import * as say from "./prompts.ts";
import type { Corrections, Footing, Poll } from "./shape.ts";
import { totalsOf } from "./totals.ts";

/** In a room the ballot opens after this long, with the guesses that are in. */
const GUESSING_MINUTES = 2;

/** No person's ballot is in it. */
export interface Polled {
  poll: Poll;
  support: Support;
  /** Each with the members that its group had, since an erasure may have the groups formed again. */
  tallies: { members: string[]; tally: Tally | null }[];
  /** The ballots of agents and of respondents' proxies, by which critics are chosen. */
  models: Vote[];
}

/** A proxy for each person who gave an opinion or, beyond the budget, for a fresh sample of them. */
function seatOwnProxies(table: Table, { hearing, chosen }: Footing): Voter[] {
  const opinions = new Map(hearing.opinions.map((opinion) => [opinion.seat.id, opinion]));
  const known = peopleAt(table).filter(({ id }) => opinions.has(id));
  if (known.length === 0 || chosen.proxies === 0) return [];
  return seatProxies(table, [known], chosen.proxies).map(({ seat, member }) => {
    const { quote, reasons = [] } = opinions.get(member.id) ?? {};
    const parts = [quote ?? [], reasons].flat().map((text): Part => ({ kind: "text", text }));
    table.tell(`opinion-${member.id}`, parts, [seat]);
    return { seat, member };
  });
}

function headsOf(votes: readonly Vote[], draft: string): Heads {
  const ratings = votes.map((vote) => vote.ratings[draft] as number);
  return { voted: votes.length, accept: ratings.filter(accepts).length, object: ratings.filter(objects).length };
}

function correctionsIn(
  table: Table,
  guesses: readonly Vote[],
  own: readonly Vote[],
  ids: readonly string[],
): Corrections | null {
  const guessed = new Map(guesses.map(({ member, ratings }) => [member.id, ratings]));
  const pairs = own.flatMap(({ member, ratings }) => {
    const guess = guessed.get(member.id);
    const listed = (all: Vote["ratings"]): number[] => ids.map((id) => all[id] as number);
    return guess ? [{ actual: listed(ratings), predicted: listed(guess) }] : [];
  });
  if (pairs.length < FEWEST) return null;
  const gaps = pairs.map(({ actual, predicted }) =>
    mean(actual.map((one, at) => Math.abs(one - (predicted[at] as number)))),
  );
  const found = accuracyOf(pairs, table.random("intervals"));
  return {
    compared: pairs.length,
    corrected: gaps.filter((gap) => gap > 1).length,
    gap: rounded(mean(gaps)),
    accuracy: found && {
      own: found.own,
      others: found.others,
      gain: found.gain,
      people: found.people,
      shareError: found.shareError,
    },
  };
}

/** Proxies guess, and then everyone rates and ranks the drafts, seeing their own proxy's guess. */
export async function holdPoll(
  table: Table,
  footing: Footing,
  drafts: readonly Draft[],
  notes: readonly string[],
): Promise<Polled> {
  const { chosen, panel, groups } = footing;
  const form = ballotOn(drafts);
  const proxies = seatOwnProxies(table, footing);
  const seatsOf = (voters: readonly Voter[]): Voter["seat"][] => voters.map(({ seat }) => seat);
  const guessing = await table.askAll("guess", seatsOf(proxies), form, {
    title: say.GUESSING,
    minutes: GUESSING_MINUTES,
  });
  const guesses = votesIn(guessing.answers, proxies);

  const people = peopleAt(table).flatMap((seat) => (seat.erased ? [] : [{ seat, member: seat }]));
  const agents = table.members.filter(isAgent).map((seat) => ({ seat, member: seat }));
  const forPeople = [
    say.BLIND,
    say.ONLY_TOTALS,
    ...(chosen.standIns && guesses.length > 0 ? [say.STANDS_IN] : []),
    ...notes,
  ];
  const { answers } = await table.askAll("ballot", seatsOf([...people, ...agents, ...panel]), form, {
    title: say.BALLOT,
    show: forPeople.map((text) => ({ kind: "text", text, notice: true })),
    estimate: proxies.length > 0 ? "guess" : undefined,
  });
  const [own, simulated, absent] = [people, agents, panel].map((voters) => votesIn(answers, voters)) as [
    Ranked[],
    Ranked[],
    Ranked[],
  ];

  const voted = new Set(own.map(({ member }) => member.id));
  // Guesses fill gaps in a vote. They do not make one where nobody in the room voted.
  const standIns = chosen.standIns && own.length > 0 ? guesses.filter(({ member }) => !voted.has(member.id)) : [];
  const isReal = footing.hearing.isReal || people.length > 0;
  const counted = isReal ? [...own, ...standIns, ...absent] : simulated;
  const count = counted.length > 0 ? countOf(table, counted, drafts) : null;
  const winner = drafts.find(({ id }) => id === count?.winner);
  const among = (votes: readonly Vote[]): Vote[][] =>
    groups.map(({ members }) => {
      const ids = new Set(members);
      return votes.filter(({ member }) => ids.has(member.id));
    });
  const owns = among(own);
  const sizes = owns.map(({ length }) => length);
  // Those who are in no group could be worked out in the same way.
  const shown = disclosable([...sizes, own.length - sum(sizes)], own.length, FEWEST);
  const asked = isReal ? [...people, ...panel] : agents;
  const ids = drafts.map(({ id }) => id);
  const poll: Poll = {
    count,
    tallies: Object.fromEntries(ids.map((id) => [id, tally(counted, id)])),
    failed: asked.length - counted.length,
    silent: silentAmong(asked, counted),
    isEstimate: counted.length > own.length,
    turnout: {
      asked: people.length,
      people: own.length,
      standIns: standIns.length,
      respondents: absent.length,
      agents: simulated.length,
    },
    alone: winner && own.length > 0 ? { winner: countOf(table, own, drafts).winner, ...headsOf(own, winner.id) } : null,
    byGroup: groups.flatMap(({ name }, at) => {
      const theirs = owns[at] as Vote[];
      return winner && shown.has(at) ? [{ name, ...headsOf(theirs, winner.id) }] : [];
    }),
    agents: winner ? tally(simulated, winner.id) : null,
    corrections: correctionsIn(table, guesses, own, ids),
  };
  if (winner) table.tell("leading", [{ kind: "text", title: say.LEADING, text: textOf(winner) }, ...totalsOf(poll)]);
  const support = supportFor(winner?.id, asked, counted, { accuracy: null, trial: null });
  return {
    poll,
    support: { ...support, simulated: poll.agents, measured: absent.length === 0 && Boolean(poll.corrections) },
    tallies: among(counted).map((votes, at) => {
      const isShown = winner && (sizes[at] === 0 || shown.has(at));
      return { members: groups[at]?.members ?? [], tally: isShown ? tally(votes, winner.id) : null };
    }),
    models: [...simulated, ...absent],
  };
}
