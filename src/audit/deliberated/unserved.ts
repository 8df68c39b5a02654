import { range, ranked } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { beside, mix } from "../../opinion/quality/shuffles.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { percent } from "../../report/phrases.ts";
import { notChecked } from "../examiner.ts";
import { howOften, sentences } from "../phrases.ts";
import { isSealed, nameIn, type Poll, type Sealed, verdictOn } from "../polls/poll.ts";

/**
 * Ballots name no groups, but voters who back the same loser and no winner are one. They are owed it if their share of
 * the voters would buy it, which is justified representation (Aziz and others, 2017).
 */
export function unservedIn(poll: Poll | Sealed, seed: number): Verdict {
  if (isSealed(poll)) return notChecked("worst-off", poll.lack);
  const { election, winners, seats } = poll;
  const { starts, options, marks, weights, kind } = election.ballots;
  if ((seats === 1 && election.budget === undefined) || kind === "ranking" || kind === "score")
    return notChecked(
      "worst-off",
      "Ballots show a group only where voters back options for several seats or a budget.",
    );
  const [hasWon, total] = [new Set(winners), weights.reduce((all, weight) => all + weight, 0)];
  const isWinner = Uint8Array.from(election.options, (_, at) => Number(hasWon.has(at)));
  const priceOf = (option: number): number =>
    election.budget === undefined ? 1 / seats : (election.options[option]?.cost ?? 0) / election.budget;
  const losers = range(election.options.length).filter((option) => !hasWon.has(option) && priceOf(option) > 0);
  if (losers.length === 0) return notChecked("worst-off", "Every option won.");

  function countWith(chosen: Uint16Array): { unserved: number; backing: Float64Array } {
    const backing = new Float64Array(election.options.length);
    let unserved = 0;
    for (let ballot = 0; ballot < weights.length; ballot++) {
      const [start, end, share] = [
        starts[ballot] as number,
        starts[ballot + 1] as number,
        (weights[ballot] as number) / total,
      ];
      let isServed = start === end;
      for (let at = start; at < end && !isServed; at++)
        isServed = (marks[at] as number) > 0 && isWinner[chosen[at] as number] === 1;
      if (isServed) continue;
      unserved += share;
      for (let at = start; at < end; at++)
        if ((marks[at] as number) > 0)
          backing[chosen[at] as number] = (backing[chosen[at] as number] as number) + share;
    }
    return { unserved, backing };
  }

  const claimOf = (backing: Float64Array, option: number): number => (backing[option] as number) / priceOf(option);
  const strongest = (backing: Float64Array): number =>
    ranked(losers, (option) => claimOf(backing, option))[0] as number;
  const { unserved, backing } = countWith(options);
  const [option, dealt, random] = [strongest(backing), options.slice(), seeded("worst-off", seed)];
  const byLot = (): number => {
    const shuffled = countWith(mix(dealt, random)).backing;
    return claimOf(shuffled, strongest(shuffled));
  };
  const found = beside(claimOf(backing, option), byLot, "high", 4 * options.length + 1);
  const fine = (share: number): string => `${Number((100 * share).toPrecision(2))}%`;
  const isOwed = claimOf(backing, option) >= 1 - 1e-9;
  return verdictOn(poll, "worst-off", {
    flagged: isOwed,
    evidence: sentences(
      `${percent(unserved)} of the voters got nothing that they backed.`,
      unserved > 0 &&
        `The strongest claim among them is by the ${fine(backing[option] as number)} who backed ${nameIn(poll, option)}, which would take ${fine(priceOf(option))} of the ${election.budget === undefined ? "seats" : "budget"}.`,
      `That is ${percent(found.value)} of the voters needed to be owed it.`,
      isOwed &&
        "Their equal share would have paid for it, so the rule passed over a minority. This is a count, and holds whatever chance gives.",
      `With the marks dealt among the ballots by lot the strongest claim is ${percent(found.shuffled)}, and it is as high ${howOften(found.chance)}.`,
    ),
    figures: { ...found, unserved, option: election.options[option]?.id },
  });
}
