import type { Decision } from "../../choice/decision.ts";
import { figure } from "../../choice/figures.ts";
import { named, type Sentence, say, spell, type Tie } from "../../choice/outcome.ts";
import type { Ballot } from "../../procedures/vote/vote.ts";

// A decision in words, the same on the page and at the terminal. `tally` loads this, so it imports little.

export const amount = (number: number): string =>
  number.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const some = (number: number, one: string, many = `${one}s`): string =>
  `${figure(number)} ${number === 1 ? one : many}`;
const few = (ids: readonly string[], most = 8): string =>
  `${ids.slice(0, most).join(", ")}${ids.length > most ? ` and ${ids.length - most} more` : ""}`;

export function namer({ options }: Pick<Decision, "options">): (option: string) => string {
  const names = new Map(options.map(({ id, name }) => [id, name || id]));
  return (option) => names.get(option) ?? option;
}

const LONGEST_NAME = 60;

/** A name as it stands in a sentence. */
export const shortened = (name: string): string =>
  name.length > LONGEST_NAME
    ? `${[...name]
        .slice(0, LONGEST_NAME - 10)
        .join("")
        .trimEnd()}…`
    : name;

/** Why each loser lost, under its id. */
export function lossLines(decision: Decision): string[] {
  const nameOf = namer(decision);
  return Object.entries(decision.whyNot).map(
    ([id, sentence]) => `  ${id}: ${spell(sentence, (one) => shortened(nameOf(one)))}`,
  );
}

export function tieInWords({ among, at, favoured, by }: Tie, seed: number): Sentence {
  const breaker = by === "draw" ? `the draw from seed ${seed}` : by;
  return say`${among.map(named)} tied ${at}. It went to ${favoured.map(named)}, by ${breaker}.`;
}

export function turnoutInWords({ turnout: { counted, blank, spoiled }, matched, delegation }: Decision): string {
  const parts = [
    `${some(counted, matched ? "gift" : "vote")} counted`,
    ...(delegation?.delegated ? [`${figure(delegation.delegated)} more delegated`] : []),
    ...(blank > 0 ? [`${figure(blank)} blank`] : []),
  ];
  return `${[...parts, `${spoiled > 0 ? figure(spoiled) : "none"} spoiled`].join(", ")}.`;
}

export function flowInWords({ delegation: flow }: Decision): string[] {
  if (!flow) return [];
  const { delegated, overridden, longestChain, cycles, deadEnds, power, topic } = flow;
  const [heaviest] = power.holders;
  return [
    `${some(delegated, "vote")} went through a delegate${topic ? ` on "${topic}"` : ""}, in chains of up to ${some(longestChain, "step")}.` +
      (overridden > 0 ? ` ${some(overridden, "direct vote")} overrode a delegation.` : ""),
    ...(heaviest
      ? [
          `The heaviest ballot, ${heaviest.voter}'s, holds ${Math.round(100 * heaviest.share)}% of the vote, and ${some(power.fewestForMajority, "ballot")} ${power.fewestForMajority === 1 ? "makes" : "make"} a majority. Power is as concentrated as among ${some(power.effectiveVoters, "equal voter")} (Gini ${power.gini}).`,
        ]
      : []),
    ...cycles.map(({ ring, weight }) => `${some(weight, "vote")} lost in a cycle: ${few(ring)}.`),
    ...deadEnds.map(
      ({ at, weight, voters }) =>
        `${some(weight, "vote")} lost at ${at}, who cast no valid ballot: those of ${few(voters)}.`,
    ),
  ];
}

/** Who really cast a procedure's ballots, where they are not all people. */
export function castInWords(ballot: Ballot): string[] {
  const { cast, people, margin } = ballot;
  const alone = people?.winners.length ? people.winners.map(namer(ballot)).join("; ") : "nothing";
  return [
    cast.proxies > 0 &&
      `This is an estimate: model proxies cast ${some(cast.proxies, "ballot")} for people who have not seen the options. Their accuracy on this vote is not measured.`,
    margin > 0 &&
      `The proxies are a random sample, weighted up to stand for all the respondents. That alone can move a share by ${some(Math.round(100 * margin), "point")}.`,
    cast.simulated > 0 &&
      `Simulated seats gave ${some(cast.simulated, "vote")}. That is no evidence of what real people think.`,
    people && `The ${some(cast.people, "person", "people")} who voted for themselves, counted alone, chose: ${alone}.`,
  ].filter((line) => typeof line === "string");
}

const SHOWN = 10;

function atMost(lines: readonly string[], what: string): string[] {
  return lines.length > SHOWN
    ? [...lines.slice(0, SHOWN), `and ${lines.length - SHOWN} more ${what} in the JSON and the report`]
    : [...lines];
}

export function decisionLines(decision: Decision): string[] {
  const { winners, matched, method, why, ties, spoiled, seed } = decision;
  const nameOf = namer(decision);
  const labelOf = (id: string): string => (nameOf(id) === id ? id : `${nameOf(id)} (${id})`);
  return [
    `${method.title}: ${winners.length === 0 ? "no winner" : matched ? "matched" : some(winners.length, "winner")}`,
    ...winners.map((id) => `  ${labelOf(id)}${matched ? `: ${amount(matched[id] ?? 0)}` : ""}`),
    "",
    ...why.map((sentence) => spell(sentence, nameOf)),
    ...atMost(
      ties.map((tie) => spell(tieInWords(tie, seed), nameOf)),
      "ties",
    ),
    ...atMost(flowInWords(decision), "losses"),
    turnoutInWords(decision),
    ...atMost(
      spoiled.map(({ place, reason }) => `  Spoiled, ${place}: ${reason}`),
      "spoiled",
    ),
  ];
}

/** The ballot with its voters' names for their ids, which in a room mean nothing to a reader. */
export function withNames(ballot: Ballot, nameOf: (seat: string) => string): Ballot {
  const { delegation: flow } = ballot;
  const lost = <Loss extends { voters: string[] }>(loss: Loss): Loss => ({ ...loss, voters: loss.voters.map(nameOf) });
  return {
    ...ballot,
    delegation: flow && {
      ...flow,
      cycles: flow.cycles.map((cycle) => ({ ...lost(cycle), ring: cycle.ring.map(nameOf) })),
      deadEnds: flow.deadEnds.map((end) => ({ ...lost(end), at: nameOf(end.at) })),
      power: { ...flow.power, holders: flow.power.holders.map((one) => ({ ...one, voter: nameOf(one.voter) })) },
    },
  };
}
