import { shareIn } from "../../choice/adoption/count.ts";
import type { Part } from "../../core/events.ts";
import { defineProcedure, type Table } from "../../core/procedure.ts";
import { ERASED, type Words } from "../../core/words.ts";
import type { Fraction } from "../../maths/fraction.ts";
import { afterReview, hearObjectors } from "./objections.ts";
import { type Adoption, type Objection, type Poll, stands, type Version } from "./outcome.ts";
import { note, objectionsPaper, positionsPaper, quorumIn, rosterPaper, rulesPaper, supermajorityIn } from "./papers.ts";
import * as say from "./prompts.ts";
import { review } from "./review.ts";
import { type Body, bodyOf, rosterOf } from "./roster.ts";
import { misfits, plan, type Settings, settings } from "./settings.ts";
import { stage } from "./stage.ts";
import { poll, takeAmendments } from "./voting.ts";
import { plainly, type Wording, wordsOf } from "./wording.ts";

function changesSince(last: Version | undefined, text: Words): Part[] {
  return last
    ? [{ kind: "difference", title: say.WHAT_CHANGED, before: last.text, after: text }, note(say.REOPENED)]
    : [];
}

/** Reviews one version after another, until one comes through unchanged. The last round takes no amendments. */
async function settleText(
  table: Table,
  body: Body,
  proposal: string,
): Promise<Pick<Adoption, "versions" | "objections">> {
  const versions: Version[] = [];
  let objections: Objection[] = [];
  for (let current: Wording | null = plainly(proposal); current; ) {
    const [number, text] = [versions.length + 1, wordsOf(current)];
    const show = [
      note(text, say.version(number)),
      ...changesSince(versions.at(-1), text),
      ...objectionsPaper(objections.filter(stands)),
      ...(number === body.rules.rounds ? [note(say.LAST_ROUND)] : []),
    ];
    const paper: Parameters<typeof review>[2] = { number, wording: current, show };
    const { wording, motions, ...found } = await stage(table, `version-${number}`, (floor) =>
      review(floor, body, paper),
    );
    table.tell(`positions-${number}`, [positionsPaper(number, found)]);
    objections = afterReview(objections, found.positions, number);
    const first = versions.flatMap(({ amendments }) => amendments).length + 1;
    const { amendments, next } = await takeAmendments(table, body, { wording, motions, first });
    versions.push({ number, text, ...found, amendments });
    current = next;
  }
  return { versions, objections };
}

function putToVote(table: Table, body: Body, last: Version, standing: readonly Objection[]): Promise<Poll> {
  const show = [
    note(standing.length > 0 ? say.OBJECTED : say.INQUORATE),
    note(last.text, say.version(last.number)),
    ...objectionsPaper(standing),
    note(supermajorityIn(body.rules), say.RULE.supermajority),
  ];
  const share = shareIn(body.rules.supermajority) as Fraction;
  return poll(table, body, { title: say.FINAL_VOTE, prompt: say.ADOPT, show, share });
}

/** A proposal from an earlier step may be people's words. Once it is before the body, no erasure may change it. */
async function tabled(table: Table, proposal: string): Promise<string> {
  if (!table.isLent(proposal.trim()) && !proposal.includes(ERASED)) return proposal;
  table.keep(proposal);
  const text = await stage(table, "proposal", async () => proposal);
  table.keep(text);
  return text;
}

/** Adopts a text as a standards body does: by consensus if it can, and otherwise by a supermajority. */
export const adopt = defineProcedure<Settings, Adoption>({
  name: "adopt",
  version: 1,
  settings,
  misfits,
  plan,
  async run(table, { proposal, ...rules }) {
    const roster = await table.derive("roster", () => {
      const { members, places } = rosterOf(table.members, table);
      return { members, places };
    });
    const body = bodyOf(roster, rules);
    const fixed = { rules, quorum: quorumIn(body), roster: body.members };
    if (body.places.length === 0) {
      return { result: "no-voters", text: null, ...fixed, versions: [], objections: [], vote: null };
    }
    table.tell("rules", [rulesPaper(body), rosterPaper(body.members)]);

    // A browser sends a text back with bare line feeds, which must not read as an amendment of every line.
    const proposed = (await tabled(table, proposal)).replace(/\r\n?/g, "\n");
    const { versions, objections: raised } = await settleText(table, body, proposed);
    const last = versions.at(-1) as Version;
    const objections = raised.some(stands)
      ? await stage(table, "objections", (floor) => hearObjectors(floor, body, raised))
      : raised;

    const standing = objections.filter(stands);
    const isAgreed = last.attendance.isQuorate && standing.length === 0;
    const vote = isAgreed ? null : await stage(table, "vote", (floor) => putToVote(floor, body, last, standing));
    const result = !vote ? "consensus" : vote.isCarried ? "carried" : vote.isQuorate ? "rejected" : "no-quorum";
    return { result, text: !vote || vote.isCarried ? last.text : null, ...fixed, versions, objections, vote };
  },
});
