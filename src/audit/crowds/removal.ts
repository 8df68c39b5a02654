import { quoted } from "../../formats/wording.ts";
import { range } from "../../maths/lists.ts";
import { countsOf, tallyOf, totalOf, without } from "../../opinion/map/counts.ts";
import type { Counts } from "../../opinion/map/shape.ts";
import { majorityOf } from "../../opinion/map/stands.ts";
import { type Conversation, isInPlay, type Statement } from "../../opinion/votes/conversation.ts";
import type { Exhibit } from "../../report/audit/shape.ts";
import { count, percent, points } from "../../report/phrases.ts";

const MOST_ROWS = 8;

interface Removal {
  words: string;
  exhibits: Exhibit[];
  figures: Record<string, unknown>;
}

const statementInWords = ({ id, text }: Statement): string => (text ? quoted(text) : `statement ${id}`);

const shareOf = (counts: Counts): number => counts.agree / totalOf(counts);
const sideOf = ({ agree, disagree }: Counts): number => Math.sign(agree - disagree);
const splitOf = ({ agree, disagree }: Counts): string =>
  `${agree.toLocaleString("en")} to ${disagree.toLocaleString("en")}`;

/** The statements that head the map's report, as most surely agreed or disagreed with. */
function leadersIn(statements: readonly Statement[], countsAt: (statement: number) => Counts): string[] {
  const open = statements.flatMap((statement, at) =>
    isInPlay(statement) ? { id: statement.id, counts: countsAt(at) } : [],
  );
  return majorityOf(open).map(({ statement }) => statement);
}

/** What the conversation shows without some accounts: its majorities, its shares and its leading statements. */
export function removalOf(conversation: Conversation, accounts: readonly number[]): Removal {
  const { people, statements, votes } = conversation;
  const [all, theirs] = [tallyOf(votes, statements.length), tallyOf(votes, statements.length, accounts)];
  const rest = (at: number): Counts => without(countsOf(all, at), countsOf(theirs, at));
  const changes = range(statements.length)
    .map((at) => ({
      statement: statements[at] as Statement,
      before: countsOf(all, at),
      after: rest(at),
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
  const leaders = leadersIn(statements, (at) => countsOf(all, at));
  const still = leadersIn(statements, rest);
  const fallen = leaders.filter((id) => !still.includes(id));
  const lead =
    leaders.length === 0
      ? ""
      : ` Of the ${count(leaders.length, "statement")} with the surest majorities, ${fallen.length || "none"} would drop out.`;
  const cell = (counts: Counts): string => `${splitOf(counts)} (${percent(shareOf(counts))})`;
  const exhibit: Exhibit = {
    caption: "The statements that they move most: votes for and against, and the share of all votes that agree",
    head: ["Statement", "With them", "Without them"],
    rows: changes
      .slice(0, MOST_ROWS)
      .map((one) => [statementInWords(one.statement), cell(one.before), cell(one.after)]),
  };
  return {
    words: `Without them the majority changes on ${turned.length > 0 ? count(turned.length, "statement") : "no statement"}, and agreement moves by up to ${points(widest)}.${lead}`,
    exhibits: changes.length > 0 ? [exhibit] : [],
    figures: {
      accounts: accounts.map((person) => people[person]),
      turned: turned.map(({ statement }) => statement.id),
      fallen,
    },
  };
}
