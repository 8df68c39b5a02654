import { figure } from "../../choice/figures.ts";
import { ranked } from "../../maths/lists.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import type { Exhibit } from "../../report/audit/shape.ts";
import { count } from "../../report/phrases.ts";
import { type Found, lacking } from "../examiner.ts";
import { ballotInWords } from "../polls/marks.ts";
import { headsIn, isPickOne, type Marks, type Paper, weightIn } from "../polls/papers.ts";
import {
  changeIn,
  changeInWords,
  extentInWords,
  idsIn,
  MATERIAL,
  nameIn,
  type Poll,
  shareInWords,
} from "../polls/poll.ts";
import { Recounts, TOO_DEAR } from "../polls/recounts.ts";
import { type Coalition, coalitionIn } from "./coalitions.ts";

/** A flag needs one ballot, or at most this share of the votes for each whole result that it changes. */
const FEW = 0.05;
const MOST_ROWS = 20;

function exhibitOf(poll: Poll, { switches }: Coalition): Exhibit {
  const shown = ranked(switches, ({ heads }) => heads).slice(0, MOST_ROWS);
  const rest = headsIn(switches) - headsIn(shown);
  return {
    caption: `The ballots that were changed${rest > 0 ? `, but for ${figure(rest)} more` : ""}`,
    head: ["Ballots", "As cast", "As changed"],
    rows: shown.map(({ at, heads, to }) => [
      figure(heads),
      ballotInWords(poll, poll.papers[at] as Paper),
      ballotInWords(poll, to),
    ]),
  };
}

/** For scripts: each option's place from 0, or its mark. */
function marksById(poll: Poll, { options, marks }: Marks): Record<string, number> {
  const { markUnit } = poll.election.ballots;
  return Object.fromEntries(idsIn(poll, options).map((id, at) => [id, (marks[at] as number) / markUnit]));
}

export async function strategyIn(poll: Poll): Promise<Found> {
  if (poll.winners.length === poll.options.length) return { flagged: false, evidence: "Every option won." };
  if (poll.winners.length === 0) return lacking("Nothing won.");
  const recounts = new Recounts(poll);
  if (!recounts.isOfUse) return lacking(TOO_DEAR);
  const found = await coalitionIn(poll, recounts);
  const all = headsIn(poll.papers);
  if (!found) {
    const tries = recounts.made > 0 ? `, in ${count(recounts.made, "recount")}` : "";
    const evidence = `No group among the ${count(all, "ballot")} was found that could get a result it prefers by voting otherwise${tries}. That is a search, and no proof.`;
    return { flagged: false, evidence, figures: { ballots: null, of: all, recounts: recounts.made } };
  }
  const { hope, foe, heads, switches, winners } = found;
  const paperAt = (at: number): Paper => poll.papers[at] as Paper;
  const share = sum(switches.map((one) => one.heads * paperAt(one.at).weight)) / weightIn(poll.papers);
  const change = changeIn(poll, winners);
  const [mine, theirs] = [nameIn(poll, hope), nameIn(poll, foe)];
  const isApproval = poll.election.ballots.kind === "approval";
  const marking = isPickOne(poll.election)
    ? `who did not choose ${theirs}`
    : `who marked ${mine} no lower than ${theirs}`;
  const who = isApproval ? marking : `who put ${mine} above ${theirs}`;
  const flagged = change >= MATERIAL && (heads === 1 || share <= FEW * change);
  return {
    flagged,
    evidence: [
      `If ${figure(heads)} of the ${count(all, "voter")} (${shareInWords(share)} of the votes), ${who}, had voted strategically, ${changeInWords(poll, winners)}${extentInWords(poll, winners)}.`,
      `A recount confirms it${heads > 1 ? ". That is the fewest found, and fewer may do" : ""}.`,
      ...(isApproval ? ["Such ballots do not show which of the two a voter prefers."] : []),
      flagged
        ? "It does not show that anyone voted so."
        : change < MATERIAL
          ? `A flag needs a change of ${shareInWords(MATERIAL)}.`
          : `A flag needs one ballot, or at most ${shareInWords(FEW * change)} of the votes.`,
    ].join(" "),
    exhibits: [exhibitOf(poll, found)],
    figures: {
      ballots: heads,
      of: all,
      share: rounded(share, 5),
      winners: idsIn(poll, winners),
      recounts: recounts.made,
      changes: switches.map(({ at, heads, to }) => ({
        ballots: heads,
        weight: paperAt(at).weight / poll.election.ballots.weightUnit,
        from: marksById(poll, paperAt(at)),
        to: marksById(poll, to),
      })),
    },
  };
}
