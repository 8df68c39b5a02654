import { range, ranked } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { type Beside, beside, mix, RARE } from "./shuffles.ts";

/** How some people rated a result. */
export interface Heads {
  voted: number;
  accept: number;
  object: number;
}

/** Two thirds of the group object, and over half of three or more others accept. `all` includes the group. */
export function isLeftBehind(group: Heads, all: Heads): boolean {
  const others = all.voted - group.voted;
  return 3 * group.object >= 2 * group.voted && others >= 3 && 2 * (all.accept - group.accept) > others;
}

export interface WorstOff<Group> extends Beside {
  group: Group;
  /** It is left behind, and either all of it objects or chance rarely leaves any group so low. */
  isShutOut: boolean;
}

/** The lowest share that accepts in any group, beside that with everyone's answers dealt among the groups by lot. */
export function worstOffAmong<Group extends Heads>(
  groups: readonly Group[],
  all: Heads,
  random: Random,
): WorstOff<Group> {
  const shareOf = ({ accept, voted }: Heads): number => accept / voted;
  const lowestFirst = ranked(groups, (one) => -shareOf(one));
  const group = lowestFirst.find((one) => isLeftBehind(one, all)) ?? (lowestFirst[0] as Group);
  const answers = range(all.voted).map((at) => Number(at < all.accept));
  const lowestByLot = (): number => {
    const deck = [...mix(answers, random)];
    return Math.min(...groups.map(({ voted }) => sum(deck.splice(0, voted)) / voted));
  };
  const found = beside(shareOf(group), lowestByLot, "low", 2 * all.voted);
  const isShutOut = isLeftBehind(group, all) && (found.chance <= RARE || group.object === group.voted);
  return { ...found, group, isShutOut };
}
