import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { textCell } from "../../core/csv.ts";
import { countsOf, type Tally, talliesOf, tallyOf } from "../../opinion/map/counts.ts";
import type { Conversation } from "../../opinion/votes/conversation.ts";

/** Each person's group by its position, or -1. */
type Membership = Int32Array;

/** By name, each in pieces that can be read once. */
export type PolisFiles = Record<string, Iterable<string>>;

/**
 * The five files of a Pol.is export, with the columns of its `server/src/report.ts`. `groups` lists the ids of each
 * group's members.
 */
export function polisFiles(conversation: Conversation, groups: readonly (readonly string[])[]): PolisFiles {
  const byId = new Map(groups.flatMap((members, group) => members.map((id) => [id, group] as const)));
  const membership = Int32Array.from(conversation.people, (id) => byId.get(id) ?? -1);
  const { statements, votes } = conversation;
  // For everyone, and then for each group.
  const counts = [tallyOf(votes, statements.length), ...talliesOf(votes, statements.length, membership, groups.length)];
  const files = {
    "summary.csv": summary(conversation, membership, groups.length),
    "comments.csv": comments(conversation, counts),
    "votes.csv": voteList(conversation),
    "participants-votes.csv": matrix(conversation, membership),
    "comment-groups.csv": commentGroups(conversation, counts),
  };
  return Object.fromEntries(Object.entries(files).map(([name, lines]) => [name, batched(lines)]));
}

/** Gives their paths. */
export async function writePolisFiles(
  folder: string,
  conversation: Conversation,
  groups: readonly (readonly string[])[],
): Promise<string[]> {
  const files = polisFiles(conversation, groups);
  await mkdir(folder, { recursive: true });
  for (const [name, pieces] of Object.entries(files)) await writeFile(join(folder, name), pieces);
  return Object.keys(files).map((name) => join(folder, name));
}

function* batched(lines: Iterable<string>): Generator<string> {
  let batch = "";
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < 1 << 18) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}

const idCell = (id: string): string => (/^(-?\d+|\w[\w.-]*)$/.test(id) ? id : textCell(id));

/** Gives the cells `timestamp` and `datetime`. Tools that read these files need a number, so no time is 0. */
function timeWriter(): (time: number | null | undefined) => string {
  // Formatting a date costs more than the rest of a row, so each day and each second of the clock is done once.
  const [days, clocks] = [new Map<number, string>(), new Map<number, string>()];
  return (time) => {
    if (!time) return "0,";
    const day = Math.floor(time / 86_400_000);
    const second = Math.floor(time / 1000) - day * 86_400;
    if (!days.has(day)) days.set(day, new Date(time).toISOString().slice(0, -13));
    if (!clocks.has(second)) clocks.set(second, new Date(time).toISOString().slice(-13, -5));
    return `${time},${days.get(day)}${clocks.get(second)}Z`;
  };
}

function summary({ topic, description, people, statements }: Conversation, of: Membership, groups: number): string[] {
  return [
    `topic,${textCell(topic)}`,
    "url,",
    `voters,${people.length}`,
    `voters-in-conv,${of.filter((group) => group >= 0).length}`,
    `commenters,${new Set(statements.flatMap(({ author }) => author ?? [])).size}`,
    `comments,${statements.length}`,
    `groups,${groups}`,
    `conversation-description,${textCell(description)}`,
  ];
}

function* comments({ statements }: Conversation, [everyone]: Tally[]): Generator<string> {
  const hasMeta = statements.some(({ isMeta }) => isMeta);
  const timeCells = timeWriter();
  yield `timestamp,datetime,comment-id,author-id,agrees,disagrees,moderated,${hasMeta ? "is-meta," : ""}comment-body`;
  for (const [at, { id, text, author, moderated, isMeta, time }] of statements.entries()) {
    const { agree: agrees, disagree: disagrees } = countsOf(everyone as Tally, at);
    const cells = [timeCells(time), idCell(id), author === null ? "" : idCell(author), agrees, disagrees, moderated];
    yield [...cells, ...(hasMeta ? [isMeta] : []), textCell(text)].join();
  }
}

function* voteList({ people, statements, votes }: Conversation): Generator<string> {
  const { starts, values, times, strengths } = votes;
  const ids = statements.map(({ id }) => idCell(id));
  const timeCells = timeWriter();
  yield `timestamp,datetime,comment-id,voter-id,vote${strengths ? ",strength" : ""}`;
  for (const [person, id] of people.entries()) {
    const voter = idCell(id);
    for (let at = starts[person] as number; at < (starts[person + 1] as number); at++) {
      const row = `${timeCells(times?.[at])},${ids[votes.statements[at] as number]},${voter},${values[at]}`;
      // Nine digits give back any 32-bit number.
      yield strengths ? `${row},${Number((strengths[at] as number).toPrecision(9))}` : row;
    }
  }
}

function* matrix({ people, statements, votes }: Conversation, membership: Membership): Generator<string> {
  const written = new Map<string | null, number>();
  for (const { author } of statements) written.set(author, (written.get(author) ?? 0) + 1);
  yield [
    "participant,group-id,n-comments,n-votes,n-agree,n-disagree",
    ...statements.map(({ id }) => idCell(id)),
  ].join();
  for (const [person, id] of people.entries()) {
    const [from, to] = [votes.starts[person] as number, votes.starts[person + 1] as number];
    let [cells, column, agrees, disagrees] = ["", -1, 0, 0];
    for (let at = from; at < to; at++) {
      const value = votes.values[at] as number;
      cells += ",".repeat((votes.statements[at] as number) - column) + value;
      column = votes.statements[at] as number;
      if (value > 0) agrees++;
      if (value < 0) disagrees++;
    }
    const group = membership[person] === -1 ? "" : membership[person];
    const start = [idCell(id), group, written.get(id) ?? 0, to - from, agrees, disagrees].join();
    yield start + cells + ",".repeat(statements.length - 1 - column);
  }
}

/** a to z, then aa, ab and so on. */
function letters(group: number): string {
  return (group < 26 ? "" : letters(Math.floor(group / 26) - 1)) + String.fromCharCode(97 + (group % 26));
}

function* commentGroups({ statements }: Conversation, counts: Tally[]): Generator<string> {
  const headings = counts
    .map((_, at) => (at === 0 ? "total" : `group-${letters(at - 1)}`))
    .flatMap((name) => ["votes", "agrees", "disagrees", "passes"].map((count) => `${name}-${count}`));
  yield ["comment-id", "comment", ...headings].join();
  for (const [at, { id, text }] of statements.entries()) {
    const cells = counts
      .map((each) => countsOf(each, at))
      .flatMap(({ agree: agrees, disagree: disagrees, pass: passes }) => [
        agrees + disagrees + passes,
        agrees,
        disagrees,
        passes,
      ]);
    yield [idCell(id), textCell(text), ...cells].join();
  }
}
