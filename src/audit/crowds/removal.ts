import { quoted } from "../../formats/wording.ts";
import { range } from "../../maths/lists.ts";
import { countsOf, tallyOf, totalOf, without } from "../../opinion/map/counts.ts";
import { mapOf } from "../../opinion/map/map.ts";
import type { Counts, OpinionMap } from "../../opinion/map/shape.ts";
import { type Conversation, isInPlay, type Statement } from "../../opinion/votes/conversation.ts";
import type { Exhibit } from "../../report/audit/shape.ts";
import { count, percent, points } from "../../report/phrases.ts";

const MOST_ROWS = 8;
/** The map is drawn only for its groups and findings, so a rough measure of its stability will do. */
const RESAMPLES = 6;

export interface Removal {
  words: string;
  exhibits: Exhibit[];
  figures: Record<string, unknown>;
}

export const statementInWords = ({ id, text }: Statement): string => (text ? quoted(text) : `statement ${id}`);

const shareOf = (counts: Counts): number => counts.agree / totalOf(counts);
const sideOf = ({ agree, disagree }: Counts): number => Math.sign(agree - disagree);
const splitOf = ({ agree, disagree }: Counts): string =>
  `${agree.toLocaleString("en")} to ${disagree.toLocaleString("en")}`;

function mapsInWords(before: OpinionMap, after: OpinionMap): string {
  const [was, is] = [before.groups.length, after.groups.length];
  const groups =
    was === is ? `still has ${count(is, "opinion group")}` : `has ${count(is, "opinion group")} in place of ${was}`;
  const lost = before.majority.filter(
    (one) => !after.majority.some(({ statement, side }) => statement === one.statement && side === one.side),
  );
  return `The map ${groups}, and ${lost.length || "none"} of its ${count(before.majority.length, "leading majority", "leading majorities")} ${lost.length === 1 ? "is" : "are"} replaced.`;
}

/** What the conversation shows without some accounts: its majorities, its shares and its map. */
export function removalOf(conversation: Conversation, accounts: readonly number[], seed: number): Removal {
  const { people, statements, votes } = conversation;
  const [all, theirs] = [tallyOf(votes, statements.length), tallyOf(votes, statements.length, accounts)];
  const changes = range(statements.length)
    .map((at) => ({
      statement: statements[at] as Statement,
      before: countsOf(all, at),
      after: without(countsOf(all, at), countsOf(theirs, at)),
    }))
    .filter(
      ({ statement, before, after }) => isInPlay(statement) && totalOf(after) > 0 && totalOf(after) < totalOf(before),
    )
    .map((one) => ({
      ...one,
      shift: Math.abs(shareOf(one.before) - shareOf(one.after)),
      isTurned: sideOf(one.before) !== sideOf(one.after),
    }))
    .sort((a, b) => Number(b.isTurned) - Number(a.isTurned) || b.shift - a.shift);
  const turned = changes.filter(({ isTurned }) => isTurned);
  const widest = changes.reduce((most, { shift }) => Math.max(most, shift), 0);
  const setAside = accounts.map((person) => people[person] as string);
  const [before, after] = [[], setAside].map((aside) =>
    mapOf(conversation, { seed, resamples: RESAMPLES, setAside: aside }),
  ) as [OpinionMap, OpinionMap];
  const cell = (counts: Counts): string => `${splitOf(counts)} (${percent(shareOf(counts))})`;
  const exhibit: Exhibit = {
    caption: "The statements that they move most: votes for and against, and the share of all votes that agree",
    head: ["Statement", "With them", "Without them"],
    rows: changes
      .slice(0, MOST_ROWS)
      .map((one) => [statementInWords(one.statement), cell(one.before), cell(one.after)]),
  };
  return {
    words: `Without them the majority changes on ${turned.length > 0 ? count(turned.length, "statement") : "no statement"}, and agreement moves by up to ${points(widest)}. ${mapsInWords(before, after)}`,
    exhibits: changes.length > 0 ? [exhibit] : [],
    figures: {
      accounts: setAside,
      turned: turned.map(({ statement }) => statement.id),
      groups: { with: before.groups.length, without: after.groups.length },
    },
  };
}
