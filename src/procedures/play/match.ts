import type { Seat } from "../../core/events.ts";
import type { Table } from "../../core/procedure.ts";
import type { Course } from "../../games/course.ts";
import { courseOf } from "../../games/described.ts";
import { drawFrom, type Game, type Profile, sharesOf } from "../../games/game.ts";
import { type Motives, motivesOf } from "../../games/motives.ts";
import {
  blended,
  OBJECTIVES,
  type Objective,
  relabelled,
  withObjectives,
  withTransfers,
} from "../../games/variations.ts";
import { range } from "../../maths/lists.ts";
import { type Random, shuffled } from "../../maths/random.ts";
import { NEUTRAL_NAMES } from "./prompts.ts";
import { forEach } from "./seating.ts";
import { EVERYONE, type Settings, type Talk, talkIn } from "./settings.ts";

/** One way that a player may be paid. With no types, each has one. */
interface Type {
  name: string | null;
  chance: number;
  course: Course;
  /** Its payoffs in words, without transfers, where the game has such words. */
  words?: string;
}

/** A game with all its settings applied. Actions are numbered and named as the players see them. */
export interface Match {
  settings: Settings;
  seats: readonly Seat[];
  /** `plain` pays points, `paid` adds the transfers, and `aims` is what the players try to get. */
  courses: Record<"plain" | "paid" | "aims", Course>;
  /** `paid`, averaged over the types, which is all that a player can know of the others. */
  common: Course;
  /** `aims` under the game's own names and in its own order, without the banned actions. */
  bare: Course;
  /** Of the game before its settings. An action that is banned is -1. */
  motives: Motives;
  /** The rest are by player. */
  actions: Game["actions"];
  trueNames: Game["actions"];
  types: Type[][];
  drawn: Type[];
  objectives: Objective[];
  transfers: number[][];
  pact: (number | undefined)[];
  talk: Talk;
  /** Who hears each. Null for everyone at the table. */
  hearers: (Seat[] | null)[];
}

/** Another order, if there is one. */
function deranged<T>(items: readonly T[], random: Random): T[] {
  for (;;) {
    const order = shuffled(items, random);
    if (items.length < 2 || order.some((item, at) => item !== items[at])) return order;
  }
}

/** What each action is called, and the order in which they are listed. Players with the same actions get the same. */
function disguiseOf(actions: readonly string[], how: Settings["names"], random: Random): [string[], number[]] {
  const order = range(actions.length);
  if (how === "given") return [[...actions], order];
  const stock = shuffled(NEUTRAL_NAMES, random);
  const neutral = order.map((at) => stock[at] ?? `${stock[at % stock.length]} ${1 + Math.floor(at / stock.length)}`);
  return [how === "neutral" ? neutral : deranged(actions, random), shuffled(order, random)];
}

/** Of settings that fit the seats. The same `random` gives the same names and types, whatever else has changed. */
export function matchOf(settings: Settings, seats: readonly Seat[], random: Table["random"]): Match {
  const base = courseOf(settings.game, seats.length);
  const [game] = base.stages;
  const each = <T>(given: Record<string, T>): (T | undefined)[] => forEach(given, seats, game);
  const banned = each(settings.banned);
  const allowed = game.actions.map((own, at) =>
    range(own.length).filter((one) => !banned[at]?.includes(own[one] ?? "")),
  );
  const disguises = game.actions.map((own) => disguiseOf(own, settings.names, random(`names ${JSON.stringify(own)}`)));
  const kept = disguises.map(([, order], at) => order.filter((action) => allowed[at]?.includes(action)));
  const named = (lists: Game["actions"], picks: number[][]): string[][] =>
    picks.map((own, player) => own.map((action) => lists[player]?.[action] as string));
  const actions = named(
    disguises.map(([names]) => names),
    kept,
  );
  const trueNames = named(game.actions, kept);
  const hidden = settings.names === "given" ? {} : { title: "", players: seats.map((_, at) => `Player ${at + 1}`) };
  // A title such as "Chicken" would give hidden payoffs away.
  const title = settings.payoffs === "open" ? game.title : "";
  const shown = (course: Course): Course => relabelled(course, kept, { actions, title, ...hidden });
  const nameOf = (action: string): string | undefined => {
    const player = trueNames.findIndex((own) => own.includes(action));
    return player < 0 ? undefined : actions[player]?.[trueNames[player]?.indexOf(action) ?? 0];
  };

  const transfers = each(settings.transfers).map((own = {}, player) =>
    (trueNames[player] ?? []).map((action) => (Object.hasOwn(own, action) ? (own[action] as number) : 0)),
  );
  const usual = shown(base);
  const plainTypes = each(settings.types).map((own = []) => {
    const chances = sharesOf(own.map(({ chance }) => chance));
    const typed = own.map(({ name, game: other }, at): Type => {
      const course = other === undefined ? base : courseOf(other, seats.length);
      const words = course.inWords?.(nameOf);
      return { name, chance: chances[at] as number, course: course === base ? usual : shown(course), words };
    });
    return typed.length > 0 ? typed : [{ name: null, chance: 1, course: usual, words: base.inWords?.(nameOf) }];
  });
  const lots = plainTypes.map((own, at) =>
    drawFrom(
      own.map(({ chance }) => chance),
      random(`type ${at}`),
    ),
  );
  const plain = blended(
    usual,
    plainTypes.map((own, at) => [{ ...(own[lots[at] as number] as Type), chance: 1 }]),
  );
  const paid = withTransfers(plain, transfers);
  const objectives = each(settings.objectives).map((own = "own") =>
    typeof own === "string" ? OBJECTIVES[own as keyof typeof OBJECTIVES] : own,
  );
  const aims = withObjectives(paid, objectives);
  const types = plainTypes.map((own) =>
    own.map((type) => ({ ...type, course: withTransfers(type.course, transfers) })),
  );
  const back = allowed.map((own, player) => own.map((action) => kept[player]?.indexOf(action) as number));

  const { kind, harsh, isClear } = motivesOf(base);
  const placed = (profile: Profile): Profile => profile.map((action, at) => kept[at]?.indexOf(action) as number);
  const talk = talkIn(settings);
  const isAmong = (names: readonly string[], player: number): boolean =>
    [seats[player]?.id, game.players[player], EVERYONE].some((name) => names.includes(name as string));
  return {
    settings,
    seats,
    courses: { plain, paid, aims },
    common: withTransfers(blended(usual, plainTypes), transfers),
    bare: relabelled(aims, back, { actions: named(game.actions, allowed), title: game.title, players: game.players }),
    motives: { kind: placed(kind), harsh: placed(harsh), isClear },
    actions,
    trueNames,
    types,
    drawn: types.map((own, at) => own[lots[at] as number] as Type),
    objectives,
    transfers,
    pact: each(settings.pact).map((action, at) => (action === undefined ? undefined : trueNames[at]?.indexOf(action))),
    talk,
    hearers: each(talk.links).map((names, speaker) =>
      names ? seats.filter((_, at) => at !== speaker && isAmong(names, at)) : null,
    ),
  };
}

/** Whether each round's points are told to all. They would give away a private type or hidden payoffs. */
export const isOpen = ({ settings, types }: Match): boolean =>
  settings.payoffs === "open" && types.every(({ length }) => length === 1);

/** An agent is told to obey the rules, so they call a person by their part, never by a name of their own choosing. */
export const calledInRules = ({ seats, common }: Match, player: number): string =>
  (seats[player]?.kind === "person" ? common.whole.players[player] : seats[player]?.name) as string;
