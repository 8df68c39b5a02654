import { ranked } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { type Beside, beside, RARE } from "./shuffles.ts";

/** Some who could all hear each other. Speakers are numbered from 0, and some may have said nothing. */
export interface Floor {
  speakers: number;
  turns: readonly { speaker: number; words: number }[];
}

export interface Voice extends Beside {
  /** The fewest speakers who between them said half of what was said on their floors. */
  loudest: number;
  silent: number;
  isUnequal: boolean;
}

/** It is reached when one of five says three fifths of everything, and the others share the rest. */
const UNEQUAL = 0.5;

/** Gini's coefficient, scaled so that it is 1 when one has everything, however few they are. */
function giniOf(amounts: readonly number[]): number {
  const weighed = amounts.toSorted((a, b) => a - b).map((amount, at) => (2 * at - amounts.length + 1) * amount);
  return sum(weighed) / ((amounts.length - 1) * sum(amounts) || 1);
}

function totalsOf({ speakers, turns }: Floor, speakerOf: (turn: Floor["turns"][number]) => number): number[] {
  const totals = new Array<number>(speakers).fill(0);
  for (const turn of turns) {
    const speaker = speakerOf(turn);
    totals[speaker] = (totals[speaker] as number) + turn.words;
  }
  return totals;
}

function loudestOf(totals: readonly number[]): number {
  const loudestFirst = ranked(totals, Number);
  let count = 0;
  for (let left = sum(totals) / 2; left > 0; count++) left -= loudestFirst[count] as number;
  return count;
}

/** The inequality of words spoken, averaged over the floors, beside that with each turn given to a speaker by lot. */
export function voiceOn(floors: readonly Floor[], random: Random): Voice {
  const totals = floors.map((floor) => totalsOf(floor, ({ speaker }) => speaker));
  const found = beside(
    mean(totals.map(giniOf)),
    () => mean(floors.map((floor) => giniOf(totalsOf(floor, () => Math.floor(random() * floor.speakers))))),
    "high",
    sum(floors.map(({ speakers, turns }) => 10 * speakers + turns.length)),
  );
  return {
    ...found,
    loudest: sum(totals.map(loudestOf)),
    silent: totals.flat().filter((words) => words === 0).length,
    isUnequal: found.value >= UNEQUAL && found.chance <= RARE / 2,
  };
}
