import { basename } from "node:path";
import { isObject } from "../core/json.ts";
import type { Experiment } from "../formats/experiment.ts";
import { isMember } from "../formats/seats.ts";
import { quoted } from "../formats/wording.ts";
import { range, ranked, uniqueBy } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";
import type { Tournament } from "../report/experiment/shape.ts";
import { across, differenceOf, figureOf, type Sample } from "./figures.ts";
import { labelOf } from "./labels.ts";
import type { Variant } from "./variant.ts";

// Who sits where in a tournament, and the cross-play table that their payoffs make.

export interface Entrant {
  name: string;
  /** What it brings to a seat. */
  seat: Record<string, unknown>;
}

/** The place among the entrants of whoever sits in each seat. */
export type Lineup = readonly number[];

/** Who answers for a seat is the entrant's to say. */
const PLAYERS = ["strategy", "participant", "model"];

/** An entrant that is only a name is a model or a strategy. */
export const isModelName = (given: string): boolean => /^local$|:/.test(given);

export function entrantsOf({ entrants = [], fault }: Experiment): Entrant[] {
  const names = new Set<string>();
  return entrants.map((given, index) => {
    const { name: own, ...seat }: { name?: string } & Entrant["seat"] =
      typeof given === "string" ? { [isModelName(given) ? "model" : "strategy"]: given } : given;
    const { strategy, participant, model } = seat;
    const module = typeof participant === "string" ? basename(participant).replace(/\.\w+$/, "") : undefined;
    const usual = strategy ?? module ?? model;
    if (own === undefined && usual === undefined) {
      throw fault(
        ["entrants", index],
        "This entrant has no name.",
        'Give it a "name", a "strategy", a "model" or a "participant".',
      );
    }
    if ("role" in seat) throw fault(["entrants", index, "role"], "An entrant is always a member.", "Remove it.");
    const name = own ?? labelOf(isObject(usual) ? (usual.name ?? usual.spec) : usual);
    if (names.has(name))
      throw fault(["entrants", index], `Two entrants are called ${quoted(name)}.`, 'Give each its own "name".');
    names.add(name);
    return { name, seat };
  });
}

/** Seats get plain names, so that no player knows whom it faces. */
export function addPlayers(variant: Variant, { players }: Experiment): void {
  const seats = variant.value.seats ?? [];
  if (!Array.isArray(seats) || seats.some(isMember)) return;
  variant.value.seats = [...seats, ...range(players ?? 2).map((at) => ({ name: `Player ${at + 1}` }))];
}

/** The places of the brief's members among its seats. */
export function playersIn(variant: Variant, { players, fault }: Experiment): number[] {
  const seats: unknown[] = Array.isArray(variant.value.seats) ? variant.value.seats : [];
  const places = range(seats.length).filter((index) => isMember(seats[index]));
  if (places.length < 2)
    throw variant.fault(["seats"], "A tournament needs two members or more.", "Add one, or leave the seats out.");
  if (players === undefined || players === places.length) return places;
  throw fault(["players"], `The brief seats ${places.length} members, not ${players}.`, 'Remove "players".');
}

export function seatLineup(
  variant: Variant,
  places: readonly number[],
  lineup: Lineup,
  entrants: readonly Entrant[],
): void {
  for (const [order, index] of lineup.entries()) {
    const path = ["seats", places[order] as number];
    const seat = (variant.value.seats as Entrant["seat"][])[places[order] as number] as Entrant["seat"];
    const own = (entrants[index] as Entrant).seat;
    // One that names no player is the model that the seat would have had.
    for (const key of PLAYERS) if (key !== "model" || PLAYERS.some((one) => one in own)) delete seat[key];
    for (const [key, value] of Object.entries(own)) {
      const put = (keys: string[], given: unknown): void =>
        variant.put([...path, ...keys], given, ["entrants", index, ...keys]);
      if (key === "mind" && isObject(value)) for (const [stage, isOn] of Object.entries(value)) put([key, stage], isOn);
      else put([key], value);
    }
  }
}

const joining = (row: number, column: number, seat: number, players: number): Lineup =>
  range(players).map((at) => (at === seat ? row : column));

/** Each entrant, in each seat, joins a table of each entrant. For two players that is every ordered pair. */
export function lineupsOf(entrants: number, players: number): Lineup[] {
  const all = range(entrants).flatMap((row) =>
    range(entrants).flatMap((column) => range(players).map((seat) => joining(row, column, seat, players))),
  );
  return uniqueBy(all, String);
}

/** `payoffsOf` gives a sample for each seat of a lineup. */
export function crossPlay(
  names: readonly string[],
  players: number,
  payoffsOf: (lineup: Lineup) => Sample[],
): Tournament {
  const table = names.map((row, one) =>
    names.map((column, other) => {
      const games = range(players).map((seat) => payoffsOf(joining(one, other, seat, players)));
      const bySeat = games.map((payoffs, seat) => payoffs[seat] as Sample);
      return {
        row,
        column,
        bySeat,
        payoff: across(bySeat),
        welfare: across(games.map((payoffs) => across(payoffs, sum))),
      };
    }),
  );
  // An entrant that finished nothing would otherwise leave all the others without a rank.
  const played = table.map((cells) => cells.some(({ payoff }) => payoff.some((value) => value !== null)));
  const totals = table.map((cells, index) => {
    const faced = cells.filter((_, column) => played[column]);
    const over = (key: "payoff" | "welfare"): Sample => across(faced.map((cell) => cell[key]));
    return {
      entrant: names[index] as string,
      sample: over("payoff"),
      payoff: figureOf(over("payoff")),
      welfare: figureOf(over("welfare")),
    };
  });
  const order = ranked(totals, ({ payoff }) => payoff.mean ?? -Number.MAX_VALUE);
  return {
    ranking: order.map(({ entrant, sample, payoff, welfare }) => ({
      entrant,
      rank: payoff.mean === null ? null : order.findIndex((other) => other.payoff.mean === payoff.mean) + 1,
      payoff,
      welfare,
      behindLeader: differenceOf(order[0]?.sample ?? [], sample),
    })),
    cells: table.flat().map(({ row, column, payoff, welfare, bySeat }) => ({
      row,
      column,
      payoff: figureOf(payoff),
      welfare: figureOf(welfare),
      bySeat: bySeat.map((sample) => figureOf(sample)),
    })),
  };
}
