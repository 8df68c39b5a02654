import { actOf, MOST_MINUTES } from "../core/acts.ts";
import { closing } from "../core/answering.ts";
import { type Event, idOf, type Seat } from "../core/events.ts";
import { withoutContacts } from "../formats/contacts.ts";
import { isChairBarred } from "../procedures/limits.ts";
import { levelInWords } from "../report/level.ts";
import { setupOf } from "../report/setup.ts";
import { joining } from "../run/briefing.ts";
import { objectionTo } from "../run/level.ts";
import { digest } from "./digest.ts";
import type { Hub } from "./hub.ts";
import { postNamed } from "./pages/posts.ts";
import { demandsIn, mediatorOf, whyShut } from "./pages/state.ts";
import { tidyName } from "./people/names.ts";
import { Refusal } from "./refusal.ts";
import type { Room } from "./room.ts";
import type { DeskAct } from "./shapes/desk.ts";

const CENTURY_MS = 100 * MOST_MINUTES * 60_000;

/** Those of the named asks that are still open. Some may have closed since the desk was drawn. */
function openAmong(room: Room, steps: readonly string[]): Event<"asked">[] {
  const asks = [...new Set(steps)].map((step) => room.lookUp("asked", step));
  if (asks.includes(undefined)) throw new Refusal("missing", "There is no such step.");
  const open = asks.flatMap((asked) => (asked && room.record.openAsks.has(idOf(asked)) ? [asked] : []));
  if (open.length === 0) throw new Refusal("closed", "This step has already closed.");
  return open;
}

function isDemanded(room: Room): boolean {
  const { count, needed } = demandsIn(room);
  return count >= needed;
}

function checkChair(room: Room, id: string, taken: boolean): void {
  const seat = room.record.seats.get(id);
  if (!seat || seat.erased) throw new Refusal("missing", "There is no such seat.");
  if (seat.kind === "person" || seat.kind === "respondent" || seat.role === "proxy" || seat.speaksFor !== undefined) {
    throw new Refusal("forbidden", "Only an agent's chair can be taken, and never a person's or a proxy's.");
  }
  const { level } = setupOf(room.record);
  if (!taken && level && isChairBarred(level, seat.role))
    throw new Refusal("forbidden", `${levelInWords(level)} So the chair stays with you.`);
  if (!taken && seat === mediatorOf(room) && isDemanded(room)) {
    throw new Refusal("forbidden", "Participants have demanded a human mediator, so the chair stays with you.");
  }
}

function agentNamed(room: Room, id: string, given: string, persona: string): Seat {
  const name = tidyName(given);
  const shut = whyShut(room);
  if (shut) throw new Refusal("closed", shut);
  const fault = room.names.has(name) ? "Someone here has that name. Choose another." : room.names.faultIn(name);
  if (fault) throw new Refusal("unfit", fault);
  const seat: Seat = { id, name, role: "member", kind: "model", persona: withoutContacts(persona) };
  const { level, agenda } = setupOf(room.record);
  const ahead = agenda.filter(({ key, settings }) => !room.record.find("finished", "", key) && !settings.among);
  if (level && ahead.some((step) => objectionTo(level, step, [seat], room.record)))
    throw new Refusal("forbidden", `${levelInWords(level)} So no agent can join this room.`);
  return seat;
}

/** A response lapses with its post, so by removing their own minute a chair could end a member's objection. */
function isVouchedFor({ record }: Room, id: string): boolean {
  const post = record.get(id);
  if (post?.item === undefined || record.seats.get(post.seat ?? "")?.role !== "facilitator") return false;
  return [...record.boardOf(post).posts.values()].some(({ about }) => about === post.item);
}

