import { groupBy } from "../../maths/lists.ts";
import { mean } from "../../maths/statistics.ts";
import { centroid, dot, minus, type Vector } from "../../maths/vectors.ts";
import { sentencesOf } from "../sentences.ts";
import type { Embed } from "../themes/pool.ts";
import type { Passage, Written } from "../themes/shape.ts";
import { ORDINARY, TELLING } from "./examples.ts";

// No list holds every trade, ailment and landmark. So embeddings also look for sentences that are like telling ones.

const OF_ONESELF = /\b(?:I|[Mm]y|me|[Mm]ine|[Ww]e|[Oo]urs?)\b|^i\b/;
const NO_FACT =
  /\?$|^(?:if|suppose|imagine|say|perhaps|maybe|for (?:example|instance))\b|\bwe (?:need|should|must|could)\b/i;
/** On a scale from -1 for the ordinary examples to 1 for the telling ones. */
const THRESHOLD = 0.2;
const [PENALTY, SWEEPS] = [1, 30];

/** Ridge regression on the examples, by descent on the dual, so that the time is linear in an embedder's dimensions. */
async function scorer(embed: Embed): Promise<(vector: Vector) => number> {
  const vectors = await embed([...TELLING, ...ORDINARY]);
  const centre = centroid(vectors);
  const points = vectors.map((vector) => minus(vector, centre));
  // Embedders differ in how far apart they set texts.
  const penalty = PENALTY * mean(points.map((point) => dot(point, point))) || PENALTY;
  const [weights, duals] = [new Float32Array(centre.length), points.map(() => 0)];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [at, point] of points.entries()) {
      const [label, dual] = [at < TELLING.length ? 1 : -1, duals[at] as number];
      const step = (label - dot(weights, point) - penalty * dual) / (dot(point, point) + penalty);
      duals[at] = dual + step;
      for (let i = 0; i < point.length; i++) weights[i] = (weights[i] as number) + step * (point[i] as number);
    }
  }
  const offset = dot(weights, centre);
  return (vector) => dot(weights, vector) - offset;
}

/** The English sentences in the first person that read like an account of who the writer is. */
export async function personalIn(answers: readonly Written[], embed: Embed): Promise<Passage[]> {
  const own = answers.flatMap(({ text: whole, ...answer }) =>
    sentencesOf(whole).flatMap(({ text, from }) =>
      OF_ONESELF.test(text) && !NO_FACT.test(text)
        ? { text, ...answer, span: [from, from + text.length] as const }
        : [],
    ),
  );
  // What three people wrote word for word is a campaign's, and tells of none of them.
  const texts = [...groupBy(own, ({ text }) => text)].flatMap(([text, uses]) =>
    new Set(uses.map(({ response }) => response)).size < 3 ? text : [],
  );
  if (texts.length === 0) return [];
  const [score, vectors] = [await scorer(embed), await embed(texts)];
  const telling = new Set(texts.filter((_, at) => score(vectors[at] as Vector) > THRESHOLD));
  return own.flatMap(({ text, ...passage }) => (telling.has(text) ? passage : []));
}
