import { basename, isAbsolute, join, resolve } from "node:path";
import { distance } from "fastest-levenshtein";
import { InputError } from "../core/errors.ts";
import { type Event, idOf, type Part, type Seat } from "../core/events.ts";
import type { Quote } from "../core/words.ts";
import type { Brief, NamedSeat, TableSeats } from "../formats/brief.ts";
import { readInFull } from "../formats/consultation/read.ts";
import { withoutContacts } from "../formats/contacts.ts";
import { readDocument } from "../formats/documents/read.ts";
import { howToJoin } from "../formats/ids.ts";
import { isImageName, readImage } from "../formats/image.ts";
import { readOpinions } from "../formats/opinions.ts";
import { readRatings } from "../formats/ratings.ts";
import { readTraits } from "../formats/traits.ts";
import { idsIn, withIds } from "../formats/votes/anonymous.ts";
import { holdsOnlyVotes } from "../formats/votes/bare.ts";
import { allOf, joinPeople, type Roll } from "../formats/votes/join.ts";
import { isPolisExport, readConversation } from "../formats/votes/read.ts";
import { counted, quoted } from "../formats/wording.ts";
import type { Path } from "../formats/yaml.ts";
import { groupBy } from "../maths/lists.ts";
import { rounded } from "../maths/statistics.ts";
import type { Setup } from "../report/setup.ts";
import { briefing, joining, traitsOf } from "./briefing.ts";
import { modelSettings } from "./models.ts";
import { participantIn } from "./modules.ts";
import { issuesIn, personaOf, quotesMissedIn } from "./points.ts";
import { type Returned, returnsBriefed } from "./returned.ts";
import { strategyOf } from "./strategies.ts";
import { votersSeated } from "./voters.ts";

/** The events that seat everyone and brief them, which follow a record's opening. */
export interface Seating extends Pick<Setup, "players" | "notes"> {
  events: Event[];
  /** For a consultation: the tables that have been read in full. */
  returned?: Returned[];
}

const CHAIRS = { mediator: "Mediator", observer: "Observer" };
const FOR_CONSULT = ["by", "closed", "doNotPublish", "exclude"];

const many = (value: string | string[] | undefined): string[] => [value ?? []].flat();

const pathIn = ({ folder }: Brief, file: string): string => (isAbsolute(file) ? file : join(folder, file));

/** Adds the brief's line to a fault in a file that it names. */
function within<T>(brief: Brief, path: Path, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof InputError ? brief.fault(path, error.message) : error;
  });
}

async function readBackground(file: string, { notes }: Seating): Promise<Part> {
  if (isImageName(file)) return readImage(file);
  const document = await readDocument(file, { mayBeBlank: true });
  notes.push(...document.notes.map((note) => `${basename(file)}: ${note}`));
  return { kind: "text", title: basename(file), text: withoutContacts(document.text) };
}

async function seatNamed(brief: Brief, given: NamedSeat, path: Path, seating: Seating): Promise<void> {
  const { name, role, person } = given;
  const persona = personaOf(given);
  if (["proxy", "delegate"].includes(role)) {
    throw brief.fault([...path, "role"], `Procedures seat each ${role} themselves.`, "Choose another role.");
  }
  const meant = ["member", ...Object.keys(CHAIRS)].find((usual) => distance(usual, role.toLowerCase()) <= 2);
  if (meant && meant !== role)
    throw brief.fault([...path, "role"], `There is no role ${quoted(role)}.`, `Did you mean "${meant}"?`);
  if (person && given.participant) throw brief.fault(path, "A seat cannot be both a person's and a module's.");
  if (given.strategy && (person || given.participant || given.model)) {
    throw brief.fault([...path, "strategy"], "A seat with a strategy takes no person, module or model.", "Keep one.");
  }
  const strategy = given.strategy && strategyOf(given.strategy, brief, [...path, "strategy"]);
  const participant = given.participant && resolve(brief.folder, given.participant);
  const player = participant && (await within(brief, [...path, "participant"], participantIn(participant)));
  const kind = person ? "person" : player ? player.source : strategy ? "script" : "model";
  seating.events.push(joining({ id: name, name, role, kind, persona: persona && withoutContacts(persona) }));
  if (given.traits) seating.events.push(traitsOf(name, Object.entries(given.traits)));
  const secrets = many(given.private).map((text): Part => ({ kind: "text", text: withoutContacts(text) }));
  for (const file of many(given.sees))
    secrets.push(await within(brief, [...path, "sees"], readImage(pathIn(brief, file))));
  if (secrets.length > 0) seating.events.push(briefing("private", secrets, { seat: name, audience: [name] }));
  const fault = (cause: string, fix?: string): InputError => brief.fault([...path, "model"], cause, fix);
  const model = given.model && modelSettings(given.model, brief.folder, fault);
  if (strategy) seating.players[name] = { strategy };
  if (model || participant) seating.players[name] = { ...(model && { model }), ...(participant && { participant }) };
}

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