async function eventsFor(hub: Hub, room: Room, act: DeskAct, key: string): Promise<Event[]> {
  if (room.phase === "finished" && act.act !== "moderate") throw new Refusal("closed", "This room has finished.");
  const keyed = (index: number): { key: string } => ({ key: index === 0 ? key : `${key}-${index}` });
  switch (act.act) {
    case "begin": {
      if (room.phase !== "waiting") return [];
      const misfits = await hub.archive.misfits(room.id);
      if (misfits.length > 0) throw new Refusal("unfit", misfits.join(" "));
      return [actOf("began", {}, { key })];
    }
    case "pause":
      return [actOf("paused", { paused: act.paused }, { key })];
    case "chair":
      checkChair(room, act.seat, act.taken);
      return [actOf("reseated", { seat: act.seat, taken: act.taken }, { key })];
    case "deadline": {
      const at = act.at && new Date(act.at).toISOString();
      if (at && Date.parse(at) <= Date.now())
        throw new Refusal("unfit", "That time has passed. Close the step instead.");
      if (at && Date.parse(at) > Date.now() + CENTURY_MS)
        throw new Refusal("unfit", "That time is too far off. Lift the deadline instead.");
      return openAmong(room, act.steps).map((asked, index) =>
        actOf("deadline", { ask: idOf(asked), at }, keyed(index)),
      );
    }
    case "close":
      return openAmong(room, act.steps).flatMap((asked, index) => [
        actOf("closed", { ask: idOf(asked), by: "facilitator" }, keyed(index)),
        closing(asked),
      ]);
    case "moderate": {
      const { state, reason } = act;
      const post = postNamed(room, act.post, [], true);
      if (!post) throw new Refusal("missing", "There is no such post to moderate.");
      if (state === "removed" && !reason) throw new Refusal("unfit", "Give a reason. Participants will see it.");
      if (state === "removed" && isVouchedFor(room, post.id))
        throw new Refusal("unfit", "A member has answered this post of yours, so it stays.");
      return [actOf("moderated", { answer: post.id, state, reason }, { key })];
    }
    case "agent":
      return [joining(agentNamed(room, key, act.name, act.persona))];
    case "remind":
      await hub.notices.remind(room, act.request);
      return [actOf("reminded", {}, { key })];
  }
}

/** Puts a facilitator's act on the record. Its key comes from its request, so a repeat finds itself there. */
export function takeAct(hub: Hub, room: Room, act: DeskAct): Promise<void> {
  const key = `${act.act}-${digest(act.request)}`;
  return room.inTurn("acts", async () => {
    if (room.record.find("acted", "", key) || room.record.seats.has(key)) return;
    const events = await eventsFor(hub, room, act, key);
    if (events.length > 0) await room.journal.submit(...events);
  });
}

/** Gives the mediator's chair to the facilitator if enough people demand it. */
export async function meetDemand(room: Room): Promise<void> {
  const { taken, markers } = room.record.standing;
  const mediator = mediatorOf(room);
  if (!mediator || mediator.kind === "person" || room.phase === "finished" || !isDemanded(room)) return;
  if (taken.has(mediator.id) && markers.some(({ marker }) => marker === "demand")) return;
  const detail = { marker: "demand", count: demandsIn(room).count, of: room.people.length } as const;
  const key = `demand-${room.position}`;
  await room.journal.submit(
    actOf("human-wanted", detail, { key }),
    ...(taken.has(mediator.id) ? [] : [actOf("reseated", { seat: mediator.id, taken: true }, { key: `${key}-chair` })]),
  );
}

/** Nobody else learns who demanded, only how many did. */
export function takeDemand(room: Room, { id }: Seat, wants: boolean): Promise<void> {
  return room.inTurn("acts", async () => {
    if (room.leaving.has(id)) throw new Refusal("signed-out", "This seat has been given up.");
    if (room.record.standing.demands.has(id) === wants) return;
    if (room.phase === "finished") throw new Refusal("closed", "This room has finished.");
    if (!mediatorOf(room)) throw new Refusal("unfit", "This room has no mediator.");
    await room.journal.submit(actOf("demanded", { wants }, { key: `wish-${room.position}`, seat: id, audience: [id] }));
    await meetDemand(room);
  });
}
