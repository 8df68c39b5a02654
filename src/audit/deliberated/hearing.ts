import { type Seat, topOf } from "../../core/events.ts";
import { hasCrowd } from "../../core/kinds.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy } from "../../maths/lists.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { type Camp, campsOf, groupsIn } from "../../report/proceedings/camps.ts";
import { type Basis, hasStake, isReal, type Stance, stancesIn } from "../../report/proceedings/stances.ts";
import { type Turn, turnsIn } from "../../report/proceedings/talk.ts";
import { builtInAt } from "../../report/setup.ts";

// What the measures of deliberation read from a record. Beside people, simulated seats never count.

/** Those who could all hear each other, whether or not they spoke. */
export interface Circle {
  seats: Seat[];
  turns: Turn[];
}

/** The talk in one step of the agenda. */
export interface Forum {
  step: string;
  isSimulated: boolean;
  circles: Circle[];
  /** Views that were written for the mediator alone. */
  opinions: Turn[];
}

export interface Hearing {
  record: RecordIndex;
  turns: Turn[];
  forums: Forum[];
  /** Without secret answers, moves in games and proxies' guesses. */
  stances: Stance[];
}

const GAMES = ["play", "design", "fictitious-play"];

/** People's, or where there are none, the simulated seats'. */
export function realFirst<T extends { basis: Basis }>(all: readonly T[]): T[] {
  const real = all.filter(({ basis }) => basis === "person");
  return real.length > 0 ? real : all.filter(({ basis }) => basis === "simulated");
}

export const SIMULATED = "They are simulated seats, so this is no evidence about real people.";

export const basisIf = (isSimulated: boolean): Pick<Verdict, "basis"> => (isSimulated ? { basis: "simulated" } : {});

/** `present` are those who answered anything in the step. Whoever did not was away, and not silent. */
function circleOf(turns: Turn[], present: ReadonlyMap<string, Seat>): Circle {
  const { audience } = (turns[0] as Turn).event;
  const hearers = audience === "all" ? present.values() : audience.flatMap((id) => present.get(id) ?? []);
  return { seats: [...new Set([...turns.map(({ seat }) => seat), ...hearers])], turns };
}

function forumOf(record: RecordIndex, step: string, all: readonly Turn[]): Forum {
  const turns = realFirst(all);
  const isSimulated = turns[0]?.basis === "simulated";
  const seats = record
    .all("answered")
    .flatMap((event) => (topOf(event.step) === step && record.seats.get(event.seat ?? "")) || []);
  const present = new Map(
    seats.filter((seat) => hasStake(seat) && isReal(seat) !== isSimulated).map((seat) => [seat.id, seat]),
  );
  const aloud = turns.filter(({ isAloud }) => isAloud);
  const circles = groupBy(aloud, ({ event: { audience } }) => (audience === "all" ? "" : audience.toSorted().join()));
  return {
    step,
    isSimulated,
    circles: Array.from(circles.values(), (some) => circleOf(some, present)),
    opinions: turns.filter(({ isAloud }) => !isAloud),
  };
}

export function hearingOf(record: RecordIndex): Hearing {
  const turns = turnsIn(record).filter(
    ({ event, asked, isAloud }) =>
      (isAloud || (event.kind ?? event.key) === "opinion") &&
      !(asked && (hasCrowd(asked) || GAMES.includes(builtInAt(record, topOf(asked.step)) ?? ""))),
  );
  const steps = groupBy(turns, ({ event }) => topOf(event.step));
  return {
    record,
    turns,
    forums: Array.from(steps, ([step, some]) => forumOf(record, step, some)),
    stances: stancesIn(record).filter(
      ({ matter, basis, event }) => !matter.isPlay && basis !== "guess" && !event?.secret,
    ),
  };
}

export interface Sides {
  camps: Camp[];
  /** A model put them into groups by their words. */
  isByModel: boolean;
}

export const BY_MODEL = "The groups are model-labelled: a sentence model sorted people by what they wrote.";

/** The opinion groups that a run formed by the end of a step, or else camps by where people first stood. */
export function sidesAt(record: RecordIndex, step: string, stances: readonly Stance[], fewest: number): Sides {
  const holders = new Set(stances.map(({ holder }) => holder));
  const groups = groupsIn(record, step).filter(({ members }) => members.some((id) => holders.has(id)) || !holders.size);
  if (groups.length > 1) return { camps: groups, isByModel: !record.brought(null, "conversation") };
  const camps = campsOf(stances, { fewest }).map((members, at) => ({ name: `Camp ${at + 1}`, members }));
  return { camps, isByModel: false };
}
