import { scripted } from "../src/agents/strategies/scripted.ts";
import { play } from "../src/procedures/play/play.ts";
import { type Setup, sit } from "./table.ts";

type Answer = Extract<Setup["answer"], (...given: never[]) => unknown>;

/** A strategy's name, one with its terms, a list of actions to play in turn, or any way to answer. */
export type Hand = string | { name: string; [term: string]: unknown } | string[] | Answer;

const NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];

function answerFor(hand: Hand): Answer {
  if (typeof hand === "function") return hand;
  if (Array.isArray(hand)) return ({ key }) => hand[(Number(key.replace(/\D+/, "")) - 1) % hand.length];
  return scripted(typeof hand === "string" ? { name: hand } : hand).answer;
}

/** Plays a game with a seat for each hand. */
export function match(hands: readonly Hand[], settings: object, setup: Setup = {}) {
  const seats = hands.map((_, at) => NAMES[at] ?? `P${at}`);
  const answers = hands.map(answerFor);
  return sit(play, {
    seats,
    settings: { game: "prisoners-dilemma", ...settings },
    answer: (ask, view, tools) => answers[seats.indexOf(view.seat.id)]?.(ask, view, tools),
    ...setup,
  });
}

/** One player's actions, by their initials. */
export const initials = ({ turns }: { turns: { actions: (string | null)[] }[] }, player = 0) =>
  turns.map(({ actions }) => actions[player]?.[0] ?? "-").join("");
