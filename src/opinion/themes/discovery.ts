import type { Random } from "../../maths/random.ts";
import { clustersIn, fewestFor } from "./finding.ts";
import { match, type Wanted } from "./matching.ts";
import { type Leave, namesFor } from "./naming.ts";
import type { Pool } from "./pool.ts";
import { subjectOf } from "./subject.ts";
import type { Voices } from "./voices.ts";

/** How far a remark's likeness to a theme's name counts, against its likeness to the cluster. */
const NAMED = 0.6;
/** Two themes that share this much of their remarks are one. */
const REPEATS = 0.6;

interface Found extends Wanted {
  /** By remark: the log odds that it raises the theme. */
  odds: Float32Array;
}

/**
 * The themes in the answers to some questions, the most raised first. A remark belongs by its likeness to a cluster and
 * to that cluster's name, so that what is counted under a name is what a reader expects there.
 */
export async function discovered(
  pool: Pool,
  voices: Voices,
  questions: readonly string[],
  {
    asked,
    isOpen,
    leave,
    random,
  }: { asked: readonly string[]; isOpen(remark: number): boolean; leave: Leave; random: Random },
): Promise<Found[]> {
  const said = voices.said(...questions);
  const subject = await subjectOf(pool, voices, said, asked);
  const clusters = await clustersIn(pool, voices, said, { isOpen, subject, random });
  const names = await namesFor(pool, voices, clusters, { subject, leave });
  const fewest = fewestFor(voices.count([...said.values()].flat()));
  const kept: (Found & { members: Set<number> })[] = [];
  for (const [at, cluster] of clusters.entries()) {
    const wanted = names[at];
    if (!wanted) continue;
    const [byName] = wanted.name ? await match(pool, [{ name: wanted.name, description: "" }]) : [];
    const odds = cluster.odds.map((own, remark) =>
      byName ? (1 - NAMED) * own + NAMED * (byName[remark] as number) : own,
    );
    const members = [...said.keys()].filter((remark) => (odds[remark] as number) > 0);
    const uses = members.flatMap((remark) => said.get(remark) ?? []);
    const isRaised = voices.count(uses) >= fewest || uses.some((use) => voices.isCampaigns(use));
    // What is left at the edge of a given theme, or of a larger one, is not another.
    const isEdge = members.filter(isOpen).length <= members.length / 2;
    const isRepeat = kept.some((other) => {
      const both = members.filter((remark) => other.members.has(remark)).length;
      return (2 * both) / (members.length + other.members.size) >= REPEATS;
    });
    if (isRaised && !isEdge && !isRepeat) kept.push({ ...wanted, odds, members: new Set(members) });
  }
  return kept;
}
