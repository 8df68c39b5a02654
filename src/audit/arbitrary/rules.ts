import { misfitOf, RULES } from "../../choice/decision.ts";
import type { Election } from "../../choice/election.ts";
import type { Outcome, Rule } from "../../choice/outcome.ts";
import { listed } from "../../formats/wording.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { rounded } from "../../maths/statistics.ts";
import { count } from "../../report/phrases.ts";
import { type Found, lacking } from "../examiner.ts";
import { MOST_COMPARED } from "../polls/majorities.ts";
import { asRankings, isPickOne, weightIn, withPapers } from "../polls/papers.ts";
import {
  changeIn,
  changeInWords,
  extentInWords,
  idsIn,
  isSame,
  isSingle,
  namesIn,
  type Poll,
  positionsOf,
  shareInWords,
} from "../polls/poll.ts";
import { isAffordable } from "../polls/recounts.ts";

/** Rules for several winners differ by design at the edges, so a flag needs this much of the result to change. */
const MOST_OF_IT = 0.5;
const BY_PAIRS = ["schulze", "ranked-pairs", "copeland"];

interface Rival {
  rule: Rule;
  /** Of the results that its ties allow, the nearest to the poll's. */
  winners: number[];
  isTied: boolean;
  isByOrder: boolean;
}

function suits(rule: Rule, poll: Poll): boolean {
  if (rule.name === poll.rule.name || !isAffordable(rule, poll)) return false;
  if (poll.election.budget !== undefined) return rule.chooses.includes("budget");
  if (!isSingle(poll)) return rule.chooses.includes("seats");
  // For one seat, `stv` is `irv`.
  return (
    rule.chooses.includes("one") &&
    rule.name !== "stv" &&
    (poll.options.length <= MOST_COMPARED || !BY_PAIRS.includes(rule.name))
  );
}

const endingsOf = (poll: Poll, { winners, alternatives = [] }: Outcome): number[][] =>
  [winners, ...alternatives].map((ids) => positionsOf(poll.options, ids));

async function rivalsOf(poll: Poll): Promise<Rival[]> {
  const { election, papers, seats, draw } = poll;
  const isBudget = election.budget !== undefined;
  const own = withPapers(election, papers);
  const ordered = isBudget || ["approval", "ranking"].includes(own.ballots.kind) ? [] : [asRankings(election, papers)];
  const rivals: Rival[] = [];
  for (const rule of RULES.filter((one) => suits(one, poll))) {
    const fits = (one: Election): boolean => misfitOf(rule, one, isBudget ? undefined : seats) === null;
    const counted = [own, ...ordered].find(fits);
    if (!counted) continue;
    try {
      const endings = endingsOf(poll, await rule.count(counted, { seats, draw }));
      const winners = ranked(endings, (ending) => -changeIn(poll, ending))[0] as number[];
      rivals.push({ rule, winners, isTied: endings.some((one) => !isSame(one, winners)), isByOrder: counted !== own });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return rivals;
}

/** A ballot with one mark says nothing of second choices. Only a majority makes those moot. */
function byOneMark(poll: Poll): Found {
  const marked = poll.papers.filter(({ options }) => options.length > 0);
  const share = weightIn(marked.filter(({ options }) => options[0] === poll.winners[0])) / weightIn(marked);
  const standing = `${namesIn(poll, poll.winners)} has ${shareInWords(share)} of the votes`;
  return share > 0.5
    ? { flagged: false, evidence: `${standing}, so it would also win a runoff or any head-to-head rule.` }
    : lacking(`${standing}. Each ballot marks one option, so the second choices that other rules need are unknown.`);
}

function differencesInWords(poll: Poll, differing: readonly Rival[]): string[] {
  const byResult = groupBy(differing, ({ winners }) => winners.toSorted((a, b) => a - b).join());
  return ranked(byResult.values(), ([first]) => changeIn(poll, first?.winners ?? []))
    .slice(0, isSingle(poll) ? undefined : 1)
    .map((same) => {
      const { winners } = same[0] as Rival;
      const names = listed(same.map(({ rule }) => rule.name));
      return `Under ${names}, ${changeInWords(poll, winners)}${extentInWords(poll, winners)}.`;
    });
}

/** Counts the same ballots by every other rule that can. A tie that the recorded winners share in is no difference. */
export async function otherRulesIn(poll: Poll): Promise<Found> {
  const byLot = ranked(endingsOf(poll, poll.outcome), (ending) => changeIn(poll, ending))[0] as number[];
  const isDrawn = changeIn(poll, byLot) >= MOST_OF_IT;
  const lot = isSame(byLot, poll.winners)
    ? []
    : [
        `A tie-break settled the count: broken another way, ${changeInWords(poll, byLot)}${extentInWords(poll, byLot)}.`,
      ];
  if (isSingle(poll) && isPickOne(poll.election))
    return isDrawn ? { flagged: true, evidence: lot.join(" ") } : byOneMark(poll);
  const rivals = await rivalsOf(poll);
  if (rivals.length === 0) return lacking("No other rule can count these ballots.");

  const differing = rivals.filter(({ winners }) => !isSame(winners, poll.winners));
  const flagged = isDrawn || differing.some(({ winners }) => changeIn(poll, winners) >= MOST_OF_IT);
  const result = isSingle(poll) ? namesIn(poll, poll.winners) : `the same ${count(poll.winners.length, "winner")}`;
  const agreeing = rivals.length - differing.length;
  const rows = [{ rule: poll.rule, winners: poll.winners, isTied: lot.length > 0 }, ...rivals];
  return {
    flagged,
    evidence: [
      ...lot,
      `Of ${count(rivals.length, "other rule")}, ${agreeing > 1 && differing.length === 0 ? "all" : agreeing || "none"} would choose ${result}${rivals.some(({ isTied, winners }) => isTied && isSame(winners, poll.winners)) ? ", or tie on it" : ""}.`,
      ...differencesInWords(poll, differing),
      ...(differing.length > 0 && !flagged ? ["More than half of the result stands under every rule."] : []),
      ...(rivals.some(({ isByOrder }) => isByOrder)
        ? ["Rules for rankings were given the order of each ballot's marks."]
        : []),
    ].join(" "),
    exhibits: [
      {
        caption: "The result under each rule",
        head: ["Rule", isSingle(poll) ? "Winner" : "Result"],
        rows: rows.map(({ rule, winners, isTied }) => [
          `${rule.title}${rule === poll.rule ? " (used)" : ""}`,
          (isSingle(poll) || rule === poll.rule
            ? namesIn(poll, winners)
            : isSame(winners, poll.winners)
              ? "The same"
              : changeInWords(poll, winners) + extentInWords(poll, winners)) + (isTied ? ", in a tie" : ""),
        ]),
      },
    ],
    figures: {
      rule: poll.rule.name,
      winners: Object.fromEntries(rows.map(({ rule, winners }) => [rule.name, idsIn(poll, winners)])),
      change: rounded(Math.max(0, ...rivals.map(({ winners }) => changeIn(poll, winners)))),
    },
  };
}
