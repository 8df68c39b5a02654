import { nearest } from "../../../agents/mind/memory.ts";
import type { Memory } from "../../../agents/mind/past.ts";
import type { Instruments } from "../../../core/procedure.ts";
import { mean } from "../../../maths/statistics.ts";
import type { Vector } from "../../../maths/vectors.ts";
import type { Mark } from "../../course.ts";
import { type Graded, withGrade } from "./searches.ts";
import type { Labelled } from "./useful.ts";

// How much of what was useful a search brings back.

/** A seat recalls only so many, so a search is perfect once it has that many useful memories, or all that there are. */
const shareOf = (found: number, search: Graded): number =>
  found / Math.min(search.count, withGrade(search, "useful").length);

const recallOf = (recalled: readonly { text: string }[], search: Graded): number =>
  shareOf(recalled.filter(({ text }) => withGrade(search, "useful").includes(text)).length, search);

/** What drawing by lot among so many memories, the useful ones among them, would get on average. */
const byLot = (among: number, search: Graded): number =>
  shareOf(Math.min(search.count / among, 1) * withGrade(search, "useful").length, search);

const BASELINES: Record<string, (search: Graded) => number> = {
  "With no embedder: by lot": (search) => byLot(search.memories.length, search),
  "With no embedder: the newest": (search) => recallOf(search.memories.slice(0, search.count), search),
  "With no embedder: by lot among the useful kind": (search) =>
    byLot(withGrade(search, "useful", "akin").length, search),
};

const WHERE: Record<Labelled, string> = { play: "Recall in games", negotiate: "Recall in negotiations" };

/** The recall of each of an episode's searches, as the agent's own `nearest` makes them. */
export async function recallsOf(searches: readonly Graded[], embed: Instruments["embed"]): Promise<number[]> {
  const texts = [...new Set(searches.flatMap(({ cues, memories }) => [...cues, ...memories.map(({ text }) => text)]))];
  const vectors = new Map((await embed(texts)).map((vector, at) => [texts[at], vector]));
  const known: Instruments["embed"] = async (some) => some.map((text) => vectors.get(text) as Vector);
  return Promise.all(
    searches.map(async (search) => {
      const memories = search.memories.map(({ text }): Memory => ({ id: "", key: "", kind: "heard", text }));
      return recallOf(await nearest(memories, search.cues, search.count, known), search);
    }),
  );
}

/** A case's value is the mean over its searches. `recalls` is laid out as `cases` is. */
export function recallMarks(cases: readonly Graded[][], recalls: readonly number[][]): Mark[] {
  const mark = (name: string, values: (searches: Graded[], at: number) => number[]): Mark => ({
    name,
    sample: cases.map(values).map((all) => (all.length > 0 ? mean(all) : null)),
  });
  const procedures = [...new Set(cases.flat().map(({ procedure }) => procedure))];
  return [
    mark("Recall of useful memories", (_, at) => recalls[at] ?? []),
    ...(procedures.length > 1 ? procedures : []).map((one) =>
      mark(WHERE[one], (searches, at) => (recalls[at] ?? []).filter((_, index) => searches[index]?.procedure === one)),
    ),
    ...Object.entries(BASELINES).map(([name, baseline]) => ({
      ...mark(name, (searches) => searches.map(baseline)),
      isYardstick: true as const,
    })),
  ];
}
