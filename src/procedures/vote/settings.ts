import { z } from "zod";
import { FUNDING, misfitOf, RULE_NAMES, RULES } from "../../choice/decision.ts";
import { type BallotKind, type Election, unitFor } from "../../choice/election.ts";
import type { Rule } from "../../choice/outcome.ts";
import type { Seat } from "../../core/events.ts";
import type { Company, Misfit, Work } from "../../core/procedure.ts";
import { ERASED } from "../../core/record.ts";
import { unforecastOf } from "../opinions/panel.ts";

const name = z.union([z.string().trim().min(1), z.number()]).transform(String);
const money = z.number().positive();
const option = z.union([
  name,
  // `text` takes the statements of an earlier step as they come.
  z.looseObject({
    id: name.optional(),
    name: name.optional(),
    text: name.optional(),
    cost: z.number().min(0).optional(),
  }),
]);

export const settings = z.strictObject({
  rule: z.enum(RULE_NAMES).default("schulze"),
  options: z.array(option).min(1).max(200).describe("Each is a name, or { id, name, cost }."),
  seats: z.int().min(1).optional().describe("How many winners."),
  budget: money.optional().describe("For a participatory budget."),
  ballots: z
    .enum(["ranking", "approval", "score", "points", "votes"])
    .optional()
    .describe("The kind of ballot, where the rule takes several."),
  credits: z.int().min(1).default(100).describe("What each voter has to spend in credits, points or gifts."),
  pool: money.optional().describe("For quadratic funding: the money to match gifts from."),
  cap: money.optional().describe("The most that one project is matched."),
  pairwise: z.union([z.boolean(), money]).optional().describe("Bound what each pair of donors draws."),
  weights: z.record(z.string(), z.number().positive()).default({}).describe("By member. The default is 1."),
  delegate: z.boolean().default(false).describe("Ask each member whether to pass their vote to another."),
  latecomers: z.boolean().default(false).describe("In a room: keep the ballot open, also to those who join later."),
  delegations: z
    .array(z.strictObject({ from: name, to: name.nullable(), topic: name.nullable().default(null) }))
    .default([])
    .describe("Standing delegations, oldest first."),
  topic: name.optional().describe("This vote's topic, for the delegations."),
  proxies: z
    .int()
    .min(0)
    .default(200)
    .describe("The most proxies. With more respondents than this, a sample has them."),
});

export type Settings = z.infer<typeof settings>;

/** Delegation needs to know beforehand who the voters are. */
export const isKeptOpen = ({ latecomers, delegate, delegations }: Settings): boolean =>
  latecomers && !delegate && delegations.length === 0;

/** Undefined for quadratic funding. */
export const ruleOf = (chosen: Settings): Rule | undefined => RULES.find((rule) => rule.name === chosen.rule);

export const kindOf = (chosen: Settings): BallotKind => chosen.ballots ?? ruleOf(chosen)?.ballots[0] ?? "points";

/** A longer name is a statement, whose place in the list serves better as its id. */
const LONGEST_ID = 60;

/** Gives each option without an id its place in the list. */
export function withNumbers(chosen: Settings): Settings {
  const options = chosen.options.map((one, at) => ({
    id: String(at + 1),
    ...(typeof one === "string" ? { name: one } : one),
  }));
  return { ...chosen, options };
}

/** The election, but for its ballots. */
export function contestOf(chosen: Settings): Omit<Election, "ballots"> {
  const given = chosen.options.map(
    (one): Exclude<typeof one, string> => (typeof one === "string" ? { name: one } : one),
  );
  const moneyUnit = unitFor([chosen.budget ?? 0, ...given.map(({ cost = 0 }) => cost)]);
  const units = (amount?: number): number | undefined =>
    amount === undefined ? amount : Math.round(amount * moneyUnit);
  const names = given.map((one) => one.name ?? one.text ?? one.id ?? "");
  const isNamed = names.every((one) => one.length <= LONGEST_ID && !one.includes(ERASED));
  const options = given.map(({ id, cost }, at) => {
    const name = names[at] as string;
    return { id: id ?? (isNamed ? name : String(at + 1)), name, cost: units(cost) };
  });
  const scale = kindOf(chosen) === "score" ? { low: 0, high: 4 } : undefined;
  return { title: "", options, budget: units(chosen.budget), moneyUnit, credits: chosen.credits, scale };
}

export function misfits(chosen: Settings, members: readonly Seat[]): Misfit[] {
  const { pool, weights, delegate, delegations, seats, budget, cap, pairwise } = chosen;
  const [rule, contest] = [ruleOf(chosen), contestOf(chosen)];
  const ids = contest.options.map(({ id }) => id);
  const known = new Set(members.map(({ id }) => id));
  const stranger = (setting: string, named: readonly string[]): Misfit[] =>
    named.filter((id) => !known.has(id)).map((id) => ({ setting, cause: `No member is called "${id}".` }));
  const unless = (fits: boolean, setting: string, cause: string): Misfit[] => (fits ? [] : [{ setting, cause }]);
  const misfit = rule && misfitOf(rule, { ...contest, ballots: { kind: kindOf(chosen) } }, seats);
  const isPlain =
    !delegate && delegations.length === 0 && Object.keys(weights).length === 0 && !seats && !chosen.ballots;
  return [
    ...unless(
      contest.options.every((one) => one.name !== ""),
      "options",
      "Every option needs a name.",
    ),
    ...(members.length > 0 || isKeptOpen(chosen) ? [] : [{ cause: "A vote needs at least one voter." }]),
    ...unless(new Set(ids).size === ids.length, "options", "Two options have the same name or id."),
    ...unless(!misfit, "rule", misfit ?? ""),
    ...unless(
      budget === undefined || Boolean(rule?.chooses.includes("budget")),
      "budget",
      `${chosen.rule} takes no budget.`,
    ),
    ...(rule
      ? unless((pool ?? cap ?? pairwise) === undefined, "rule", `"pool", "cap" and "pairwise" are for ${FUNDING.name}.`)
      : [
          ...unless(pool !== undefined, "rule", `${FUNDING.name} needs a "pool".`),
          ...unless(isPlain, "rule", `${FUNDING.name} takes no seats, ballots, weights or delegations.`),
        ]),
    ...stranger("weights", Object.keys(weights)),
    ...stranger(
      "delegations",
      delegations.flatMap(({ from, to }) => [from, to ?? from]),
    ),
  ];
}

export function plan({ options, delegate, proxies }: Settings, company: Company): Work[] {
  const { present, respondents, opinionTokens, backgroundTokens } = company;
  const ballot = { key: "ballot", doing: "Voting", writes: 10 + 8 * options.length, options: options.length };
  const reads = 300 + 25 * options.length;
  const unforecast = unforecastOf(Math.min(respondents, proxies), company);
  return [
    { key: "delegate", doing: "Delegating", answers: delegate ? present : 0, reads: 900 + backgroundTokens, writes: 5 },
    { ...ballot, answers: present, reads: reads + 900 + backgroundTokens },
    { ...ballot, answers: unforecast, reads: reads + opinionTokens, judges: options.length },
  ];
}
