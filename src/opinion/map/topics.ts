import { kMeans, nearest, silhouette } from "../../maths/kmeans.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { type Random, sample } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { centroid, dot, minus, scaled, unit, type Vector } from "../../maths/vectors.ts";
import { languageOf } from "../languages.ts";
import type { Topic } from "./shape.ts";
import { namesOf } from "./topic-names.ts";

const MOST_TOPICS = 20;
const FEWEST_STATEMENTS = 3;
/** Topics are found among at most this many statements, and the others join the nearest. */
const FITTED = 1000;
const NEIGHBOURS = 10;
const WALK = 60;
/** A language stands apart if this share of its statements have their nearest neighbour in it. */
const INSULAR = 0.9;

interface Item {
  id: string;
  text: string;
  vector: Vector;
}

/** A reader can take in about the root of half the statements. */
const usualCount = (statements: number): number => Math.min(Math.sqrt(statements / 2), MOST_TOPICS);

/**
 * Takes out what all the statements share, which is the conversation's subject. Some embedders also give each language
 * a direction of its own. That goes too, unless so few use the language that they may simply share a topic.
 */
function centred(items: readonly Item[], random: Random): Item[] {
  const languages = groupBy(items, ({ text }) => languageOf(text));
  const some = sample(items, FITTED, random);
  const subject = centroid(items.map(({ vector }) => vector));
  return [...languages].flatMap(([language, own]) => {
    const members = new Set(own);
    const keepsToItself = (item: Item): number => {
      const [closest] = ranked(
        some.filter((other) => other !== item),
        ({ vector }) => dot(item.vector, vector),
      );
      return Number(members.has(closest as Item));
    };
    const isLarge = language !== null && own.length >= (1.5 * items.length) / usualCount(items.length);
    const isApart = isLarge && mean(sample(own, 50, random).map(keepsToItself)) >= INSULAR;
    const centre = isApart ? centroid(own.map(({ vector }) => vector)) : subject;
    return own.map((item) => ({ ...item, vector: unit(minus(item.vector, centre)) }));
  });
}

/** Each statement's links to its nearest neighbours and theirs to it, weighted by cosine. */
function linksOf(vectors: readonly Vector[]): Map<number, number>[] {
  const reach = Math.min(NEIGHBOURS, Math.ceil(Math.sqrt(vectors.length)));
  const links = vectors.map(() => new Map<number, number>());
  vectors.forEach((vector, from) => {
    const cosines = vectors.map((other) => dot(vector, other));
    for (const to of ranked(cosines.keys(), (other) => cosines[other] as number).slice(0, reach + 1)) {
      const weight = Math.max(cosines[to] as number, 1e-3);
      links[from]?.set(to, weight);
      links[to]?.set(from, weight);
    }
  });
  return links;
}

/** The leading eigenvectors of the normalised links, by orthogonal iteration.  */
function spectrumOf(links: readonly Map<number, number>[], count: number, random: Random): Vector[] {
  const roots = links.map((own) => Math.sqrt(sum([...own.values()])));
  const rows = links.map((own, from) => ({
    others: [...own.keys()],
    weights: Array.from(own, ([to, weight]) => weight / (roots[from] as number) / (roots[to] as number)),
  }));
  // Keeping a share of each value makes the eigenvalues positive, so the largest are also the leading ones.
  const step = (axis: Vector): Vector =>
    axis.map((value, at) => {
      const { others, weights } = rows[at] as (typeof rows)[0];
      return others.reduce(
        (total, other, link) => total + (weights[link] as number) * (axis[other] as number),
        value / 2,
      );
    });
  let axes: Vector[] = range(count).map(() => Float32Array.from(links, () => random() - 0.5));
  for (const _ of range(WALK)) {
    const next: Vector[] = [];
    for (const axis of axes) {
      next.push(unit(next.reduce((rest, done) => minus(rest, scaled(done, dot(rest, done))), step(step(axis)))));
    }
    axes = next;
  }
  return axes;
}

/**
 * Spectral clustering (Ng, Jordan and Weiss, 2001). A short statement's vector owes much to its wording, so k-means on
 * the vectors depends on its start, while chains of neighbours hold a subject together. The silhouette picks the number.
 */
function clustersOf(items: readonly Item[], random: Random): Item[][] {
  const vectors = items.map(({ vector }) => vector);
  const most = Math.min(MOST_TOPICS, Math.floor(items.length / FEWEST_STATEMENTS));
  const usual = usualCount(items.length);
  const counts = range(most + 1).filter(
    (k) => k >= Math.max(2, Math.floor(0.8 * usual)) && k <= Math.ceil(1.2 * usual),
  );
  if (counts.length === 0) return [[...items]];
  const axes = spectrumOf(linksOf(vectors), counts.at(-1) as number, random);
  const tries = counts.map((k) => {
    const points = items.map((_, at) => unit(Float32Array.from(axes.slice(0, k), (axis) => axis[at] as number)));
    const all = kMeans(points, k, random);
    const members = groupBy(points, (point) => nearest(point, all));
    const centres = all.filter((_, centre) => (members.get(centre)?.length ?? 0) >= FEWEST_STATEMENTS);
    return points.map((point) => nearest(point, centres));
  });
  const labels = ranked(tries, (each) => silhouette(vectors, each))[0] as number[];
  const clusters = groupBy(items.keys(), (at) => labels[at]);
  return Array.from(clusters.values(), (members) => members.map((at) => items[at] as Item));
}

const centreOf = (items: readonly Item[]): Vector => unit(centroid(items.map(({ vector }) => vector)));

/** Sorts statements into topics by their embeddings, the largest topic first. A statement with no text is in none. */
export function topicsOf(
  statements: readonly { id: string; text: string }[],
  vectors: readonly Float32Array[],
  random: Random,
): Topic[] {
  if (vectors.length !== statements.length) throw new RangeError("Topics need one vector for each statement.");
  const worded = statements.flatMap(({ id, text }, at) =>
    text.trim() ? [{ id, text, vector: vectors[at] as Vector }] : [],
  );
  if (worded.length === 0) return [];
  const items = centred(worded, random);
  const fitted = new Set(sample(items, FITTED, random));
  const isVaried = items.some(({ vector }) => dot(vector, vector) > 0);
  const clusters = isVaried ? clustersOf([...fitted], random) : [[...fitted]];
  const centres = clusters.map(centreOf);
  for (const item of items) if (!fitted.has(item)) clusters[nearest(item.vector, centres)]?.push(item);
  const topics = ranked(clusters, ({ length }) => length).map((members) => {
    const centre = centreOf(members);
    return ranked(members, ({ vector }) => dot(vector, centre));
  });
  const names = namesOf(topics.map((members) => members.map(({ text }) => text)));
  return topics.map((members, at) => ({ name: names[at] as string, statements: members.map(({ id }) => id) }));
}
