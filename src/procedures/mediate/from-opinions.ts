import type { Part } from "../../core/events.ts";
import type { Answer, Table } from "../../core/procedure.ts";
import type { Words } from "../../core/words.ts";
import { ranked } from "../../maths/lists.ts";
import { amendments } from "../../opinion/amendments.ts";
import { motionOf } from "../../opinion/motion.ts";
import { assemble, type Point, pointsOf, type Recipe } from "../../opinion/points.ts";
import type { Debate } from "../debate/floor.ts";
import type { Group, Groups } from "../opinions/delegates.ts";
import { standalone, type Voices } from "../opinions/voices.ts";
import type { Draft, Proposal } from "./drafts.ts";
import { findingsOn } from "./findings.ts";
import type { Material } from "./material.ts";
import { distancesIn } from "./opening.ts";
import * as say from "./prompts.ts";
import { askCritics, criticsOf } from "./revision.ts";
import { pointCount, type Settings } from "./settings.ts";

/** The points that people made, each in one person's words. */
export interface Said {
  voices: Voices;
  points: readonly Point[];
  wordsOf(point: Point): Words;
}

function pointsShown({ points, wordsOf }: Said): Part[] {
  const parts = ranked(
    points.filter(({ quality }) => quality > 0),
    (point) => point.quality * point.for.length,
  ).map(
    (point): Part => ({
      kind: "text",
      title: say.madeBy(point.for.length, point.against.length),
      text: wordsOf(point),
    }),
  );
  return [{ kind: "text", text: say.READING, notice: true }, { kind: "text", text: say.POINTS }, ...parts];
}

/** Each is for another way of counting the people. */
function assembled(
  { voices, points, wordsOf }: Said,
  groups: readonly Group[],
  debate: Debate | null,
  size: number,
): Proposal[] {
  const groupOf = new Map(groups.flatMap(({ members }, index) => members.map((id) => [id, index])));
  const byGroup =
    (weights: readonly number[]): Recipe["weight"] =>
    (voice) =>
      weights[groupOf.get(voices.seatOf(voice).id) ?? -1] ?? 1;
  const distances = distancesIn(debate);
  const furthest = Math.max(...distances, 1e-9);
  const plain = { size, least: voices.leastSupport, weight: () => 1 };
  const widest = assemble(points, plain);
  const picks: [Proposal["origin"], number[]][] = [
    ["widest", widest],
    ["groups", assemble(points, { ...plain, weight: byGroup(groups.map(({ members }) => 1 / members.length)) })],
    ["holdouts", assemble(points, { ...plain, weight: byGroup(distances.map((gap) => 1 + (2 * gap) / furthest)) })],
    ["alternative", assemble(points, { ...plain, avoid: widest.slice(-1) })],
  ];
  return picks.map(([origin, chosen]) => ({
    origin,
    source: null,
    sentences: chosen.map((index) => wordsOf(points[index] as Point)),
    cut: [],
  }));
}

/** The winner with a sentence that critics miss, and without one that they oppose. */
async function amended(
  table: Table,
  { voices, points, wordsOf }: Said,
  { sentences, source }: Draft,
  critiques: readonly Answer<string>[],
): Promise<Proposal[]> {
  const standing = table.spell(sentences);
  const excluded = points.flatMap((point) => (standing.includes(table.spell(wordsOf(point))) ? point.excludes : []));
  const offered = points.filter(
    (point, index) =>
      point.quality > 0 &&
      !excluded.includes(index) &&
      point.for.length >= Math.max(voices.leastSupport, 2 * point.against.length),
  );
  const { add, remove } = await table.derive("amendments", async (instruments) => {
    const texts = { draft: sentences, critiques: critiques.map(({ quote }) => quote), offered: offered.map(wordsOf) };
    return amendments(table.spell(texts), await voices.read(instruments), instruments.compare);
  });
  const addition = offered[add ?? -1];
  return [
    { origin: "added", source, sentences: addition ? [...sentences, wordsOf(addition)] : [], cut: [] },
    { origin: "trimmed", source, sentences: remove === null ? [] : sentences.toSpliced(remove, 1), cut: [] },
  ];
}

export async function fromOpinions(
  table: Table,
  voices: Voices,
  { groups, sides }: Groups,
  chosen: Pick<Settings, "sentences" | "critics">,
): Promise<Material & Said> {
  const points = await table.derive("points", async (instruments) => {
    const corpus = await voices.read(instruments);
    return pointsOf(corpus, pointCount(chosen), instruments.compare, table.random("points"));
  });
  const said: Said = { voices, points, wordsOf: ({ place }) => standalone(table, voices.cite(place).quote) };
  // A proxy whose person only voted has no words to criticise with.
  const writers = new Set(voices.all.map(({ seat }) => seat.id));
  const critics: Material["critics"] = (_, votes, draft) =>
    criticsOf(
      votes.filter(({ seat, member }) => seat.speaksFor === undefined || writers.has(member.id)),
      draft,
      chosen.critics,
    );
  return {
    ...said,
    size: chosen.sentences,
    shown: pointsShown(said),
    aims: [],
    filled: false,
    withoutWinner: async () => ({ dissent: [], leftOut: [] }),
    assembled(debate) {
      const own = assembled(said, groups, debate, chosen.sentences);
      // People who only said yes or no have no sentences to offer.
      const motion =
        sides && sides.yes.length > sides.no.length && own[0]?.sentences.length === 0 && motionOf(table.question);
      return motion ? [{ origin: "motion", source: null, sentences: [motion], cut: [] }] : own;
    },
    screened: async (_, written) => written,
    critics,
    amended: (inner, winner, critiques) => amended(inner, said, winner, critiques),
    async findings(inner, draft, objectors) {
      const reasons = await askCritics(inner, critics(inner, objectors, draft), draft, say.OBJECTION);
      return findingsOn(inner, said, draft, objectors, reasons);
    },
  };
}
