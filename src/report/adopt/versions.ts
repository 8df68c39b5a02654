import type { Presence } from "../../choice/adoption/count.ts";
import type { Source } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Spelled } from "../../core/words.ts";
import type { Adoption, Amendment, Poll, Version } from "../../procedures/adopt/outcome.ts";
import * as say from "../../procedures/adopt/prompts.ts";
import type { Rules } from "../../procedures/adopt/settings.ts";
import { nameIn } from "../act-words.ts";
import { count } from "../phrases.ts";
import { type Block, paragraph, table } from "./blocks.ts";
import { periodOf } from "./reading.ts";

export interface Minutes {
  record: RecordIndex;
  step: string;
  adoption: Spelled<Adoption>;
}

const NOT_COUNTED = "An alternate who was not needed, and is not counted.";
const WRITERS: Record<Source, string> = {
  model: "a model",
  script: "a script",
  person: "a person in the mediator's chair",
};

export function attendanceInWords({ present, of, needed, isQuorate }: Presence, { perOrganisation }: Rules): string {
  const all = count(of, perOrganisation ? "organisation" : "voter");
  return `${present} of ${all} counted toward the quorum of ${needed}, which was ${isQuorate ? "met" : "not met"}.`;
}

export function pollInWords(poll: Poll, rules: Rules): string {
  const totals = `${poll.for} for, ${poll.against} against, ${poll.abstain} abstaining, ${poll.silent} not voting`;
  return `${totals}. In all, ${attendanceInWords(poll, rules)}`;
}

export function pollBlocks({ record, adoption }: Minutes, { ballots }: Poll): Block[] {
  if (!ballots) return [paragraph("The ballots were secret.")];
  const organisations = new Map(adoption.roster.map(({ seat, organisation }) => [seat, organisation]));
  const rows = ballots.map(({ seat, vote, counts }) => [
    nameIn(record, seat),
    organisations.get(seat) ?? "",
    say.VOTES[vote],
    counts ? "" : NOT_COUNTED,
  ]);
  return table("Ballots", ["Name", "Organisation", "Vote", "Note"], rows);
}

function amendmentBlocks(minutes: Minutes, before: string, amendment: Spelled<Amendment>): Block[] {
  const { number, seat, reason, suggestedBy, text, fate, fellTo, poll } = amendment;
  const mover = nameIn(minutes.record, seat);
  if (fate === "withdrawn") {
    return [{ kind: "subheading", text: say.amendment(number) }, paragraph(say.AMENDMENT_FATES.withdrawn)];
  }
  const verdict = fate === "fell" ? say.fell(fellTo as number) : say.AMENDMENT_FATES[fate];
  return [
    { kind: "subheading", text: say.amendment(number) },
    { kind: "difference", before, after: text },
    reason === null
      ? paragraph(`Moved by ${mover}, in wording suggested by ${WRITERS[suggestedBy as Source]}.`)
      : { kind: "quotation", text: reason, by: `Moved by ${mover}` },
    paragraph(poll ? `${verdict} ${pollInWords(poll, minutes.adoption.rules)}` : verdict),
    ...(poll ? pollBlocks(minutes, poll) : []),
  ];
}

function positionBlocks({ record }: Minutes, { number, positions, unconfirmed }: Spelled<Version>): Block[] {
  const given = positions.map(({ seat, stand, reason, isMinuted, counts }) => [
    nameIn(record, seat),
    say.STANDS[stand],
    reason ?? "",
    [isMinuted && "Minuted by the chair, and confirmed.", !counts && NOT_COUNTED].filter(Boolean).join(" "),
  ]);
  const idle = unconfirmed.map(({ seat, stand, isDenied }) => [
    nameIn(record, seat),
    say.STANDS[stand],
    isDenied ? "The member denied it." : "The member did not confirm it.",
  ]);
  return [
    ...table(say.positionsOn(number), ["Name", "Position", "Reason", "Note"], given),
    ...table("Minutes that did not count", ["Name", "Minuted as", "Why not"], idle),
  ];
}

function remarkBlocks({ record }: Minutes, { remarks, suggestions }: Spelled<Version>): Block[] {
  const said = remarks.map(({ seat, source, text, to }): Block => {
    const isStoodIn = source === "person" && (record.seats.get(seat)?.kind ?? "person") !== "person";
    const notes = `${isStoodIn ? ", written by the chair" : ""}${to ? `, in reply to ${nameIn(record, to)}` : ""}`;
    return { kind: "quotation", text, by: nameIn(record, seat) + notes };
  });
  const suggested = suggestions
    .filter(({ isTakenUp }) => isTakenUp)
    .flatMap(({ source, text, to, passage }): Block[] => [
      paragraph(`Wording suggested by ${WRITERS[source]}, to meet the objection of ${nameIn(record, to ?? "")}:`),
      { kind: "difference", before: passage ?? "", after: text },
    ]);
  const all = [...said, ...suggested];
  return all.length > 0 ? [{ kind: "subheading", text: "Comments and suggestions, which do not count" }, ...all] : [];
}

export function versionBlocks(minutes: Minutes, version: Spelled<Version>): Block[] {
  const { number, text, attendance, amendments } = version;
  const { versions, rules } = minutes.adoption;
  const before = versions[number - 2]?.text;
  const [opened, closed] = periodOf(minutes.record, minutes.step, number);
  const period = opened && closed && `Its review ran from ${opened} to ${closed}. `;
  const proposal: Block[] = versions.length > 1 ? [{ kind: "quotation", text }] : [];
  return [
    { kind: "heading", text: number === 1 ? "Version 1, as proposed" : say.version(number) },
    ...(before === undefined ? proposal : [{ kind: "difference", before, after: text } as const]),
    paragraph(`${period}In all, ${attendanceInWords(attendance, rules)}`),
    ...positionBlocks(minutes, version),
    ...remarkBlocks(minutes, version),
    ...amendments.flatMap((amendment) => amendmentBlocks(minutes, text, amendment)),
  ];
}
