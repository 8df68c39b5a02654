import { figure } from "../../choice/figures.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { count } from "../../report/phrases.ts";
import { type Found, lacking } from "../examiner.ts";
import { ballotInWords } from "../polls/marks.ts";
import { headsIn, likingIn, type Paper, withPapers } from "../polls/papers.ts";
import { changeInWords, extentInWords, idsIn, isSame, type Poll, shareInWords } from "../polls/poll.ts";
import { Recounts } from "../polls/recounts.ts";
import { FEWEST_CLONES, FEWEST_JUDGED } from "./clones.ts";

// Honest voters often cast the same ballot, but then many more cast one that is nearly the same. Copies stand alone.

/** A long ballot sets so many options apart from those with its commonest mark. */
const LONG = 5;
/** A ballot is near another if they differ on at most so many options, as when two change places. */
const NEAR = 2;
/** Copies are at least so many times the ballots near them. */
const STARK = 2;
/** Among thousands, a household or a class will fill theirs in together. */
const LEAST_SHARE = 0.01;
const MOST_TRIED = 20;

/** All the ballots with the same marks, whatever their weights. */
interface Pile {
  papers: Paper[];
  heads: number;
  likings: Map<number, number>;
}

function pilesOf({ election, papers }: Poll): Pile[] {
  const liking = likingIn(election);
  const keyed = papers.map((paper) => {
    const marked = paper.options.map((option): [number, number] => [option, liking(paper, option)]);
    return { paper, marked: marked.filter(([, likes]) => likes !== 0).sort(([a], [b]) => a - b) };
  });
  return Array.from(groupBy(keyed, ({ marked }) => marked.join(" ")).values(), (same) => {
    const own = same.map(({ paper }) => paper);
    return { papers: own, heads: headsIn(own), likings: new Map(same[0]?.marked) };
  });
}

function isLong({ likings }: Pile, size: number): boolean {
  if (likings.size < LONG) return false;
  const alike = Array.from(groupBy(likings.values(), (likes) => likes).values(), ({ length }) => length);
  return size - Math.max(size - likings.size, ...alike) >= LONG;
}

function isNear({ likings: one }: Pile, { likings: other }: Pile): boolean {
  if (Math.abs(one.size - other.size) > NEAR) return false;
  let differences = 0;
  for (const [option, likes] of one) differences += Number(other.get(option) !== likes);
  for (const option of other.keys()) differences += Number(!one.has(option));
  return differences <= NEAR;
}

/** Numbering the options down the page is a habit that strangers share. */
const isDownThePage = ({ election }: Poll, { papers: [paper] }: Pile): boolean =>
  election.ballots.kind === "ranking" && Boolean(paper?.options.every((option, place) => option === place));

/** Finds long ballots that were cast far more often than all those that are nearly the same. */
export async function repeatsIn(poll: Poll): Promise<Found> {
  const [piles, all] = [pilesOf(poll), headsIn(poll.papers)];
  const long = ranked(
    piles.filter((pile) => isLong(pile, poll.options.length)),
    ({ heads }) => heads,
  );
  const judged = headsIn(long);
  if (judged < FEWEST_JUDGED)
    return lacking(
      `Honest voters often cast the same short ballot. It takes ${FEWEST_JUDGED} ballots that set ${LONG} options apart to tell copies from allies, and there are ${judged}.`,
    );
  if (long.filter(({ heads }) => heads < FEWEST_CLONES).length < FEWEST_JUDGED - FEWEST_CLONES)
    return lacking("Nearly all the long ballots are cast many times over, so copies would not stand out.");
  const fewest = Math.max(FEWEST_CLONES, Math.ceil(LEAST_SHARE * all));
  const blocs = long
    .filter((pile) => pile.heads >= fewest && !isDownThePage(poll, pile))
    .slice(0, MOST_TRIED)
    .map((pile) => ({ ...pile, near: headsIn(piles.filter((other) => other !== pile && isNear(pile, other))) }))
    .filter(({ heads, near }) => heads >= STARK * near);
  const figures = { judged, blocs: blocs.map(({ heads, near }) => ({ ballots: heads, near })) };
  const unjudged = judged < all ? [`${count(all - judged, "ballot")} had too few marks to judge.`] : [];
  const [largest] = blocs;
  if (!largest) {
    const none = `Among ${count(judged, "long ballot")}, no ${figure(fewest)} or more stand out as exact copies. Copies that vary, or those of a popular ballot, would not be found.`;
    return { flagged: false, evidence: [none, ...unjudged].join(" "), figures };
  }
  const copies = new Set(blocs.flatMap(({ papers }) => papers));
  const rest = poll.papers.filter((paper) => !copies.has(paper));
  const winners = await new Recounts(poll).winnersOf(withPapers(poll.election, rest));
  const without = (after: number[]): string =>
    isSame(after, poll.winners) ? "the result is the same" : changeInWords(poll, after) + extentInWords(poll, after);
  return {
    flagged: true,
    evidence: [
      ...(blocs.length > 1 ? [`There are ${blocs.length} blocs.`] : []),
      `${figure(largest.heads)} ballots (${shareInWords(largest.heads / all)}) are exactly the same, against ${figure(largest.near)} that miss them by one or two options. Like-minded voters would give more near misses than copies.`,
      ...(winners ? [`Without ${blocs.length > 1 ? "the blocs" : "them"}, ${without(winners)}.`] : []),
      "They may be one person's ballots, or those of people who were handed a list.",
      ...unjudged,
    ].join(" "),
    exhibits: [
      {
        caption: "The ballots. The person who was copied may be among them",
        head: ["Ballot", "Copies", "Near misses"],
        rows: blocs.map(({ heads, near, papers }) => [
          ballotInWords(poll, papers[0] as Paper),
          figure(heads),
          figure(near),
        ]),
      },
    ],
    figures: { ...figures, winners: winners && idsIn(poll, winners) },
  };
}
