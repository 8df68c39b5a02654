import type { Election } from "../election.ts";
import { type Outcome, type Sentence, say, type Terms, UNTOLD } from "../outcome.ts";
import { contest, headToHead, pairwisePicture } from "./head-to-head.ts";
import { lockInTurn, possibleWinners, winsByMargin } from "./locking.ts";
import { pairwise, smithSet } from "./pairwise.ts";
import { ascending, drawnForFirst, forLosers, lostTheDraw, namesIn } from "./words.ts";

/** Locks in head-to-head wins from the widest margin down, skipping any that would close a cycle. Tideman (1987). */
export function countRankedPairs(election: Election, { draw, winnersOnly }: Terms): Outcome {
  const names = namesIn(election);
  const { one, all } = names;
  const table = pairwise(election);
  // No cycle leaves the Smith set and comes back, so the wins within it decide.
  const smith = smithSet(table);
  const contenders = draw.filter((option) => smith.includes(option));
  const groups = winsByMargin(table, contenders);
  const { top, kept, dropped } = lockInTurn(table.length, groups.flat(), contenders);
  const winner = top[0] as number;
  if (winnersOnly) return { ...UNTOLD, winners: [names.id(winner)] };
  const { possible, complete } = possibleWinners(table.length, groups, contenders);

  const why = [headToHead(election, table, winner)];
  if (contenders.length > 1) {
    why.push(say`Wins were locked in from the widest margin down, and none stands against ${one(winner)}.`);
    const overruled = dropped.filter(([, loser]) => loser === winner).map(([rival]) => rival);
    if (overruled.length > 0)
      why.push(
        say`${one(winner)} loses head to head to ${all(overruled)}, but locking that in would have closed a cycle of wins at least as wide.`,
      );
  }
  if (possible.length > 1 && !complete) {
    const others = all(ascending(possible.filter((option) => option !== winner)));
    why.push(say`Equal margins could be put in too many orders to rule out ${others}.`);
  }

  const whyNot = (loser: number): Sentence => {
    if (top.includes(loser)) return lostTheDraw(names, loser);
    const rival = kept.find((win) => win[1] === loser)?.[0] ?? winner;
    const luck = complete && possible.includes(loser) ? " It could have won under another draw." : "";
    return say`${one(loser)} loses to ${one(rival)} head to head, by ${contest(election, table, loser, rival)}, and that defeat was locked in.${luck}`;
  };

  return {
    winners: [names.id(winner)],
    ties: drawnForFirst(names, possible, winner),
    why,
    whyNot: forLosers(election, [winner], whyNot),
    pictures: [pairwisePicture(election, table)],
    ...(complete && { alternatives: ascending(possible).map((option) => [names.id(option)]) }),
  };
}
