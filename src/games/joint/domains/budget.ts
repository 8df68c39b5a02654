import { z } from "zod";
import { between } from "../../../maths/random.ts";
import { rounded, sum } from "../../../maths/statistics.ts";
import type { Described, DescribedQuantity } from "../described.ts";
import {
  agentsOf,
  figure,
  finderOf,
  heading,
  name,
  prose,
  quote,
  TASK_LIMITS,
  TaskFault,
  unsigned,
} from "../written.ts";
import { dealerFor, pairsOf, someOf } from "./dealing.ts";
import type { Domain } from "./domain.ts";

// Departments agree one public budget. Each alone knows what its projects cost and are worth, and what it needs.

const project = z.strictObject({
  name,
  about: prose.optional(),
  cost: unsigned.describe("Only its department is shown this."),
  value: figure.describe("The good that it does, on a scale common to all. Only its department is shown this."),
  required: z.boolean().optional().describe("All are told that it must be funded."),
});

export const writtenBudget = z.strictObject({
  kind: z.literal("budget"),
  ...heading,
  story: prose.optional().describe("More that all are told."),
  total: unsigned.describe("The money that all know of."),
  unit: name.optional().describe("Such as thousand euros."),
  leader: name.optional(),
  departments: agentsOf(
    z.strictObject({
      name,
      about: prose.optional(),
      needs: unsigned.optional().describe("The least that must be spent on its projects. Only it is shown this."),
      reserve: unsigned.optional().describe("Money that it adds to the total. Only it is shown this."),
      notes: z.array(prose).max(200).optional().describe("Facts in words. Only it is shown them."),
      projects: z.array(project).max(TASK_LIMITS.items).optional(),
    }),
  ),
});

export type Budget = z.infer<typeof writtenBudget>;

const [MONEY, NEED] = ["money", "least for"];
const costOf = (project: string): string => `cost of ${project}`;
const worthOf = (project: string): string => `value of ${project}`;
const needOf = (department: string): string => `${NEED} ${department}`;

export function describeBudget(budget: Budget): Described {
  const { total, unit, departments } = budget;
  finderOf(departments, "department", (at) => ["departments", at, "name"]);
  const projects = departments.flatMap(({ name: owner, projects = [] }, department) =>
    projects.map((one, at) => ({ ...one, owner, path: ["departments", department, "projects", at, "name"] })),
  );
  finderOf(projects, "project", (at) => projects[at]?.path ?? []);
  if (projects.length === 0 || projects.length > TASK_LIMITS.items) {
    const cause = `A budget has from 1 to ${TASK_LIMITS.items} projects in all, not ${projects.length}.`;
    throw new TaskFault(["departments"], cause);
  }
  for (const [at, { name, needs = 0, projects = [] }] of departments.entries()) {
    const most = rounded(sum(projects.map(({ cost }) => cost)), 6);
    if (needs <= most) continue;
    const cause = `${quote(name)} needs ${needs}, but all its projects together cost ${most}.`;
    throw new TaskFault(["departments", at, "needs"], cause);
  }
  const story = [
    budget.story,
    "Agree which projects to fund, each in full or not at all, so that their values sum to as much as they can.",
    `You may spend ${total}${unit ? ` ${unit}` : ""}, plus any "${MONEY}" that a department holds in reserve.`,
    `Only a department knows the cost and value of its projects, and the least that must be spent on them, which is called the "${NEED}" that department.`,
  ];
  // Until its department speaks, a project is taken to cost an even share and to do a little good.
  const evenShare = Math.floor((100 * total) / projects.length) / 100;
  const spenders = departments.filter(({ projects }) => projects?.length);
  return {
    kind: "task",
    name: budget.name,
    story: story.filter(Boolean).join(" "),
    agents: departments.map(({ name, about, needs = 0, reserve, notes, projects = [] }) => ({
      name,
      about,
      notes,
      figures: Object.fromEntries([
        ...(reserve ? [[MONEY, reserve]] : []),
        ...(projects.length > 0 ? [[needOf(name), needs]] : []),
        ...projects.map((one) => [costOf(one.name), one.cost]),
        ...projects.map((one) => [worthOf(one.name), one.value]),
      ]),
    })),
    // Any department may have a reserve or a need, so that the rules do not tell which do.
    quantities: [
      { name: MONEY, kind: "stock", base: total },
      ...spenders.map(({ name }): DescribedQuantity => ({ name: needOf(name), kind: "demand", holders: [name] })),
      ...projects.flatMap(({ name, owner }): DescribedQuantity[] => [
        { name: costOf(name), kind: "cost", holders: [owner], guess: evenShare },
        { name: worthOf(name), kind: "value", holders: [owner], guess: 1 },
      ]),
    ],
    items: projects.map(({ name, about, owner, required }) => ({
      name,
      about: about?.replace(/(?<=[\p{L}\p{N}])$/u, "."),
      terms: `Run by ${owner}.${required ? " It must be funded." : ""}`,
      required,
      worth: worthOf(name),
      uses: Object.fromEntries([MONEY, needOf(owner)].map((limit) => [limit, costOf(name)])),
    })),
    leader: budget.leader,
  };
}

const DISTRICTS = ["North", "South", "East", "West", "Harbour"];
const WORKS = ["library", "pool", "clinic", "footbridge", "playground", "bus shelter", "market", "nursery"];

export const budgetDomain: Domain = {
  name: "budget",
  generate(dials, random): Budget {
    const { agents, size } = dials;
    const dealer = dealerFor(dials, random);
    // While projects last, each department gets one before any is dealt by the shares.
    const firsts = someOf([...agents.keys()], size, random);
    const projects = someOf(pairsOf(DISTRICTS, WORKS), size, random).map((pair, at) => {
      const cost = between(5, 30, random);
      const value = Math.max(1, Math.round(cost * (0.3 + 1.4 * random())));
      return { name: pair.join(" "), cost, value, owner: firsts[at] ?? dealer.next(), isAffordable: random() < 0.4 };
    });
    const costOfAll = (some: typeof projects): number => sum(some.map(({ cost }) => cost));
    // The needs and the money are set so that the affordable projects make a valid budget.
    const affordable = projects.filter(({ isAffordable }) => isAffordable);
    const money = Math.max(costOfAll(affordable), Math.round(costOfAll(projects) * (0.45 + 0.2 * random())));
    const reserves = dealer.split(Math.round(money * (0.1 + 0.2 * random())));
    return {
      kind: "budget",
      story: "You head the departments of an invented town.",
      total: money - sum(reserves),
      departments: agents.map((name, at) => ({
        name,
        needs: Math.floor(costOfAll(affordable.filter(({ owner }) => owner === at)) * (0.4 + 0.6 * random())),
        reserve: reserves[at],
        projects: projects.filter(({ owner }) => owner === at).map(({ name, cost, value }) => ({ name, cost, value })),
      })),
    };
  },
};
