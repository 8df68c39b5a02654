import { groupBy, ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import type { Vector } from "../../maths/vectors.ts";
import type { Cluster } from "./finding.ts";
import type { Wanted } from "./matching.ts";
import { type Phrase, phrasesIn, spellingOf } from "./phrases.ts";
import { type Pool, type Sentences, stemOf, type Use } from "./pool.ts";
import type { Subject } from "./subject.ts";
import type { Voices } from "./voices.ts";

/** Whether a sentence may be quoted, or else why not. */
export type Leave = (use: Use) => "freely" | "unpublished" | "flagged";

/** Phrases come from so many of a cluster's most typical remarks, and so many of them are embedded. */
const READ = 250;
const SHORTLIST = 16;
const LISTED = 5;
const AND: Record<string, string> = {
  en: " and ",
  de: " und ",
  fr: " et ",
  es: " y ",
  pt: " e ",
  it: " e ",
  nl: " en ",
  zh: "、",
  ja: "、",
};

/** A second phrase joins the name if the two fit the cluster this much better than the first alone. */
const GAIN = 0.04;
/** A phrase that is no nearer than this to a cluster does not say what it is about. */
const LOOSE = 0.2;

interface Candidate {
  key: string;
  /** Of the cluster's remarks, those that have it. */
  share: number;
  /** From -1 to 1: whether it is used as a noun. */
  nounness: number;
  /** Of its uses, those that are in other clusters. */
  elsewhere: number;
  isLong: boolean;
}

const stemsOf = (key: string): string[] => key.split(" ").flatMap((word) => (word === "of" ? [] : stemOf(word)));
const overlap = (a: string, b: string): boolean =>
  stemsOf(a).some((one) => stemsOf(b).some((other) => other.slice(0, 5) === one.slice(0, 5)));

export const capitalised = (name: string): string => name.replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());

/** The phrases that tell a cluster's remarks from the rest. `everywhere` has each phrase's uses in any cluster. */
function candidatesIn(sentences: Sentences, own: readonly Phrase[][], everywhere: Map<string, Phrase[]>): Candidate[] {
  const all = Array.from(
    groupBy(own.flat(), ({ key }) => key),
    ([key, phrases]) => {
      const [stems, uses] = [stemsOf(key), everywhere.get(key) ?? phrases];
      const nounness = sum(uses.map((one) => one.nounness)) / (uses.length + 0.5);
      const usual =
        Math.min(...stems.map((stem) => sentences.having(stem).length || 1)) / (sentences.remarks.length + 20);
      return {
        key,
        elsewhere: 1 - phrases.length / uses.length,
        share: phrases.length / own.length,
        nounness,
        isLong: stems.length > 1,
        usual,
      };
    },
  );
  return ranked(
    all,
    ({ share, usual, nounness, isLong }) => share * Math.log1p(share / usual) * (isLong ? 2 : 1) * (1.5 + nounness),
  );
}

/**
 * Names for clusters, from phrases that at least two people, or a campaign, used where they may be quoted. A name is empty if the
 * shared phrases may not be published, and null if there are none, since such a cluster is likely to be chance.
 */
export async function namesFor(
  { sentences, embed }: Pool,
  voices: Voices,
  clusters: readonly Pick<Cluster, "members" | "nearness">[],
  { subject, leave }: { subject: Subject; leave: Leave },
): Promise<(Wanted | null)[]> {
  const phrases = clusters.map(({ members }) => members.slice(0, READ).map((remark) => phrasesIn(sentences, remark)));
  const everywhere = groupBy(phrases.flat(2), ({ key }) => key);
  const usesOf = (key: string): Use[] => (everywhere.get(key) ?? []).flatMap(({ remark }) => sentences.usesOf(remark));
  const isFree = ({ remark }: Phrase): boolean => sentences.usesOf(remark).some((use) => leave(use) === "freely");
  const and = AND[sentences.language ?? "en"] ?? ", ";
  const taken: string[] = [];
  const names: (Wanted | null)[] = [];
  for (const [at, { nearness }] of clusters.entries()) {
    const shared = candidatesIn(sentences, phrases[at] ?? [], everywhere)
      .filter(({ key }) => !subject.isAll(stemsOf(key)) && voices.isCommon(usesOf(key)))
      .slice(0, SHORTLIST);
    const shortlist = shared.flatMap((one) => {
      const mayShow = voices.isCommon(usesOf(one.key).filter((use) => leave(use) === "freely"));
      return mayShow ? [{ ...one, spelling: spellingOf(everywhere.get(one.key)?.filter(isFree) ?? []) }] : [];
    });
    const vectors = await embed(shortlist.map(({ spelling }) => spelling));
    const scored = shortlist.map((one, place) => {
      const near = nearness(vectors[place] as Vector);
      const style = 0.25 * one.nounness + (one.isLong ? 0.1 : 0) - (taken.includes(one.key) ? 0.3 : 0);
      return { ...one, near, fit: near + 0.1 * Math.log(one.share) - 0.15 * one.elsewhere + style };
    });
    const chosen: typeof scored = [];
    for (const one of ranked(scored, ({ fit }) => fit))
      if (one.near >= LOOSE && !chosen.some(({ key }) => overlap(key, one.key))) chosen.push(one);
    const [first, ...others] = chosen.slice(0, LISTED);
    if (!first) {
      names.push(shortlist[0]?.key !== shared[0]?.key ? { name: "", description: "" } : null);
      continue;
    }
    const seconds = others.filter(
      ({ key, nounness, share, fit }) =>
        nounness > 0.2 && share >= first.share / 2 && fit > first.fit - 0.2 && !taken.some((one) => overlap(one, key)),
    );
    const pairs = seconds.map(({ spelling }) => `${first.spelling}${and}${spelling}`);
    const gains = (await embed(pairs)).map((vector) => nearness(vector) - first.near);
    const best = gains.findIndex((gain) => gain >= GAIN);
    taken.push(first.key);
    const listed = [first, ...others].map(({ spelling }) => spelling).join(", ");
    names.push({
      name: capitalised(pairs[best] ?? first.spelling),
      description: others.length > Number(best >= 0) ? `Typical words: ${listed}.` : "",
    });
  }
  return names;
}
