import { beats, cycleAmong, smithSet, type Table } from "../../choice/voting/pairwise.ts";
import { range } from "../../maths/lists.ts";
import { type Found, lacking } from "../examiner.ts";
import { type Majorities, majoritiesOf } from "../polls/majorities.ts";
import { idsIn, nameIn, namesIn, type Poll, type Sealed } from "../polls/poll.ts";

/** The groups of three or more in which a chain of majorities leads from each option to every other. */
function knotsOf(table: Table): number[][] {
  const all = range(table.length);
  const reach = all.map((from) => {
    const reached = new Set([from]);
    for (const last of reached) for (const next of all) if (beats(table, last, next)) reached.add(next);
    return reached;
  });
  const knots = all.map((one) => all.filter((other) => reach[one]?.has(other) && reach[other]?.has(one)));
  return knots.filter((knot, one) => knot.length > 1 && knot[0] === one);
}

function ringIn(poll: Poll | Sealed, { table, score }: Majorities, knot: readonly number[]) {
  const isWinner = (option: number): number => Number(poll.winners.includes(option));
  const ring = cycleAmong(
    table,
    knot.toSorted((a, b) => isWinner(b) - isWinner(a)),
  ) as number[];
  const links = ring.map((option, at) => {
    const next = ring[(at + 1) % ring.length] as number;
    return `${nameIn(poll, option)} beats ${nameIn(poll, next)} by ${score(option, next)}`;
  });
  return { ring, words: `${links.slice(0, -1).join(", ")}, and ${links.at(-1)}` };
}

function topInWords(poll: Poll | Sealed, { table, score }: Majorities): string {
  const top = smithSet(table);
  const best = top[0] as number;
  if (top.length > 1) return `No option beats all the others head to head: ${namesIn(poll, top)} share the top.`;
  const lead = (other: number): number => Number((table[best]?.[other] ?? 0n) - (table[other]?.[best] ?? 0n));
  const rival = range(table.length)
    .filter((other) => other !== best)
    .reduce((one, other) => (lead(other) < lead(one) ? other : one));
  const fate = poll.winners.includes(best) ? "" : " It did not win under this rule.";
  return `${nameIn(poll, best)} beats every other option head to head, and the nearest, ${nameIn(poll, rival)}, by ${score(best, rival)}.${fate}`;
}

/** A cycle is flagged if it could bear on the result: it joins a winner to a loser, or leaves no option unbeaten. */
export function cycleIn(poll: Poll | Sealed): Found {
  const majorities = majoritiesOf(poll);
  if (typeof majorities === "string") return lacking(majorities);
  const { table } = majorities;
  const all = range(table.length);
  const hasUnbeaten = all.some((one) => all.every((other) => !beats(table, other, one)));
  const [knots, top] = [knotsOf(table), smithSet(table)];
  const isWinner = (option: number): boolean => poll.winners.includes(option);
  const open = knots.filter((knot) => !knot.every(isWinner));
  const telling =
    open.find((knot) => knot.some(isWinner)) ??
    (hasUnbeaten ? undefined : open.find((knot) => top.includes(knot[0] as number)));
  const knot = telling ?? knots[0];
  const shown = knot && ringIn(poll, majorities, knot);
  const figures = { cycle: idsIn(poll, shown?.ring ?? []), smithSet: idsIn(poll, top) };
  if (!shown)
    return { flagged: false, evidence: `The majorities form no cycle. ${topInWords(poll, majorities)}`, figures };
  if (!telling) {
    const evidence = `${topInWords(poll, majorities)} There is a cycle, but not between a winner and a loser: ${shown.words}.`;
    return { flagged: false, evidence, figures };
  }
  const wider =
    telling.length > shown.ring.length ? ` In all, ${telling.length} options are caught in such cycles.` : "";
  return {
    flagged: true,
    evidence: `The majorities go round in a circle: ${shown.words}.${wider} Whichever of them is chosen, more voters prefer another, so the rule settled this and the majorities did not.`,
    figures,
  };
}
