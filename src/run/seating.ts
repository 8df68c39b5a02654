import { basename, resolve } from "node:path";
import { distance } from "fastest-levenshtein";
import { InputError } from "../core/errors.ts";
import type { Event, Part, Seat } from "../core/events.ts";
import type { Brief, NamedSeat } from "../formats/brief.ts";
import { withoutContacts } from "../formats/contacts.ts";
import { readDocument } from "../formats/documents/read.ts";
import { isImageName, readImage } from "../formats/image.ts";
import type { Roll } from "../formats/votes/join.ts";
import { quoted } from "../formats/wording.ts";
import type { Path } from "../formats/yaml.ts";
import { briefing, joining, traitsOf } from "./briefing.ts";
import { modelSettings } from "./models.ts";
import { participantIn } from "./modules.ts";
import { issuesIn, personaOf, quotesMissedIn } from "./points.ts";
import { many, pathIn, type Seating, seatTable } from "./respondents.ts";
import { returnsBriefed } from "./returned.ts";
import { strategyOf } from "./strategies.ts";

const CHAIRS = { mediator: "Mediator", observer: "Observer" };
const FOR_CONSULT = ["by", "closed", "doNotPublish", "exclude"];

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
