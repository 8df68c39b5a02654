import { type Random, shuffled } from "../../../maths/random.ts";
import { sum } from "../../../maths/statistics.ts";
import { inputsOf } from "../../../models/local/embedder.ts";
import type { Checkpoint } from "../../../models/local/encoder/encoder.ts";
import type { DataSet } from "../../../report/training/shape.ts";
import { exportOrigins, type Origin } from "../../datasets.ts";
import type { Shop } from "../../shop.ts";
import { type Graded, withGrade } from "./searches.ts";

// The data set that tunes an embedder: how it is drawn from the searches, exported and learnt.

/** One search. Its cues are set against its own memories alone, since another search's may be of use to it too. */
export interface Lesson {
  origin: Origin;
  cues: string[];
  useful: string[];
  useless: string[];
}

/** Of each grade, so that a long episode costs no more to learn than a short one. */
const MOST = 3;

export function lessonFrom(search: Graded, episode: string, random: Random): Lesson {
  const some = (grade: "useful" | "akin" | "other"): string[] =>
    shuffled(withGrade(search, grade), random).slice(0, MOST);
  const { seat, ask, cues } = search;
  return { origin: { episode, seat, ask }, cues, useful: some("useful"), useless: [...some("akin"), ...some("other")] };
}

export async function exportLessons(shop: Shop, lessons: readonly Lesson[]): Promise<DataSet> {
  const lines = lessons.flatMap(({ origin, cues, useful, useless }) =>
    cues.flatMap((anchor) =>
      useful.flatMap((positive) => useless.map((negative) => ({ origin, triplet: { anchor, positive, negative } }))),
    ),
  );
  const [triplets, origins] = [lines.map(({ triplet }) => triplet), lines.map(({ origin }) => origin)];
  const files = [await shop.export("triplets.jsonl", triplets), await exportOrigins(shop, origins, "solver")];
  return { examples: lines.length, labelledBy: "solver", files };
}

/** The trainer gets the engine's own tokens, so both read a text alike. */
export async function learnLessons(shop: Shop, lessons: readonly Lesson[], base: Checkpoint): Promise<undefined> {
  const read = (texts: string[]): number[][][] => texts.map((text) => inputsOf(base, text));
  const rows = lessons.map(({ cues, useful, useless }) => ({
    cues: read(cues),
    useful: read(useful),
    useless: read(useless),
  }));
  const padded = (texts: number[][][]): number =>
    texts.flat().length * Math.max(...texts.flat().map(({ length }) => length));
  const sizes = rows.map(({ cues, useful, useless }) => sum([cues, [...useful, ...useless]].map(padded)));
  await shop.train({ method: "embedder", rows, tokens: sizes.reduce((a, b) => Math.max(a, b)) });
}
