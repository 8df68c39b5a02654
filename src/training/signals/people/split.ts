import { digestOf } from "../../../core/digest.ts";
import { ranked } from "../../../maths/lists.ts";
import { seeded } from "../../../maths/random.ts";
import { wordsIn } from "../../../opinion/cues.ts";
import { count } from "../../../report/phrases.ts";
import type { Request } from "../../course.ts";

/** A person, or a room. */
export interface Case {
  id: string;
  /** The first thing that each of its people wrote. */
  words: string[];
}

export interface Split<One> {
  train: One[];
  test: One[];
  notes: string[];
}

const USUALLY_TESTED = 0.25;
/** Strangers may well give the same short answer. */
const TELLING_WORDS = 8;
/** Someone may take part twice. Beyond this share, the same material was put through again. */
const MOST_DROPPED = 0.2;

const marksOf = ({ words }: Case): string[] =>
  words.map(wordsIn).flatMap((all) => (all.length < TELLING_WORDS ? [] : digestOf(all)));

/** Deals the cases by lot. `nouns` name one and several. */
export function split<One extends Case>(
  all: readonly One[],
  { training, seed }: Request,
  nouns: [string, string],
): Split<One> {
  const counted = (n: number): string => count(n, ...nouns);
  const [wanted, tested = Math.ceil(USUALLY_TESTED * all.length)] = (["train", "test"] as const).map((key) => {
    const given = training.cases[key];
    if (given === undefined || (typeof given === "number" && given > 0)) return given;
    throw training.fault(["cases", key], `This must be a number of ${nouns[1]}, and at least 1.`, "Give one.");
  });
  if (tested + (wanted ?? 1) > all.length) {
    throw training.fault(
      training.cases.train || training.cases.test ? ["cases"] : ["signal", "people", "from"],
      `Only ${counted(all.length)} can be used, and it takes ${wanted ?? 1} to train on and ${tested} more to test on.`,
      "Give more rooms, or fewer cases.",
    );
  }
  const dealt = ranked(all, ({ id }) => seeded(seed, id)());
  const [test, rest] = [dealt.slice(0, tested), dealt.slice(tested).slice(0, wanted)];
  const seen = new Set(test.flatMap(marksOf));
  const train = rest.filter((one) => !marksOf(one).some((mark) => seen.has(mark)));
  const shared = rest.length - train.length;
  if (shared > MOST_DROPPED * rest.length) {
    throw training.fault(
      ["signal", "people", "from"],
      `The training and test cases overlap: ${shared} of ${counted(rest.length)} for training had the very words of someone in the test.`,
      "Leave out the rooms that repeat others.",
    );
  }
  const notes = shared > 0 ? [`Left out ${counted(shared)} with the very words of someone in the test.`] : [];
  return { train, test, notes };
}
