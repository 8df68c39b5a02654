import { stat } from "node:fs/promises";
import { basename, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import { type Event, idOf, type Part } from "../core/events.ts";
import type { Quote } from "../core/words.ts";
import type { Brief, TableSeats } from "../formats/brief.ts";
import { readInFull } from "../formats/consultation/read.ts";
import { howToJoin } from "../formats/ids.ts";
import { readOpinions } from "../formats/opinions.ts";
import { readRatings } from "../formats/ratings.ts";
import { readTraits } from "../formats/traits.ts";
import { idsIn, withIds } from "../formats/votes/anonymous.ts";
import { holdsOnlyVotes } from "../formats/votes/bare.ts";
import { allOf, joinPeople, type Roll } from "../formats/votes/join.ts";
import { isPolisExport, readConversation } from "../formats/votes/read.ts";
import { counted } from "../formats/wording.ts";
import { groupBy } from "../maths/lists.ts";
import { rounded } from "../maths/statistics.ts";
import type { Setup } from "../report/setup.ts";
import { briefing, joining, traitsOf } from "./briefing.ts";
import type { Returned } from "./returned.ts";
import { votersSeated } from "./voters.ts";

// Seats for the people in a table or a Pol.is export, with what they wrote, rated and voted.

/** The events that seat everyone and brief them, which follow a record's opening. */
export interface Seating extends Pick<Setup, "players" | "notes"> {
  events: Event[];
  /** For a consultation: the tables that have been read in full. */
  returned?: Returned[];
}

export const many = (value: string | string[] | undefined): string[] => [value ?? []].flat();

export const pathIn = ({ folder }: Brief, file: string): string => (isAbsolute(file) ? file : join(folder, file));

/** Ratings are put on the scale of 0 to 4. Nobody hears them: they are only for testing proxies. */
async function addRatings(file: string, writers: Roll, seating: Seating): Promise<void> {
  const { ratings, scale, hasIds, notes } = await readRatings(file, writers.aliases);
  const ids = new Set(writers.ids);
  const byPerson = groupBy(ratings, ({ participant }) => participant);
  const strangers = [...byPerson.keys()].filter((id) => !ids.has(id));
  const fix = howToJoin(writers.ids, writers);
  if (!hasIds && (resolve(file) !== resolve(writers.file) || writers.sheet))
    throw new InputError("It does not say who rated.", { file, fix });
  if (byPerson.size - strangers.length < 2) {
    throw new InputError("Fewer than two of the people in it gave an opinion.", { file, fix });
  }
  const statements = [...new Set(ratings.map(({ statement }) => statement))];
  const parts = statements.map((text): Part => ({ kind: "text", text }));
  const rated = briefing("rated", parts, { key: `rated-${seating.events.length}`, audience: [] });
  const quotes = new Map(
    statements.map((text, index) => [text, { $quote: idOf(rated), path: ["parts", index, "text"] }]),
  );
  seating.events.push(rated);
  for (const [seat, given] of byPerson) {
    const rows = given.map(({ statement, rating }) => [
      quotes.get(statement) as Quote,
      rounded((4 * (rating - scale.low)) / (scale.high - scale.low || 1)),
    ]);
    const part: Part = { kind: "table", columns: ["statement", "rating"], rows };
    if (ids.has(seat)) seating.events.push(briefing("ratings", [part], { seat, audience: [] }));
  }
  const unused = strangers.length > 0 ? [`Left out ${counted(strangers.length, "rater")} with no opinion.`] : [];
  seating.notes.push(...[...notes, ...unused].map((note) => `${basename(file)}: ${note}`));
}

async function seatWriters(brief: Brief, from: string, given: TableSeats, seating: Seating): Promise<Roll> {
  const { text, notOwn, ratings, id, sheet, encoding, headerRow } = given;
  const options = { id, sheet, encoding, headerRow };
  const columns = { ...(text && { text: many(text) }), ...(notOwn && { notOwn: many(notOwn) }) };
  const reading = { question: brief.question, ...options, ...columns };
  const file = pathIn(brief, from);
  const { by, closed, doNotPublish, exclude } = given;
  const inFull = { ...reading, by: many(by), closed: many(closed), doNotPublish, exclude: many(exclude) };
  const full = seating.returned && (await readInFull(file, inFull));
  if (full) seating.returned?.push({ file, ...full });
  const table = full ?? (await readOpinions(file, reading));
  for (const { id, answers } of table.opinions) {
    const parts = answers.map(
      ({ question, voice, text }): Part => ({
        kind: "text",
        title: question,
        text,
        ...(voice !== "own" && { reported: true }),
      }),
    );
    seating.events.push(joining({ id, name: id, role: "member", kind: "respondent" }));
    if (parts.length > 0) seating.events.push(briefing("opinion", parts, { seat: id, audience: [id] }));
  }
  seating.notes.push(...table.notes.map((note) => `${basename(from)}: ${note}`));
  if (given.traits) {
    const traits = await readTraits(file, many(given.traits), table, options);
    for (const { id } of table.opinions) seating.events.push(traitsOf(id, traits.get(id) ?? []));
  }
  const writers = { ...table, file, sheet, ids: table.opinions.map((opinion) => opinion.id) };
  if (ratings) await addRatings(pathIn(brief, ratings), writers, seating);
  return writers;
}

/** Someone who names the folder that holds their opinions would otherwise hear only that it has no votes. */
export async function readExport(
  path: string,
  options: Parameters<typeof readConversation>[1],
): ReturnType<typeof readConversation> {
  try {
    return await readConversation(path, options);
  } catch (error) {
    if (!(error instanceof InputError) || !(await stat(path).catch(() => undefined))?.isDirectory()) throw error;
    throw new InputError(error.message, {
      fix: "A folder is read as votes. For written opinions, name the file itself.",
    });
  }
}

async function seatVoters(
  file: string,
  options: TableSeats,
  writers: readonly Roll[],
  seating: Seating,
): Promise<void> {
  if (seating.events.some(({ key }) => key === "conversation")) {
    throw new InputError("The seats already have votes from another file.", { file, fix: "Keep one." });
  }
  const { notes, ...read } = await readExport(file, options);
  const conversation =
    writers.length > 0
      ? withIds(read.conversation, joinPeople(allOf(writers), { ...read, file, ids: idsIn(read.conversation) }).ids)
      : read.conversation;
  const seated = new Set(writers.flatMap(({ ids }) => ids));
  const strangers = conversation.people.filter((id) => !seated.has(id)).length;
  if (seated.size > 0 && strangers > 0) notes.push(`${counted(strangers, "voter")} gave no opinion.`);
  seating.events = seating.events.concat(votersSeated(conversation, seated));
  seating.notes.push(...notes.map((note) => `${basename(file)}: ${note}`));
}

/** `writers` has those of the tables so far, and gains this one's. */
export async function seatTable(brief: Brief, given: TableSeats, writers: Roll[], seating: Seating): Promise<void> {
  const { from, votes, ratings, agree } = given;
  const isExport = from !== undefined && (await isPolisExport(pathIn(brief, from)));
  if (ratings && (isExport || votes)) {
    const fix = "Leave the ratings out, or give them as the votes.";
    throw new InputError("Proxies that go by votes are measured on those votes.", { file: ratings, fix });
  }
  if (isExport) await seatVoters(pathIn(brief, from), given, writers, seating);
  else if (from) {
    const before = seating.events.length;
    try {
      writers.push(await seatWriters(brief, from, given, seating));
    } catch (error) {
      const isOpen =
        error instanceof InputError &&
        seating.events.length === before &&
        !(given.text || votes || ratings || seating.returned);
      if (!isOpen || !(await holdsOnlyVotes(pathIn(brief, from), given))) throw error;
      seating.notes.push(`${basename(from)}: It has no written opinions, and was read as votes.`);
      await seatVoters(pathIn(brief, from), given, writers, seating);
    }
  }
  if (votes) await seatVoters(pathIn(brief, votes), from ? { agree } : given, writers, seating);
}
