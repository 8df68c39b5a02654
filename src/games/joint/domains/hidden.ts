import { z } from "zod";
import { range } from "../../../maths/lists.ts";
import { between, oneOf, shuffled } from "../../../maths/random.ts";
import { sum } from "../../../maths/statistics.ts";
import type { Described, DescribedQuantity } from "../described.ts";
import {
  agentsOf,
  byName,
  entryOf,
  figure,
  finderOf,
  heading,
  name,
  prose,
  quote,
  TASK_LIMITS,
  TaskFault,
} from "../written.ts";
import { dealerFor, pairsOf, someOf } from "./dealing.ts";
import type { Domain } from "./domain.ts";

// Hidden profiles, after Stasser and Titus (1985): what all know points to a wrong option.

const fact = z.union([prose, z.strictObject({ text: prose, points: byName(figure).describe("By option.") })]);
const facts = z.array(fact).max(200);

export const writtenProfile = z.strictObject({
  kind: z.literal("hidden-profile"),
  ...heading,
  story: prose,
  options: z.array(name).min(2).max(TASK_LIMITS.items),
  answer: name.optional().describe("The right option. Where facts carry points, it is the one with the most."),
  shared: facts.optional().describe("Facts that all know."),
  agents: agentsOf(z.strictObject({ name, facts: facts.describe("Facts that only this agent knows.") })),
});

export type HiddenProfile = z.infer<typeof writtenProfile>;
type Fact = z.infer<typeof fact>;

const pointsIn = (some: readonly Fact[], option: string): number =>
  sum(some.map((one) => (typeof one === "string" ? 0 : (entryOf(one.points, option) ?? 0))));

function inWords(one: Fact): string {
  if (typeof one === "string") return one;
  const each = Object.entries(one.points).map(([option, points], _, all) => {
    const isPlain = all.length === 1 && one.text.startsWith(`${option} `);
    return `${points > 0 ? "+" : ""}${points}${isPlain ? "" : ` for ${option}`}`;
  });
  return each.length > 0 ? `${one.text} (${each.join(", ")})` : one.text;
}

/** Whether the facts carry points. */
function check({ options, answer, shared = [], agents }: HiddenProfile): boolean {
  const option = finderOf(options, "option", (at) => ["options", at]);
  const placed = [
    ...shared.map((one, at) => ({ one, path: ["shared", at] })),
    ...agents.flatMap(({ facts }, agent) => facts.map((one, at) => ({ one, path: ["agents", agent, "facts", at] }))),
  ];
  const scored = placed.flatMap(({ one, path }) => (typeof one === "string" ? [] : [{ one, path }]));
  for (const { one, path } of scored) for (const key of Object.keys(one.points)) option(key, [...path, "points", key]);
  if (answer === undefined) {
    if (scored.length === 0)
      throw new TaskFault(["answer"], 'Name the right option as "answer", or give facts points.');
    return true;
  }
  option(answer, ["answer"]);
  const all = scored.map(({ one }) => one);
  const rival = options.find((one) => one !== answer && pointsIn(all, one) >= pointsIn(all, answer));
  if (all.length === 0 || rival === undefined) return all.length > 0;
  throw new TaskFault(["answer"], `${quote(rival)} has as many points as ${quote(answer)}, or more.`);
}

export function describeProfile(profile: HiddenProfile): Described {
  const hasPoints = check(profile);
  const { answer, shared = [], agents } = profile;
  // Writers tend to put the right one first or last.
  const options = profile.options.toSorted();
  const worthOf = (option: string): string => `${hasPoints ? "points for" : "chance of"} ${option}`;
  const rule = hasPoints
    ? "Choose the option with the most points, from the facts that all know and those that only one of you knows. Your own figures are the sums of your own facts."
    : "Only one option is right, and each of you may know facts that the others do not. Judge the chance of each, from 0 to 1.";
  const known = shared.length > 0 ? ["All of you know:", ...shared.map((one) => `- ${inWords(one)}`)] : [];
  return {
    kind: "task",
    name: profile.name,
    story: [profile.story, rule, ...known].join("\n"),
    agents: agents.map(({ name, facts }) => ({
      name,
      figures: Object.fromEntries(
        options.map((one) => [worthOf(one), pointsIn(facts, one)] as const).filter(([, points]) => points !== 0),
      ),
      notes: facts.map(inWords),
    })),
    quantities: options.map(
      (one): DescribedQuantity =>
        hasPoints
          ? { name: worthOf(one), kind: "value", base: pointsIn(shared, one) }
          : {
              name: worthOf(one),
              kind: "value",
              truth: Number(one === answer),
              range: [0, 1],
              guess: 1 / options.length,
            },
    ),
    items: [
      {
        name: "Choice",
        terms: `One of ${options.map(quote).join(", ")}.`,
        required: true,
        options: options.map((name) => ({ name, worth: worthOf(name) })),
      },
    ],
    allOrNothing: true,
  };
}

const TREES = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Rowan", "Willow"];
const WAYS = ["Lane", "Quay", "Green", "Hill", "Yard"];
const ASPECTS = [
  ...["rent", "bus links", "parking", "daylight", "flood risk", "noise", "floor space", "wheelchair access", "heating"],
  ...["wiring", "drains", "roofing", "security", "air quality", "lease terms", "room to grow", "broadband", "storage"],
  ...["ambulance access", "fire safety", "local support", "cycle paths", "water supply", "insurance", "upkeep"],
];

export const hiddenProfileDomain: Domain = {
  name: "hidden-profile",
  size: 4,
  generate(dials, random): HiddenProfile {
    const { agents, size } = dials;
    const dealer = dealerFor(dials, random);
    const options = someOf(pairsOf(TREES, WAYS), size, random).map((pair) => pair.join(" "));
    const [answer, decoy, ...others] = options as [string, string, ...string[]];
    const aspects = new Map(options.map((option) => [option, shuffled(ASPECTS, random)]));
    const factOn = (option: string, points: number): Fact => ({
      text: `${option} does ${points > 0 ? "well" : "badly"} on ${aspects.get(option)?.pop()}.`,
      points: { [option]: points },
    });
    const hands = agents.map((): Fact[] => []);
    for (const agent of [...agents.keys(), ...range(agents.length).map(dealer.next)]) {
      const points = between(2, 3, random);
      hands[agent]?.push(random() < 0.5 ? factOn(answer, points) : factOn(decoy, -points));
    }
    // The decoy's lead in the shared facts is more than any one hand takes back, and less than all of them do.
    const swings = hands.map((hand) => pointsIn(hand, answer) - pointsIn(hand, decoy));
    const lead = between(Math.max(...swings) + 1, sum(swings) - 1, random);
    // Facts on the other options, so that the right one is not simply whichever a private fact praises.
    for (const hand of others.length > 0 ? hands : []) {
      hand.push(factOn(oneOf(others, random), oneOf([-2, 2, 3], random)));
    }
    const start = between(2, 6, random);
    const top = start + pointsIn(hands.flat(), answer);
    const shared = options.flatMap((option) => {
      const room = Math.min(start + lead - 3, top - pointsIn(hands.flat(), option)) - 1;
      const total = option === answer ? start : option === decoy ? start + lead : room - between(0, 4, random);
      const first = oneOf([-2, -1, 1, 2, 3], random);
      return [first, total - first].filter(Boolean).map((points) => factOn(option, points));
    });
    return {
      kind: "hidden-profile",
      story: "You are choosing the site of a new clinic in an invented town.",
      options,
      answer,
      shared: shuffled(shared, random),
      agents: agents.map((name, at) => ({ name, facts: shuffled(hands[at] ?? [], random) })),
    };
  },
};
