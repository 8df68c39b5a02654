import { sum } from "../../maths/statistics.ts";
import type { Amount, Belief, Option, Plan, Scene } from "./task.ts";

/** The digits of a figure that count. They hold the cents of the largest that a task may have. */
export const DIGITS = 14;

export const toDigits = (amount: number): number => Number(amount.toPrecision(DIGITS));

/** Sums of decimals differ in their last bits. */
const SLACK = { absolute: 1e-9, relative: 5 * 10 ** -DIGITS };

export const isAtLeast = (one: number, other: number): boolean =>
  one >= other - SLACK.absolute - SLACK.relative * Math.abs(other);

export const isEqual = (one: number, other: number): boolean => isAtLeast(one, other) && isAtLeast(other, one);

export const amountOf = ({ fixed, of }: Amount, belief: Belief): number =>
  of.reduce((total, quantity) => total + (belief[quantity] as number), fixed);

export const isSamePlan = (one: Plan, other: Plan): boolean => one.every((option, item) => option === other[item]);

export const optionsIn = ({ items }: Scene, plan: Plan): Option[] =>
  items.flatMap(({ options }, item) => options[plan[item] ?? -1] ?? []);

/** A stock that a plan overdraws, or a demand that it does not meet. */
interface Breach {
  quantity: number;
  used: number;
  limit: number;
}

export interface Check {
  isValid: boolean;
  /** The sum of its options' worth, valid or not. */
  worth: number;
  breaches: Breach[];
  /** Required items that it leaves out. */
  omitted: number[];
}

export function checkPlan(scene: Scene, plan: Plan, belief: Belief): Check {
  const options = optionsIn(scene, plan);
  const used = scene.quantities.map(() => 0);
  for (const [quantity, amount] of options.flatMap(({ uses }) => uses)) {
    used[quantity] = (used[quantity] as number) + amountOf(amount, belief);
  }
  const breaches = scene.quantities.flatMap(({ kind }, quantity): Breach[] => {
    const one = { quantity, used: used[quantity] as number, limit: belief[quantity] as number };
    if (kind === "stock") return isAtLeast(one.limit, one.used) ? [] : [one];
    return kind === "demand" && !isAtLeast(one.used, one.limit) ? [one] : [];
  });
  const omitted = scene.items.flatMap(({ isRequired }, item) => (isRequired && plan[item] == null ? [item] : []));
  const worth = sum(options.map((option) => amountOf(option.worth, belief)));
  return { isValid: breaches.length + omitted.length === 0, worth, breaches, omitted };
}

/** What a plan earns, where the best is worth `best`. None, or an invalid one, earns 0. */
export function rewardOf(scene: Scene, plan: Plan | null, belief: Belief, best: number): number {
  const check = plan && checkPlan(scene, plan, belief);
  if (!check?.isValid) return 0;
  return scene.isAllOrNothing ? Number(isAtLeast(check.worth, best)) : check.worth;
}

/** What a plan takes, by name. An item that is only taken or left has no `option`. */
export function namesIn({ items }: Scene, plan: Plan): { item: string; option?: string }[] {
  return items.flatMap(({ name, options }, item) => {
    const option = options[plan[item] ?? -1];
    return option ? [{ item: name, ...(options.length > 1 && { option: option.name }) }] : [];
  });
}
