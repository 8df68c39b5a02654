import type { Part, Seat } from "../../core/events.ts";
import { heardAt } from "../../core/seeing.ts";
import type { Spelled } from "../../core/words.ts";
import type { Hub } from "../hub.ts";
import type { Room } from "../room.ts";
import type { Page } from "../shapes/seat.ts";
import { gameOf } from "./game.ts";
import { withImageApart } from "./images.ts";
import { newsOf } from "./news.ts";
import { stateOf } from "./state.ts";
import { tasksOf } from "./tasks.ts";

/** Of background documents on a page, in characters. The record has them whole. */
const MOST_BACKGROUND = 60_000;

function briefingOf(room: Room, seat: Seat): Page["briefing"] {
  const told = room.record.briefingOf(seat).flatMap((event) =>
    heardAt(room.record, event, seat)
      .filter((item) => item.type === "told")
      .map(({ topic, parts }) => ({ topic, parts: parts.map((part, at) => withImageApart(room, event, part, at)) })),
  );
  const most = Math.floor(MOST_BACKGROUND / Math.max(1, told.filter(({ topic }) => topic === "background").length));
  const cut = (part: Spelled<Part>): Spelled<Part> =>
    part.kind === "text" && part.text.length > most
      ? { ...part, text: `${part.text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` }
      : part;
  return told.map(({ topic, parts }) => ({ topic, parts: topic === "background" ? parts.map(cut) : parts }));
}

export async function pageOf({ database, crowds, notices }: Hub, room: Room, seat: Seat): Promise<Page> {
  const person = await database.sql
    .selectFrom("people")
    .select(["email", "seen"])
    .where("room", "=", room.id)
    .where("seat", "=", seat.id)
    .executeTakeFirst();
  await crowds.load(room, room.boards);
  const { name, persona = null } = room.record.spell(seat);
  return {
    room: stateOf(room),
    position: room.position,
    me: {
      name,
      email: person?.email ?? null,
      canBeMailed: notices.sends.mail,
      demands: room.record.standing.demands.has(seat.id),
      agreesToTraining: room.record.standing.consents.has(seat.id),
      seen: person?.seen ?? 0,
      persona,
    },
    briefing: briefingOf(room, seat),
    game: gameOf(room, seat),
    tasks: tasksOf(crowds, room, seat),
    news: newsOf(room, seat),
  };
}
