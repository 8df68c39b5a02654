import { z } from "zod";
import { done, id, language, request, token } from "../rooms/shapes/basics.ts";
import * as consultations from "../rooms/shapes/consultations.ts";
import * as desk from "../rooms/shapes/desk.ts";
import * as seat from "../rooms/shapes/seat.ts";
import * as studies from "../rooms/shapes/studies.ts";

export interface Route {
  summary: string;
  /** A `participant` holds a seat in the room that the path names. `room` is such a one, or the facilitator. */
  role: "anyone" | "participant" | "room" | "facilitator";
  query?: z.ZodObject;
  body?: z.ZodType;
  reply: z.ZodType | "file" | "events";
  /** The reply's `id` is that of a new room or study, which then belongs to the caller. */
  makes?: true;
}

/** The whole API. The server, its OpenAPI document, the pages' client and the test of roles are made from this. */
export const ROUTES = {
  "GET /healthz": { summary: "Whether the server is up", role: "anyone", reply: z.object({ ok: z.literal(true) }) },
  "GET /readyz": {
    summary: "Whether to send it requests: it has started, is not stopping, and reaches a database that has room",
    role: "anyone",
    reply: z.object({ ok: z.literal(true) }),
  },
  "POST /api/session": {
    summary: "Sign the facilitator in with the token of the printed link",
    role: "anyone",
    body: z.strictObject({ token }),
    reply: z.object({ token }),
  },
  "DELETE /api/session": { summary: "Sign the facilitator out", role: "facilitator", reply: done },
  "GET /api/sign-in": {
    summary: "The host of the OpenID Connect provider, if facilitators can sign in through one",
    role: "anyone",
    reply: z.object({ provider: z.string().nullable() }),
  },
  "POST /api/sign-in": {
    summary: "Begin to sign in through the provider, at the `url` given. A cookie holds the attempt",
    role: "anyone",
    body: z.strictObject({ afresh: z.boolean().default(false).describe("Have the provider ask who it is.") }),
    reply: z.object({ url: z.string() }),
  },
  "POST /api/sign-in/return": {
    summary: "Finish signing in, with the attempt's cookie and the query that the provider sent the browser back with",
    role: "anyone",
    body: z.strictObject({ query: z.string().max(12_000) }),
    reply: z.object({ token }),
  },

  "POST /api/rooms/{room}/door": {
    summary: "See where a link leads, and sign in if it is a personal one",
    role: "anyone",
    body: z.strictObject({ token }),
    reply: seat.door,
  },
  "POST /api/rooms/{room}/join": {
    summary: "Take a seat by an open link",
    role: "anyone",
    body: seat.joining,
    reply: z.object({ token }),
  },
  "GET /api/rooms/{room}/page": { summary: "All that the caller sees", role: "participant", reply: seat.page },
  "GET /api/rooms/{room}/images/{image}": {
    summary: "A large image of the caller's briefing",
    role: "participant",
    reply: "file",
  },
  "GET /api/rooms/{room}/live": {
    summary: "Server-sent events: `news` when the page may have changed, and `map` when a map has",
    role: "room",
    reply: "events",
  },
  "POST /api/rooms/{room}/answers": {
    summary: "Answer, or change an answer. The reply comes once it is on disk",
    role: "room",
    body: seat.answer,
    reply: seat.receipt,
  },
  "GET /api/rooms/{room}/deck": {
    summary: "Statements to vote on",
    role: "participant",
    query: z.object({ task: id, cast: z.enum(["true", "false"]).optional() }),
    reply: seat.deck,
  },
  "POST /api/rooms/{room}/similar": {
    summary: "Statements like one that is about to be posted",
    role: "participant",
    body: z.strictObject({ task: id, text: z.string().min(1).max(2000) }),
    reply: seat.similar,
  },
  "GET /api/rooms/{room}/map": {
    summary: "The live map, and where the caller stands",
    role: "room",
    query: z.object({ task: id }),
    reply: seat.picture,
  },
  "POST /api/rooms/{room}/translations": {
    summary: "A machine translation of a post that the caller can see",
    role: "room",
    body: z.strictObject({ post: id, language }),
    reply: seat.translation,
  },
  "PATCH /api/rooms/{room}/me": {
    summary: "Set an address for mail, mark news as seen, ask for a human mediator, or agree to training or withdraw",
    role: "participant",
    body: seat.preferences,
    reply: done,
  },
  "POST /api/rooms/{room}/me/links": { summary: "A link to come back by", role: "participant", reply: desk.link },
  "DELETE /api/rooms/{room}/me/session": { summary: "Sign out on this device", role: "participant", reply: done },
  "GET /api/rooms/{room}/me/answers": {
    summary: "All that the caller gave, with its receipts, as JSON",
    role: "participant",
    reply: "file",
  },
  "DELETE /api/rooms/{room}/me": {
    summary: "Erase all that the caller gave, and give up the seat",
    role: "participant",
    reply: seat.erasure,
  },
  "GET /api/rooms/{room}/files/{file}": {
    summary: "The report, the decision, or a copy of the record that shows only the caller's part",
    role: "participant",
    reply: "file",
  },

  "GET /api/home": {
    summary: "The caller's rooms, past runs and studies, and the templates",
    role: "facilitator",
    reply: desk.home,
  },
  "POST /api/rooms": {
    summary: "Make a room",
    role: "facilitator",
    body: desk.newRoom,
    reply: z.object({ id }),
    makes: true,
  },
  "GET /api/rooms/{room}/desk": {
    summary: "A room as its facilitator sees it",
    role: "facilitator",
    query: desk.deskQuery,
    reply: desk.desk,
  },
  "POST /api/rooms/{room}/acts": { summary: "Act, on the record", role: "facilitator", body: desk.act, reply: done },
  "GET /api/rooms/{room}/people": {
    summary: "Search a room's participants, a page at a time",
    role: "facilitator",
    query: desk.peopleQuery,
    reply: desk.people,
  },
  "POST /api/rooms/{room}/people": {
    summary: "Seat people, and get their personal links",
    role: "facilitator",
    body: desk.newPeople,
    reply: desk.invitations,
  },
  "POST /api/rooms/{room}/invitations": {
    summary: "Mail a personal link to people who are seated",
    role: "facilitator",
    body: z.strictObject({ request, seats: z.array(id).min(1).max(5000) }),
    reply: done,
  },
  "DELETE /api/rooms/{room}/people/{seat}": {
    summary: "Erase all that a person gave, at their request",
    role: "facilitator",
    reply: seat.erasure,
  },
  "POST /api/rooms/{room}/links": {
    summary: "Make an open link, or a personal one for a seat",
    role: "facilitator",
    body: z.strictObject({ request, seat: id.optional() }),
    reply: desk.link,
  },
  "DELETE /api/rooms/{room}/links/{link}": { summary: "Revoke a link", role: "facilitator", reply: done },
  "GET /api/runs/{run}": { summary: "What a room or a run came to", role: "facilitator", reply: desk.run },
  "GET /api/runs/{run}/files/{file}": { summary: "Export a room or a run", role: "facilitator", reply: "file" },
  "POST /api/runs/{run}/forks": {
    summary: "Make a room that keeps a run's past up to a step",
    role: "facilitator",
    body: desk.fork,
    reply: z.object({ id }),
    makes: true,
  },

  "POST /api/studies": {
    summary: "Plan a study, and do whatever part of it needs no model",
    role: "facilitator",
    body: studies.newStudy,
    reply: z.object({ id }),
    makes: true,
  },
  "GET /api/studies/{study}": {
    summary: "A study's cost, progress and files",
    role: "facilitator",
    reply: studies.study,
  },
  "POST /api/studies/{study}/acts": {
    summary: "Start a study at the cost that it shows, carry it on, or stop it",
    role: "facilitator",
    body: studies.studyAct,
    reply: done,
  },
  "DELETE /api/studies/{study}": {
    summary: "Stop a study, and delete all its files",
    role: "facilitator",
    reply: done,
  },
  "GET /api/studies/{study}/files/{file}": { summary: "One of a study's files", role: "facilitator", reply: "file" },
  "GET /api/studies/{study}/report": {
    summary: "A study's report, without scripts, for the desk to show in a frame",
    role: "facilitator",
    reply: "file",
  },
  "GET /api/studies/{study}/brief": {
    summary: "A drafted brief as it was last edited, with the files that it names",
    role: "facilitator",
    reply: studies.draftedBrief,
  },
  "PUT /api/studies/{study}/brief": {
    summary: "Keep an edited brief, and check it",
    role: "facilitator",
    body: studies.editedBrief,
    reply: studies.briefCheck,
  },

  "POST /api/columns": {
    summary: "The columns of a table, for ordering a consultation. The table is not kept",
    role: "facilitator",
    body: consultations.table,
    reply: consultations.columns,
  },
  "GET /api/consultations/{consultation}": {
    summary: "A consultation's themes, accuracy, statement and what is left to do. Its id is its study's or its run's",
    role: "facilitator",
    reply: consultations.consultation,
  },
  "GET /api/consultations/{consultation}/answers": {
    summary: "Written answers with their codes, the least certain first",
    role: "facilitator",
    query: consultations.finding,
    reply: consultations.answers,
  },
  "GET /api/consultations/{consultation}/sample": {
    summary: "Answers in a random order, without the model's codes. With no `offset`, from the first unchecked",
    role: "facilitator",
    query: consultations.paging,
    reply: consultations.sample,
  },
  "GET /api/consultations/{consultation}/flags": {
    summary: "Passages that could identify someone",
    role: "facilitator",
    query: consultations.paging,
    reply: consultations.flags,
  },
  "GET /api/consultations/{consultation}/points": {
    summary: "One-off points, the most pressing first",
    role: "facilitator",
    query: consultations.paging,
    reply: consultations.points,
  },
  "GET /api/consultations/{consultation}/history": {
    summary: "Sittings of review, the newest first",
    role: "facilitator",
    query: consultations.paging,
    reply: consultations.history,
  },
  "POST /api/consultations/{consultation}/changes": {
    summary: "Change a consultation or sign it, on its record",
    role: "facilitator",
    body: consultations.changes,
    reply: consultations.saved,
  },
  "POST /api/consultations/{consultation}/sheets": {
    summary: "Make the changes in returned review sheets, or none if a row is faulty",
    role: "facilitator",
    body: consultations.sheets,
    reply: consultations.saved,
  },
  "POST /api/consultations/{consultation}/erasures": {
    summary: "Erase all that a respondent gave, at their request",
    role: "facilitator",
    body: consultations.erasure,
    reply: done,
  },
  "GET /api/consultations/{consultation}/files/{file}": {
    summary: "One of a consultation's `files`, or its private `review-sheets.zip`",
    role: "facilitator",
    reply: "file",
  },
  "GET /api/consultations/{consultation}/report": {
    summary: "A consultation's report, without scripts, for the desk to show in a frame",
    role: "facilitator",
    reply: "file",
  },
} as const satisfies Record<string, Route>;

export type RouteName = keyof typeof ROUTES;

type Field<Name extends RouteName, Key extends string> = (typeof ROUTES)[Name] extends { [K in Key]: infer Schema }
  ? Schema
  : undefined;
type NamesIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;
type Sent<Schema> = Schema extends z.ZodType ? z.input<Schema> : undefined;
type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

export type ParamsOf<Name extends RouteName> = Record<NamesIn<Name>, string>;
export type QueryOf<Name extends RouteName> = Sent<Field<Name, "query">>;
export type BodyOf<Name extends RouteName> = Sent<Field<Name, "body">>;
export type ParsedBodyOf<Name extends RouteName> = Parsed<Field<Name, "body">>;
export type ReplyOf<Name extends RouteName> = Parsed<Field<Name, "reply">>;
