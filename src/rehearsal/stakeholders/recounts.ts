import { type Conduct, decide } from "../../choice/decision.ts";
import { BallotBox, type BallotKind, type Election } from "../../choice/election.ts";
import type { Rule } from "../../choice/outcome.ts";
import { groupBy, uniqueBy } from "../../maths/lists.ts";
import { list } from "../../report/phrases.ts";
import { quoting } from "../../report/quoting.ts";
import type { Party, Pivot } from "../../report/stakeholders/shape.ts";

// Who could have changed an election, found by counting it again under its own rule.

type Marks = [option: string, mark: number][];

export interface Paper {
  voter: string;
  party: Party | undefined;
  marks: Marks;
  weight: number;
}

export interface Poll {
  contest: Omit<Election, "ballots">;
  kind: BallotKind;
  rule: Rule;
  conduct: Conduct;
  papers: Paper[];
  /** As the record has them. */
  winners: readonly string[];
}

const MOST = { rivals: 8, kinds: 40 };

/** The ballot with a rival put first, and the winner last. */
function turned(marks: Marks, { kind, contest }: Poll, winner: string, rival: string, top: number): Marks {
  const others = marks.filter(([id]) => id !== winner && id !== rival);
  const markOf = (option: string): number => marks.find(([id]) => id === option)?.[1] ?? 0;
  if (kind === "approval") return [...others, [rival, 1]];
  if (kind === "score") return [...others, [rival, top], [winner, 0]];
  if (kind === "points") return [...others, [rival, markOf(rival) + markOf(winner)]];
  if (kind === "votes") {
    const most = Math.max(Math.abs(markOf(rival)), Math.abs(markOf(winner)));
    return [...others, [rival, most], [winner, -Math.min(Math.abs(markOf(rival)), Math.abs(markOf(winner)))]];
  }
  const given = new Set([winner, rival, ...others.map(([id]) => id)]);
  const unranked = contest.options.flatMap(
    ({ id }): Marks => (given.has(id) ? [] : [[id, contest.options.length + 1]]),
  );
  return [
    [rival, 0],
    ...others.map(([id, place]): Marks[number] => [id, place + 1]),
    ...unranked,
    [winner, contest.options.length + 2],
  ];
}

async function countOf(
  { contest, kind, rule, conduct }: Poll,
  papers: readonly Paper[],
): Promise<{ winners: string[]; isTied: boolean }> {
  const places = new Map(contest.options.map(({ id }, at) => [id, at]));
  const box = new BallotBox(kind);
  for (const { voter, marks, weight } of papers) {
    const given = marks.filter(([, mark]) => mark !== 0 || kind === "ranking" || kind === "score");
    box.add(
      given.map(([id]) => places.get(id) as number),
      given.map(([, mark]) => mark),
      weight,
      voter,
    );
  }
  const { winners, ties } = await decide({ ...contest, ballots: box.finish() }, rule, conduct);
  const isTied = ties.some(({ among, by }) => by === "draw" && among.some((id) => winners.includes(id)));
  return { winners, isTied };
}

export async function recounted(poll: Poll): Promise<Pick<Pivot, "parties" | "notes">> {
  const { contest, papers, winners } = poll;
  const nameOf = (id: string): string => quoting(contest.options.find((option) => option.id === id)?.name ?? id, 80);
  const isSame = (found: readonly string[]): boolean => found.toSorted().join() === winners.toSorted().join();
  const [first, weakest] = [await countOf(poll, papers), winners.at(-1)];
  if (weakest === undefined || (!isSame(first.winners) && !first.isTied))
    return {
      parties: null,
      notes: ["The ballots that can be read do not give the recorded result, so they cannot be counted again."],
    };
  if (first.isTied)
    return { parties: null, notes: ["A draw settled a tie, so nearly any ballot could have changed the result."] };
  const rivals = contest.options.flatMap(({ id }) => (winners.includes(id) ? [] : id));
  const top = Math.max(4, ...papers.slice(0, 1000).flatMap(({ marks }) => marks.map(([, mark]) => mark)));

  async function swingOf(theirs: readonly Paper[]): Promise<string | undefined> {
    const own = new Set(theirs);
    let tie: string | undefined;
    for (const rival of rivals.slice(0, MOST.rivals)) {
      const recast = (paper: Paper): Paper => ({
        ...paper,
        marks: turned(paper.marks, poll, weakest as string, rival, top),
      });
      const count = await countOf(
        poll,
        papers.map((paper) => (own.has(paper) ? recast(paper) : paper)),
      );
      const how = `By putting ${nameOf(rival)} first and ${winners.length > 1 ? nameOf(weakest as string) : "the winner"} last`;
      if (count.isTied) tie ??= `${how}, could have forced a tie.`;
      else if (!isSame(count.winners))
        return `${how}, could have ${list(count.winners.filter((id) => !winners.includes(id)).map((id) => `made ${id === rival ? "it" : nameOf(id)} win`)) || "changed the result"}.`;
    }
    return tie;
  }

  const parties: NonNullable<Pivot["parties"]> = [];
  const byParty = groupBy(papers, ({ party }) => party);
  for (const [party, theirs] of byParty) {
    const how = party && byParty.size > 1 && (await swingOf(theirs));
    if (how) parties.push({ party: party.id, how });
  }
  const unnamed = papers.filter(({ party }) => !party || party.kind === "group");
  const kinds = uniqueBy(unnamed, ({ marks, weight }) => JSON.stringify([marks, weight]));
  let isClose = false;
  for (const paper of kinds.slice(0, MOST.kinds)) isClose ||= (await swingOf([paper])) !== undefined;
  const among =
    kinds.length > MOST.kinds
      ? `Of ${MOST.kinds} ballots that were tried`
      : "Of the ballots that are not shown by name";
  return {
    parties,
    notes: [
      ...(kinds.length > 0
        ? [`${among}, ${isClose ? "at least one" : "none"} could have changed the result or forced a tie by itself.`]
        : []),
      ...(rivals.length > MOST.rivals
        ? [`Only the first ${MOST.rivals} of the ${rivals.length} options that lost were tried.`]
        : []),
    ],
  };
}
