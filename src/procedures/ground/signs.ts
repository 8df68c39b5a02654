import type { Acts } from "../../core/acts.ts";
import type { Event } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { type Heads, isLeftBehind } from "../../opinion/quality/support.ts";
import type { GroundRound } from "./shape.ts";

// Signs in a round that the room needs a human mediator. docs/common-ground.md has the thresholds.

export type Sign = Acts["human-wanted"];

/** Fewer people than this show no trend. */
export const FEWEST_FOR_A_TREND = 5;

const shareOf = ({ accept, voted }: Pick<Heads, "accept" | "voted">): number => accept / voted;

/** A round counts only groups in which at least three voted. */
function leftBehind({ alone, byGroup }: GroundRound): Sign[] {
  return byGroup
    .filter((group) => alone && isLeftBehind(group, alone))
    .map(({ name, voted, object }) => ({ marker: "left-behind", count: object, of: voted, group: name }));
}

function oftenCorrected({ corrections }: GroundRound): Sign[] {
  const { compared = 0, corrected = 0 } = corrections ?? {};
  return compared >= FEWEST_FOR_A_TREND && 2 * corrected > compared
    ? [{ marker: "corrections", count: corrected, of: compared }]
    : [];
}

/** A round with nothing new to vote on leaves the last count standing. A room that mostly agrees needs no progress. */
function noProgress(round: GroundRound, last: GroundRound | undefined): Sign[] {
  const [before, after] = [last?.alone, round.turnout.asked > 0 ? round.alone : last?.alone];
  if (!before || !after || Math.min(before.voted, after.voted) < FEWEST_FOR_A_TREND) return [];
  const isStuck = shareOf(after) <= shareOf(before) && shareOf(after) < 2 / 3;
  return isStuck ? [{ marker: "no-progress", count: after.accept, of: after.voted }] : [];
}

export function signsInRound(record: RecordIndex, { step, key }: Event<"finished">): Sign[] {
  const number = Number(/^round-(\d+)$/.exec(key)?.[1]);
  if (!number || record.startOf(step)?.content?.procedure?.name !== "common-ground") return [];
  const [round, last] = [number, number - 1].map(
    (at) =>
      (record.find("finished", step, `round-${at}`)?.content?.outcome as { round: GroundRound } | undefined)?.round,
  );
  return round ? [...leftBehind(round), ...oftenCorrected(round), ...noProgress(round, last)] : [];
}
