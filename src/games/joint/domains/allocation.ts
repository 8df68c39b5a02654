import { z } from "zod";
import { groupBy } from "../../../maths/lists.ts";
import { between, oneOf } from "../../../maths/random.ts";
import type { Described, DescribedItem, DescribedQuantity } from "../described.ts";
import {
  agentsOf,
  amountsInWords,
  byName,
  entryOf,
  figure,
  finderOf,
  heading,
  itemsOf,
  name,
  prose,
  quote,
  TaskFault,
  unsigned,
} from "../written.ts";
import { dealerFor, holdingsOf, pairsOf, someOf, totalsOf } from "./dealing.ts";
import type { Domain } from "./domain.ts";

// Task allocation, after Wang and others (2026).

export const writtenAllocation = z.strictObject({
  kind: z.literal("allocation"),
  ...heading,
  domain: name.optional().describe("The line of work."),
  story: prose.optional().describe("More that all are told."),
  tasks: itemsOf(
    z.strictObject({ name, needs: byName(byName(unsigned)).describe("For each agent who can do it, by resource.") }),
  ),
  agents: agentsOf(
    z.strictObject({
      name,
      role: name.optional().describe("One may be Leader."),
      description: z.string().max(2000).optional(),
      own: byName(unsigned).describe("Resources that only this agent can draw on."),
      holds: byName(unsigned).describe("Its part of the pooled resources."),
      values: byName(figure).describe("What each task earns if this agent does it."),
    }),
  ),
});

export type Allocation = z.infer<typeof writtenAllocation>;

const whose = (agent: string, resource: string): string => `${agent}'s ${resource}`;
const doneBy = (agent: string, task: string): string => `${task} by ${agent}`;
const isLeader = ({ role }: { role?: string }): boolean => role?.toLowerCase() === "leader";

function check({ tasks, agents }: Allocation, own: ReadonlySet<string>): void {
  const agent = finderOf(agents, "agent", (at) => ["agents", at, "name"]);
  const task = finderOf(tasks, "task", (at) => ["tasks", at, "name"]);
  for (const [at, one] of agents.entries()) {
    for (const key of Object.keys(one.values)) task(key, ["agents", at, "values", key]);
    const both = Object.keys(one.holds).find((key) => own.has(key));
    if (both !== undefined) {
      throw new TaskFault(["agents", at, "holds", both], `${quote(both)} cannot be both pooled and someone's own.`);
    }
    if (isLeader(one) && agents.findIndex(isLeader) < at) {
      throw new TaskFault(["agents", at, "role"], "Only one agent can be the Leader.");
    }
  }
  const resource = finderOf(
    [...own, ...new Set(agents.flatMap(({ holds }) => Object.keys(holds)))],
    "resource",
    () => [],
  );
  for (const [at, { name, needs }] of tasks.entries()) {
    if (Object.keys(needs).length === 0) throw new TaskFault(["tasks", at, "needs"], `Nobody can do ${quote(name)}.`);
    for (const [who, amounts] of Object.entries(needs)) {
      const doer = agent(who, ["tasks", at, "needs", who]);
      for (const key of Object.keys(amounts)) resource(key, ["tasks", at, "needs", who, key]);
      if (entryOf(agents[doer]?.values, name) !== undefined) continue;
      throw new TaskFault(["agents", doer, "values"], `${quote(who)} has no value for ${quote(name)}.`);
    }
  }
}

function itemFor({ name, needs }: Allocation["tasks"][number], all: string[], own: ReadonlySet<string>): DescribedItem {
  const doers = all.filter((agent) => Object.hasOwn(needs, agent));
  const needsOf = (agent: string): Record<string, number> => entryOf(needs, agent) ?? {};
  const alike = groupBy(doers, (agent) => amountsInWords(needsOf(agent)));
  const terms = Array.from(alike, ([words, some]) =>
    some.length === all.length ? `Needs ${words}.` : `${some.join(" or ")} would need ${words}.`,
  );
  const options = doers.map((agent) => ({
    name: agent,
    worth: doneBy(agent, name),
    uses: Object.fromEntries(
      Object.entries(needsOf(agent)).map(([key, amount]) => [own.has(key) ? whose(agent, key) : key, amount]),
    ),
  }));
  return { name, terms: [...terms, ...(doers.length < all.length ? ["Nobody else can."] : [])].join(" "), options };
}

