import type { Seat } from "../../core/events.ts";
import { type Customs, customsOf } from "../../procedures/customs.ts";
import { levelInWords } from "../../report/level.ts";
import { filesOf } from "../archive/files.ts";
import type { Room } from "../room.ts";
import type { FileName } from "../shapes/basics.ts";
import type { RoomState } from "../shapes/seat.ts";

/** Without its sentence on the level, which the pages give in their reader's language. */
export const noticeOf = ({ setup: { notice, level } }: Room): string | null =>
  (level ? notice?.replace(levelInWords(level), "").trim() : notice) || null;

const hasAny = ({ setup }: Room, custom: keyof Customs): boolean =>
  setup.agenda.some(({ procedure, settings }) => {
    const kept = customsOf(procedure)[custom];
    return typeof kept === "function" ? kept(settings) : kept;
  });

export function mediatorOf(room: Room): Seat | undefined {
  if (!hasAny(room, "isMediated")) return undefined;
  for (const seat of room.record.seats.values()) if (seat.role === "mediator") return seat;
  return undefined;
}

/** Why no new member can be seated, if none can. */
export function whyShut(room: Room): string | undefined {
  if (room.phase === "finished") return "This room has finished.";
  const isFixed = room.phase === "open" && hasAny(room, "isRostered");
  return isFixed ? "This room has begun, and its roster is fixed." : undefined;
}

export function demandsIn({ record, people, rules }: Room): RoomState["demands"] {
  // A product such as 0.07 × 100 comes out a hair too high.
  const needed = Math.max(1, Math.ceil(rules.humanShare * people.length - 1e-9));
  return { count: record.standing.demands.size, needed };
}

const offered = new WeakMap<Room, { phase: string; files: FileName[] }>();

/** Finding them takes a pass through the record, and they change only with the phase. */
function filesIn(room: Room, phase: string): FileName[] {
  if (offered.get(room)?.phase !== phase) offered.set(room, { phase, files: filesOf(room.record, true) });
  return offered.get(room)?.files ?? [];
}

export function stateOf(room: Room): RoomState {
  const { id, record, setup, phase } = room;
  const { isPaused, taken, markers } = record.standing;
  const mediator = mediatorOf(room);
  return {
    id,
    question: record.opening.question,
    notice: noticeOf(room),
    language: room.rules.language,
    phase,
    recipients: setup.recipients,
    level: setup.level ?? null,
    trainer: room.rules.trainer ?? null,
    people: room.people.length,
    agents: room.agents.map(({ name }) => record.spell(name)),
    paused: isPaused,
    stopped: room.isStopped,
    mediator: !mediator ? null : mediator.kind === "person" || taken.has(mediator.id) ? "person" : "model",
    markers: [...new Map(markers.map((marker) => [marker.marker, marker])).values()],
    demands: demandsIn(room),
    files: filesIn(room, phase),
  };
}
