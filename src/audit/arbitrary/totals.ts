import { beatpaths, unbeaten } from "../../choice/voting/beatpath.ts";
import { cell, type Table } from "../../choice/voting/pairwise.ts";
import { listed } from "../../formats/wording.ts";
import { range } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { type Found, lacking } from "../examiner.ts";
import { majoritiesOf } from "../polls/majorities.ts";
import { idsIn, namesIn, type Sealed } from "../polls/poll.ts";

/** Those whose margins over the others, each given this worth, add up to most. */
function bestBy(table: Table, worth: (margin: number) => number): number[] {
  const all = range(table.length);
  const totals = all.map((one) =>
    sum(all.map((other) => worth(Number(cell(table, one, other) - cell(table, other, one))))),
  );
  return all.filter((one) => totals[one] === Math.max(...totals));
}

/** Some rules need only the head-to-head totals, which a secret ballot's count publishes. */
export function byTotals(poll: Sealed): Found {
  const majorities = majoritiesOf(poll);
  const [winner, ...others] = poll.winners;
  if (typeof majorities === "string" || winner === undefined || others.length > 0) return lacking(poll.lack);
  const { table } = majorities;
  const results = Object.entries({
    schulze: unbeaten(beatpaths<bigint>(table, 0n), range(table.length)),
    copeland: bestBy(table, Math.sign),
    borda: bestBy(table, (margin) => margin),
  });
  const differing = results.filter(([, best]) => !best.includes(winner));
  const isTied = results.every(([, best]) => best.length > 1);
  const same = `${namesIn(poll, [winner])} ${isTied ? "only ties for first place" : "comes first"} under ${listed(results.map(([rule]) => rule))}.`;
  return {
    flagged: differing.length > 0 || isTied,
    evidence: [
      ...differing.map(
        ([rule, best]) => `Under ${rule}, ${namesIn(poll, best)} would ${best.length > 1 ? "tie" : "win"}.`,
      ),
      ...(differing.length === 0 ? [same] : []),
      `Only rules that need no more than the head-to-head totals were tried. ${poll.lack}`,
    ].join(" "),
    figures: {
      winners: Object.fromEntries(
        results.map(([rule, best]) => [rule, idsIn(poll, best.includes(winner) ? [winner] : best)]),
      ),
    },
  };
}
