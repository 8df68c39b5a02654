import type { RecordIndex } from "../../core/record.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import type { SolvedPlay } from "../../procedures/play/outcome.ts";
import { sideOf } from "../../report/proceedings/matters.ts";
import { outcomeAt } from "../../report/proceedings/readings.ts";
import { builtInAt } from "../../report/setup.ts";
import type { Bond, Party, Stand, Tie, Topic } from "../../report/stakeholders/shape.ts";
import { signTest } from "./chance.ts";

const ALLIED = 3 / 4;
const OPPOSED = 1 / 2;

/** Whether two moves in a game serve the players together. Undefined where the record cannot say. */
export type Serving = (one: Stand, other: Stand) => boolean | undefined;

/**
 * Two who both defect make the same move, and are no allies. So moves serve when they are parts of one outcome with
 * the highest total. Where every outcome has the same total, one player's gain is another's loss.
 */
export function servingIn(record: RecordIndex, moments: readonly { step: string }[]): Serving {
  return (one, other) => {
    const step = moments[one.moment]?.step ?? "";
    const play = builtInAt(record, step) === "play" ? outcomeAt<SolvedPlay>(record, step) : undefined;
    if (!play?.theory.best) return undefined;
    const { actions, best } = play.theory;
    const isPartOf = (profile: number[], { party, value }: Stand): boolean => {
      const player = play.players.findIndex(({ seat }) => seat === party);
      return player < 0
        ? profile.some((action, at) => actions[at]?.[action] === value)
        : actions[player]?.[profile[player] as number] === value;
    };
    const isConstant = best.outcomes.length === actions.reduce((all, { length }) => all * length, 1);
    return !isConstant && best.outcomes.some(({ profile }) => isPartOf(profile, one) && isPartOf(profile, other));
  };
}

interface Meeting {
  moment: number;
  isSame: boolean;
}

interface Pair {
  between: Tie["between"];
  all: Meeting[];
  /** The meetings that count toward the whole. */
  last: Map<unknown, Meeting>;
}

function countOf(meetings: readonly Meeting[]): { same: number; opposite: number; bond: Bond } {
  const same = meetings.filter(({ isSame }) => isSame).length;
  const share = same / meetings.length;
  return {
    same,
    opposite: meetings.length - same,
    bond: share >= ALLIED ? "allied" : share < OPPOSED ? "opposed" : "mixed",
  };
}

/** Every two parties that ever both took a side. Each turn of a game and each wording of a text counts by itself. */
export function tiesOf(parties: readonly Party[], matters: readonly Topic[], serve: Serving): Tie[] {
  const order = new Map(parties.map(({ id }, at) => [id, at]));
  const pairs = new Map<number, Pair>();
  for (const matter of matters) {
    const ends = new Map(matter.stands.map(({ party, value }) => [party, sideOf(value)]));
    const sided = matter.stands.filter(({ value }) => sideOf(value) !== 0);
    for (const [moment, stands] of groupBy(sided, (stand) => stand.moment)) {
      const sorted = ranked(stands, ({ party }) => -(order.get(party) as number));
      for (const [at, one] of sorted.entries()) {
        for (const other of sorted.slice(at + 1)) {
          const key = (order.get(one.party) as number) * parties.length + (order.get(other.party) as number);
          const pair: Pair = pairs.get(key) ?? { between: [one.party, other.party], all: [], last: new Map() };
          pairs.set(key, pair);
          const isSame = matter.isPlay ? serve(one, other) : sideOf(one.value) === sideOf(other.value);
          if (isSame === undefined) continue;
          const meeting = { moment, isSame };
          pair.all.push(meeting);
          if (matter.isPlay || matter.isAmended) pair.last.set(meeting, meeting);
          // A side that someone has left is not their last word, though they took no other.
          else if (ends.get(one.party) !== 0 && ends.get(other.party) !== 0) pair.last.set(matter, meeting);
        }
      }
    }
  }
  return ranked(pairs, ([key]) => -key).flatMap(([, { between, all, last }]) => {
    const byMoment = ranked(
      groupBy(all, ({ moment }) => moment),
      ([moment]) => -moment,
    );
    const course = byMoment.map(([moment, some]) => ({ moment, ...countOf(some) }));
    const whole = countOf([...last.values()]);
    const chance = rounded(signTest(Math.max(whole.same, whole.opposite), Math.min(whole.same, whole.opposite)), 6);
    return all.length > 0 ? [{ between, ...whole, chance, course }] : [];
  });
}

/** Joins the closest allies first, and only where every two of them are allied. Largest first. */
export function alliancesOf(ties: readonly Tie[]): string[][] {
  const allied = ties.filter(({ bond }) => bond === "allied");
  const isAllied = new Set(
    allied.flatMap(({ between }) => [JSON.stringify(between), JSON.stringify(between.toReversed())]),
  );
  const joined = new Map<string, string[]>();
  for (const { between } of ranked(allied, ({ same, opposite }) => same / sum([same, opposite, 1]))) {
    const [one, other] = between.map((id) => joined.get(id) ?? [id]) as [string[], string[]];
    if (one === other || !one.every((a) => other.every((b) => isAllied.has(JSON.stringify([a, b]))))) continue;
    const both = [...one, ...other];
    for (const id of both) joined.set(id, both);
  }
  return ranked(new Set(joined.values()), ({ length }) => length);
}
