import type { RecordIndex } from "../../core/record.ts";
import type { Spelled } from "../../core/words.ts";
import { type Objection, stands } from "../../procedures/adopt/outcome.ts";
import { rulesInWords, supermajorityIn } from "../../procedures/adopt/papers.ts";
import * as say from "../../procedures/adopt/prompts.ts";
import { nameIn, timeOf } from "../act-words.ts";
import { count } from "../phrases.ts";
import { type Block, type Chapter, paragraph, table } from "./blocks.ts";
import { adoptionIn, chairsActs, raisedDuring } from "./reading.ts";
import { attendanceInWords, type Minutes, pollBlocks, pollInWords, versionBlocks } from "./versions.ts";

function resultBlocks({ record, step, adoption }: Minutes): Block[] {
  const { result, versions, objections, vote, rules } = adoption;
  const last = versions.at(-1);
  const lead: Block = { kind: "lead", text: say.RESULTS[result] };
  if (!last) return [lead];
  const time = timeOf(record.find("finished", "", step));
  const [standing, minuted] = [objections.filter(stands), objections.filter(({ fate }) => fate === "minuted")];
  const isCutShort = last.number > 1 && last.number === rules.rounds;
  const review = [
    `The decision is on version ${last.number}${time && `, and was reached on ${time}`}.`,
    isCutShort && "That was the last round of review that the rules allow.",
    `In its review, ${attendanceInWords(last.attendance, rules)}`,
    standing.length === 0
      ? "No objection stands."
      : `${count(standing.length, "objection stands", "objections stand")}.`,
    minuted.length > 0 && `${count(minuted.length, "objection is", "objections are")} minuted.`,
  ];
  return [
    lead,
    paragraph(review.filter(Boolean).join(" ")),
    ...(vote ? [paragraph(`The vote: ${pollInWords(vote, rules)}`)] : []),
  ];
}

function rosterBlocks({ record, adoption: { roster, versions, vote } }: Minutes): Block[] {
  const stood = versions.map(({ positions }) => new Map(positions.map((position) => [position.seat, position])));
  const voted = new Set(vote?.ballots?.map(({ seat }) => seat));
  const rows = roster.map(({ seat, name, organisation, standing, principal }) => {
    const isVoting = standing === "voter" || standing === "alternate";
    const reviews = versions.map(({ remarks }, index) => {
      const position = stood[index]?.get(seat);
      if (position) return position.counts ? say.STANDS[position.stand] : "Not counted";
      return isVoting ? "No position" : remarks.some((remark) => remark.seat === seat) ? "Commented" : "";
    });
    const role = principal ? `Alternate for ${nameIn(record, principal)}` : say.STANDINGS[standing];
    const ballot = vote?.ballots && isVoting ? (voted.has(seat) ? "Voted" : say.SILENT) : "";
    return [name, organisation ?? "", role, ...reviews, ballot];
  });
  const head = ["Name", "Organisation", "Standing", ...versions.map(({ number }) => say.version(number)), "Vote"];
  return table("The roster, and each member's part", head, rows);
}

function fateInWords({ fate, endedIn }: Spelled<Objection>): string {
  if (fate === "renewed") return `Renewed by its author on version ${endedIn}.`;
  if (fate === "unanswered") return "Its author did not answer, so it stands.";
  if (fate === "sustained") return "Sustained by its author, so it stands.";
  if (fate === "minuted") return "Minuted by its author: it is on record, and does not hold up the text.";
  return `Resolved by its author${endedIn ? `, who did not object to version ${endedIn}` : ""}.`;
}

function objectionBlocks({ record, step, adoption: { objections, versions } }: Minutes): Block[] {
  const all = versions.flatMap(({ number, positions }) => {
    const final = new Map(positions.map((position) => [position.seat, position]));
    const counted = objections.filter(({ version }) => version === number);
    const others = [...raisedDuring(record, step, number)].flatMap(([seat, reason]) => {
      const position = final.get(seat);
      if (counted.some((objection) => objection.seat === seat)) return [];
      const fate = !position
        ? "It lapsed when the chair removed the minute that held it."
        : position.stand === "object"
          ? "Not counted, as its author is an alternate whose place was filled."
          : "Withdrawn by its author during the review.";
      return { seat, version: number, reason, fate };
    });
    return [...counted.map((objection) => ({ ...objection, fate: fateInWords(objection) })), ...others];
  });
  if (all.length === 0) return [paragraph("Nobody objected.")];
  return all.flatMap(({ seat, version, reason, fate }): Block[] => [
    { kind: "heading", text: `${nameIn(record, seat)}, to version ${version}` },
    { kind: "quotation", text: reason },
    paragraph(fate),
  ]);
}

function voteBlocks(minutes: Minutes): Block[] {
  const { vote, rules } = minutes.adoption;
  if (!vote) return [];
  const share = `${supermajorityIn(rules)} had to be in favour, and ${vote.for} of ${vote.base} ${vote.for === 1 ? "was" : "were"}.`;
  return [paragraph(`${pollInWords(vote, rules)}${vote.isQuorate ? ` ${share}` : ""}`), ...pollBlocks(minutes, vote)];
}

/** The decision record of one finished step of `adopt`. */
export function chaptersOf(record: RecordIndex, step: string): Chapter[] {
  const adoption = adoptionIn(record, step);
  const minutes = { record, step, adoption };
  const { text, versions, rules, quorum } = adoption;
  const last = versions.at(-1);
  const acts = table("Oldest first", ["Time", "Act"], chairsActs(record, step));
  const chapters: [id: string, title: string, blocks: Block[]][] = [
    ["result", say.RESULT, resultBlocks(minutes)],
    [
      "text",
      text === null ? "The text that was not adopted" : say.ADOPTED_TEXT,
      last ? [{ kind: "quotation", text: last.text }] : [],
    ],
    ["objections", say.OBJECTIONS, last ? objectionBlocks(minutes) : []],
    ["vote", "The vote", voteBlocks(minutes)],
    ["roster", "Roster and attendance", rosterBlocks(minutes)],
    ["versions", "Versions and amendments", versions.flatMap((version) => versionBlocks(minutes, version))],
    ["rules", say.RULES, table("Fixed before opening", say.RULE_COLUMNS, rulesInWords(rules, quorum))],
    ["chair", "The chair's acts", acts.length > 0 ? acts : [paragraph("None are on the record.")]],
  ];
  return chapters.flatMap(([id, title, blocks]) => (blocks.length > 0 ? { id, title, blocks } : []));
}
