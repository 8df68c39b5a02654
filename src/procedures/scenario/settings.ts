import { z } from "zod";
import { byName, name } from "../../games/joint/written.ts";

const MOST = { periods: 60, options: 12, stakeholders: 40, actions: 20, shocks: 40, figure: 1e12 } as const;

const figure = z.number().min(-MOST.figure).max(MOST.figure);
const prose = z.string().trim().min(1).max(1000);
const formula = z.union([z.string().trim().min(1).max(1000), figure, z.boolean()]);
const effects = byName(formula).default({});
const described = { name, description: prose.optional() };
const labelled = {
  label: name.optional().describe("What people call it, if not by its name."),
  unit: name.optional(),
};

const indicator = z.strictObject({
  ...labelled,
  start: figure,
  min: figure,
  max: figure,
  formula: formula
    .optional()
    .describe("Its next value, before effects. Its own name stands for its last value. Without one it stays put."),
  referee: z.number().min(0).max(MOST.figure).default(0).describe("How far the referee may move it in a period."),
});

const assumption = z.union([
  z.strictObject({
    ...labelled,
    low: figure,
    high: figure,
    likely: figure.optional().describe("Values near it are drawn more often. Without it all are as likely."),
  }),
  figure,
]);

const option = z.strictObject({
  ...described,
  set: byName(z.union([figure, z.boolean()]))
    .default({})
    .describe("Levers that formulas can name. A lever is 0 in an option that does not set it."),
  effects: effects.describe("Added to indicators once, in the first period."),
  eachPeriod: effects.describe("Added to indicators in every period."),
});

const shock = z.strictObject({
  ...described,
  chance: formula.describe('From 0 to 1 in each period, or "referee" to leave it to the referee.'),
  when: formula.optional().describe("It can happen only while this holds."),
  once: z.boolean().default(false),
  effects,
});

const action = z.strictObject({
  ...described,
  when: formula.optional().describe("It is open only while this holds."),
  once: z.boolean().default(false),
  effects,
});

const stakeholder = z.strictObject({
  name: name.describe("One that has actions needs a seat of this name."),
  stakes: byName(figure)
    .default({})
    .describe("A weight for each indicator that it cares about: positive if it gains by a rise, negative if it loses."),
  actions: z.array(action).max(MOST.actions).default([]).describe("It takes one in each period, or waits."),
});

export const settings = z.strictObject({
  options: z
    .array(z.union([option, name.transform((given) => option.parse({ name: given }))]))
    .min(1)
    .max(MOST.options),
  baseline: name.optional().describe("The option that the others are set against. The first, by default."),
  periods: z
    .union([z.int().min(1).max(MOST.periods), z.array(z.coerce.string().pipe(name)).min(1).max(MOST.periods)])
    .default(4)
    .describe("How many, or their names."),
  indicators: byName(indicator),
  assumptions: byName(assumption).default({}).describe("Each is a number, or a range from which the seed draws one."),
  shocks: z.array(shock).max(MOST.shocks).default([]),
  stakeholders: z.array(stakeholder).min(1).max(MOST.stakeholders),
  goal: formula.optional().describe("What ranks the options, higher being better. By default, the mean of all gains."),
  badEnd: formula.optional().describe("Holds at the end of a run that went badly. Warning signs foretell it."),
  reasons: z.boolean().default(true).describe("Whether stakeholders and the referee say why."),
  history: z.int().min(1).max(MOST.periods).default(1).describe("For how many past periods seats are shown all deeds."),
  minutes: z.number().gt(0).max(525_600).optional().describe("In a room, the time for each choice."),
});

export type Settings = z.infer<typeof settings>;
export type Written = z.infer<typeof formula>;
