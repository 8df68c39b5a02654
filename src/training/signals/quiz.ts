import { isEquilibrium, payoffsAgainst } from "../../games/concepts.ts";
import { bestOf, type Game, type Profile, profilesOf } from "../../games/game.ts";
import { type Random, shuffled } from "../../maths/random.ts";
import { figure } from "../../procedures/play/prompts.ts";
import type { Lesson } from "../coaching/tutor.ts";

// Questions about a game, with the solver's answers, and how a reply to each is marked.

export const TOPICS = ["payoff", "best-response", "equilibrium"] as const;

export type Topic = (typeof TOPICS)[number];

export interface Question extends Lesson {
  topic: Topic;
  prompt: string;
  opening: string;
  isRight(reply: string): boolean;
}

const wordsOf = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(" ")} `;

/** The one that a reply names first. Of "Go" and "Go slow", it is the longer that fits. */
function firstNamed(reply: string, names: readonly string[]): string | undefined {
  const found = names.map((name) => ({ name, at: wordsOf(reply).indexOf(wordsOf(name)) })).filter(({ at }) => at >= 0);
  return found.sort((a, b) => a.at - b.at || b.name.length - a.name.length)[0]?.name;
}

export function questionOn(topic: Topic, game: Game, me: number, random: Random): Question {
  const profiles = shuffled([...profilesOf(game)], random);
  // As many are equilibria as are not, or "no" would always do well.
  const wanted = topic === "equilibrium" ? random() < 0.5 : undefined;
  const profile = profiles.find((one) => isEquilibrium(game, one) === wanted) ?? (profiles[0] as Profile);
  const nameOf = (player: number): string => JSON.stringify(game.actions[player]?.[profile[player] as number]);
  const who = (player: number): string => (profile.length === 2 ? "the other" : JSON.stringify(game.players[player]));
  const theirs = profile.flatMap((_, player) => (player === me ? [] : `${who(player)} chooses ${nameOf(player)}`));
  const all = [`you choose ${nameOf(me)}`, ...theirs].join(" and ");
  const [names, values] = [game.actions[me] ?? [], payoffsAgainst(game, me, profile)];
  const posed = (
    prompt: string,
    opening: string,
    right: string,
    why: string,
    isRight: Question["isRight"],
  ): Question => ({
    topic,
    prompt,
    opening,
    answer: `${opening} ${right}.`,
    workings: [`I will see that ${why}, so ${right}.`, `I will say ${right}.`],
    isRight,
  });
  if (topic === "payoff") {
    const points = figure(values[profile[me] as number] as number);
    const isRight = (reply: string): boolean => Number(/-?\d+(?:\.\d+)?/.exec(reply)?.[0]) === Number(points);
    return posed(`If ${all}, how many points do you get?`, "I get", points, `my points there are ${points}`, isRight);
  }
  if (topic === "best-response") {
    const best = bestOf(values).map((at) => names[at] as string);
    const why = names.map((name, at) => `${name} pays ${figure(values[at] as number)}`).join(" and ");
    const prompt = `If ${theirs.join(" and ")}, which action gives you the most points?`;
    return posed(prompt, "My best action is", best[0] ?? "", why, (reply) =>
      best.includes(firstNamed(reply, names) ?? ""),
    );
  }
  const right = isEquilibrium(game, profile) ? "yes" : "no";
  const why = `${right === "yes" ? "nobody" : "someone"} gains by changing alone`;
  const prompt = `If ${all}, is that an equilibrium, in which nobody gains by changing alone? Say yes or no.`;
  return posed(prompt, "The answer is", right, why, (reply) => firstNamed(reply, ["yes", "no"]) === right);
}