async function seatVoters(
  file: string,
  options: TableSeats,
  writers: readonly Roll[],
  seating: Seating,
): Promise<void> {
  if (seating.events.some(({ key }) => key === "conversation")) {
    throw new InputError("The seats already have votes from another file.", { file, fix: "Keep one." });
  }
  const { notes, ...read } = await readConversation(file, options);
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
async function seatTable(brief: Brief, given: TableSeats, writers: Roll[], seating: Seating): Promise<void> {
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

const seatsIn = (events: readonly Event[]): Seat[] =>
  events.flatMap((event) => (event.type === "joined" && event.content ? [event.content] : []));

/**
 * Reads all that a brief names, after those who are `seated` already. The mediator's and the observer's chairs go to
 * the model unless it fills them, and so does the referee's in a scenario.
 */
export async function seatingOf(brief: Brief, seated: readonly Event[] = []): Promise<Seating> {
  const seating: Seating = { events: [...seated], players: {}, notes: [] };
  if (brief.agenda.some(({ procedure }) => procedure === "consult")) seating.returned = [];
  const documents: string[] = [];
  for (const [index, file] of many(brief.background).entries()) {
    const part = await within(brief, ["background", index], readBackground(pathIn(brief, file), seating));
    seating.events.push(briefing("background", [part], { key: `background-${index + 1}`, audience: "all" }));
    if (part.kind === "text") documents.push(part.text as string);
  }
  seating.events.push(...issuesIn(brief));
  seating.notes.push(...quotesMissedIn(brief, documents));
  const taken = new Set(seatsIn(seated).map(({ id }) => id));
  const roles = new Set<string>();
  const isRefereed = brief.agenda.some(({ procedure }) => procedure === "scenario");
  const chairs = { ...CHAIRS, ...(isRefereed && { referee: "Referee" }) };
  const writers: Roll[] = [];
  for (const [index, given] of brief.seats.entries()) {
    const path = ["seats", index];
    const before = seating.events.length;
    const idle = seating.returned ? undefined : FOR_CONSULT.find((key) => key in given && Object(given)[key]);
    if (idle) throw brief.fault([...path, idle], `"${idle}" is for a consult step.`, "Add one, or leave it out.");
    if ("name" in given) await seatNamed(brief, given, path, seating);
    else await within(brief, path, seatTable(brief, given, writers, seating));
    for (const { id, role } of seatsIn(seating.events.slice(before))) {
      if (taken.has(id))
        throw brief.fault(path, `Two seats are called ${quoted(id)}.`, "Give each its own name or id.");
      if (role in chairs && roles.has(role)) throw brief.fault(path, `There is already one ${role}.`, "Keep one.");
      taken.add(id);
      roles.add(role);
    }
  }
  if (seating.returned?.length) seating.events = seating.events.concat(returnsBriefed(seating.returned));
  for (const [role, name] of Object.entries(chairs)) {
    let id = role;
    while (taken.has(id)) id = `the ${id}`;
    if (!roles.has(role)) seating.events.push(joining({ id, name, role, kind: "model" }));
  }
  return seating;
}