export function describeAllocation(allocation: Allocation): Described {
  const { tasks, agents, domain } = allocation;
  const own = new Set(agents.flatMap((agent) => Object.keys(agent.own)));
  check(allocation, own);
  // In the order of the tasks' needs, which all know.
  const needed = [...new Set(tasks.flatMap(({ needs }) => Object.values(needs).flatMap(Object.keys)))];
  const [owned, pooled] = [needed.filter((key) => own.has(key)), needed.filter((key) => !own.has(key))];
  const tasksOf = (agent: string): string[] => tasks.flatMap((one) => (entryOf(one.needs, agent) ? [one.name] : []));
  const story = [
    `Share out the tasks${domain ? ` in ${domain.replaceAll("_", " ")}` : ""}, each to one of you or to nobody, so as to earn the most.`,
    'A task earns the figure "TASK by NAME" of whoever does it, which only they know.',
    owned.length > 0 && `All of one's tasks draw on one's own ${owned.join(", ")}.`,
    pooled.length > 0 && `These are pooled, each the sum of what all of you hold: ${pooled.join(", ")}.`,
    allocation.story,
  ];
  const names = agents.map(({ name }) => name);
  return {
    kind: "task",
    name: allocation.name,
    story: story.filter(Boolean).join(" "),
    agents: agents.map((agent) => ({
      name: agent.name,
      about: [agent.role, agent.description].filter(Boolean).join(": "),
      figures: Object.fromEntries([
        ...Object.entries(agent.holds).filter(([key]) => pooled.includes(key)),
        ...owned.map((key) => [whose(agent.name, key), entryOf(agent.own, key) ?? 0]),
        ...tasksOf(agent.name).map((task) => [doneBy(agent.name, task), entryOf(agent.values, task)]),
      ]),
    })),
    quantities: [
      ...pooled.map((name): DescribedQuantity => ({ name, kind: "stock" })),
      ...names.flatMap((agent) => [
        ...owned.map((key): DescribedQuantity => ({ name: whose(agent, key), kind: "stock", holders: [agent] })),
        ...tasksOf(agent).map(
          (one): DescribedQuantity => ({ name: doneBy(agent, one), kind: "value", holders: [agent] }),
        ),
      ]),
    ],
    items: tasks.map((task) => itemFor(task, names, own)),
    leader: agents.find(isLeader)?.name,
  };
}

const CHORES = ["Clear", "Paint", "Repair", "Light", "Survey"];
const PLACES = ["hall", "stage", "yard", "porch", "kitchen", "cellar", "loft", "gate"];

export const allocationDomain: Domain = {
  name: "allocation",
  size: 6,
  generate(dials, random): Allocation {
    const { agents, size } = dials;
    const dealer = dealerFor(dials, random);
    const tasks = someOf(pairsOf(CHORES, PLACES), size, random).map(([chore, place]) => ({
      name: `${chore} the ${place}`,
      needs: {
        hours: between(2, 6, random),
        money: between(1, 9, random),
        ...(random() < 0.5 && { "van trips": between(1, 3, random) }),
      },
      middle: between(5, 15, random),
    }));
    const totals = totalsOf(tasks.map(({ needs }) => needs));
    const stocks = totals.map(([key, all]): [string, number] => [key, Math.ceil(all * (0.6 + 0.4 * random()))]);
    const holds = holdingsOf(stocks, dealer);
    const leader = oneOf(agents, random);
    return {
      kind: "allocation",
      domain: "a village hall",
      tasks: tasks.map(({ name, needs }) => ({ name, needs: Object.fromEntries(agents.map((one) => [one, needs])) })),
      agents: agents.map((name, at) => {
        const { hours = 0, ...pooled } = holds[at] ?? {};
        return {
          name,
          ...(name === leader && { role: "Leader" }),
          // Everyone has time for a small task, however thinly the hours are spread.
          own: { hours: Math.max(hours, between(2, 6, random)) },
          holds: pooled,
          values: Object.fromEntries(tasks.map(({ name, middle }) => [name, middle + between(-4, 4, random)])),
        };
      }),
    };
  },
};
