import { delegationsOf, shareIn } from "../../choice/adoption/count.ts";
import type { Part } from "../../core/events.ts";
import type { Option } from "../../core/forms.ts";
import type { Words } from "../../core/words.ts";
import type { Fraction } from "../../maths/fraction.ts";
import type { Adoption, Objection, Poll, Review } from "./outcome.ts";
import * as say from "./prompts.ts";
import { type Body, type Member, nameOf } from "./roster.ts";
import { minutesIn, type Rules } from "./settings.ts";

// What members are shown.

export const note = (text: Words, title?: Words): Part => ({ kind: "text", title, text });

export const optionsOf = (labels: Record<string, string>): Option[] =>
  Object.entries(labels).map(([id, label]) => ({ id, label }));

export function quorumIn({ places, counting }: Body): Adoption["quorum"] {
  return { needed: counting.quorum, of: delegationsOf(places, counting.perOrganisation).length };
}

export function supermajorityIn(rules: Rules): string {
  const { top, bottom } = shareIn(rules.supermajority) as Fraction;
  return say.atLeast(top, bottom);
}

export function rulesInWords(rules: Rules, quorum: Adoption["quorum"]): [string, string][] {
  return [
    [say.RULE.who, say.WHO_COUNTS],
    [say.RULE.votes, rules.perOrganisation ? say.VOTE_PER_ORGANISATION : say.VOTE_EACH],
    [say.RULE.quorum, say.outOf(quorum.needed, quorum.of)],
    [say.RULE.silence, say.SILENCE[rules.silence]],
    [say.RULE.abstention, say.ABSTENTION[rules.abstention]],
    [say.RULE.review, say.period(minutesIn(rules.reviewDays))],
    [say.RULE.changes, say.CHANGES],
    [say.RULE.order, say.ORDER[rules.order]],
    [say.RULE.rounds, String(rules.rounds)],
    [say.RULE.objections, say.OBJECTION_RULE],
    [say.RULE.minutes, say.MINUTE_RULE],
    [say.RULE.adoption, say.ADOPTION_RULE],
    [say.RULE.supermajority, supermajorityIn(rules)],
    [say.RULE.ballots, say.BALLOTS[rules.ballots]],
    [say.RULE.voting, say.period(minutesIn(rules.votingDays))],
  ];
}

export function rulesPaper(body: Body): Part {
  return { kind: "table", title: say.RULES, columns: say.RULE_COLUMNS, rows: rulesInWords(body.rules, quorumIn(body)) };
}

export function rosterPaper(members: readonly Member[]): Part {
  const width = members.some(({ principal }) => principal) ? 4 : 3;
  const rows = members.map(({ name, organisation, standing, principal }) =>
    [name, organisation ?? "", say.STANDINGS[standing], principal ? nameOf(principal) : ""].slice(0, width),
  );
  return { kind: "table", title: say.ROSTER, columns: say.ROSTER_COLUMNS.slice(0, width), rows };
}

export function objectionsPaper(objections: readonly Objection[]): Part[] {
  const rows = objections.map(({ seat, version, reason }) => [nameOf(seat), version, reason]);
  return rows.length > 0
    ? [{ kind: "table", title: say.STANDING_OBJECTIONS, columns: say.OBJECTION_COLUMNS, rows }]
    : [];
}

export function positionsPaper(number: number, { positions, attendance }: Review): Part {
  const rows = Object.entries(say.STANDS).map(([id, label]) => [
    label,
    positions.filter(({ stand, counts }) => counts && stand === id).length,
  ]);
  rows.push([say.PRESENT, attendance.present], [say.NEEDED, attendance.needed]);
  return { kind: "table", title: say.positionsOn(number), columns: say.COUNT_COLUMNS, rows };
}

export function totalsOf(poll: Poll): [string, number][] {
  return [
    [say.VOTES.for, poll.for],
    [say.VOTES.against, poll.against],
    [say.VOTES.abstain, poll.abstain],
    [say.SILENT, poll.silent],
    [say.PRESENT, poll.present],
    [say.NEEDED, poll.needed],
  ];
}

export function pollPaper(title: string, poll: Poll, rules: Rules): Part[] {
  const totals: Part = { kind: "table", title, columns: say.COUNT_COLUMNS, rows: totalsOf(poll) };
  return rules.perOrganisation ? [totals, note(say.BY_ORGANISATION)] : [totals];
}
