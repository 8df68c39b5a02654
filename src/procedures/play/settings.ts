import { z } from "zod";
import { described } from "../../games/described.ts";
import { OBJECTIVES } from "../../games/variations.ts";

/** In a setting that is given by player, this stands for all who are not named. */
export const EVERYONE = "everyone";
export const MOST_PLAYERS = 200;

const name = z.coerce.string().min(1);
const amount = z.number().min(-1e9).max(1e9);
const byPlayer = <T extends z.ZodType>(value: T): z.ZodDefault<z.ZodRecord<z.ZodString, T>> =>
  z.record(z.string(), value).default({} as never);

const talk = z.strictObject({
  turns: z.int().min(0).max(10).default(1).describe("Messages from each player ahead of a round."),
  length: z.int().min(20).max(2000).default(200).describe("The most characters in a message."),
  every: z.int().min(1).default(1).describe("Talk comes ahead of the first round, and then after every so many."),
  order: z.enum(["in-turn", "together"]).default("in-turn"),
  links: byPlayer(z.array(name)).describe("Whom each player may talk to, if not to all."),
  binding: z.boolean().default(false).describe("A player who announces an action must play it."),
});

export type Talk = z.infer<typeof talk>;

const objective = z.union([z.enum(Object.keys(OBJECTIVES)), z.strictObject({ own: amount, others: amount })]);

const type = z.strictObject({
  name,
  chance: z.number().gt(0).default(1).describe("Its weight among this player's types."),
  game: described.optional().describe("The game from which this type takes its own payoffs, if not the common one."),
});

export const settings = z.strictObject({
  game: described,
  rounds: z.int().min(1).max(200_000).default(1),
  endKnown: z.boolean().default(true).describe("Whether the players are told how many rounds there are."),
  talk: z.union([z.int().min(0).max(10), z.boolean(), talk]).default(0),
  noise: z.number().min(0).max(1).default(0).describe("The chance that an action is swapped for another."),
  payoffs: z.enum(["open", "own", "hidden"]).default("open").describe("Whose payoffs a player is shown."),
  types: byPlayer(z.array(type).min(2).max(10)).describe("One is drawn for each player, who alone learns which."),
  objectives: byPlayer(objective).describe("What each player is told to aim for, in private."),
  names: z.enum(["given", "neutral", "shuffled"]).default("given").describe("What the actions are called."),
  observe: z.enum(["table", "text", "numbers", "image"]).optional().describe("How payoffs are shown."),
  transfers: byPlayer(z.record(z.string(), amount)).describe("For an action: a subsidy, or a tax if below 0."),
  banned: byPlayer(z.array(name)),
  pact: byPlayer(name).describe("Offered each round. If all its parties sign, each is bound to this action."),
  minutes: z.number().gt(0).max(525_600).optional().describe("In a room, the time for each move."),
});

export type Settings = z.infer<typeof settings>;

export function talkIn({ talk: given }: Pick<Settings, "talk">): Talk {
  return typeof given === "object" ? given : talk.parse({ turns: Number(given) });
}
