import { expect, it } from "vitest";
import { formulaOf } from "./formula.ts";
import { settings } from "./settings.ts";

const names = { indicators: ["trade", "orders", "constructor"], assumptions: ["año"], levers: ["toString"] };
const values = (trade: number) => ({ trade, orders: 2, constructor: 7 });
const frame = {
  period: 3,
  assumed: { año: 0.5 },
  levers: { toString: 1 },
  start: values(100),
  last: values(90),
  now: values(80),
};
const valueIn = (text: string, own?: string) => formulaOf(text, { ...names, own }, ["goal"]).at(frame);

it.each([
  ["1 + 2 * 3 - 8 / 4", 5],
  ["-(1 - 4) - -1", 4],
  ["trade + last(trade) + start(trade)", 270],
  ["año * period + toString + constructor", 9.5],
  ["trade > 1 and orders = 2 or 0", 1],
  ["1 or 0 and 0", 1],
  ["not(orders <> 2)", 1],
  ["0.1 + 0.2 = 0.3", 1],
  ["if(orders = 2, 5, 1 / 0)", 5],
  ["0 and 1 / 0", 0],
  ["=MAX(1, 2, 3) × min(4, 5) − abs(-2)", 10],
  ["power(2, 3) + sqrt(9) + round(ln(exp(2.2)))", 13],
])("works out %s", (text, value) => {
  expect(valueIn(text)).toBe(value);
});

it("takes an indicator's own name for its last value", () => {
  expect(valueIn("trade + orders", "trade")).toBe(92);
});

it.each([
  ["trad + 1", /names "trad".*The names are trade, orders/],
  ["trade +", /cannot be read/],
  ["(trade", /cannot be read/],
  ["2 trade", /cannot be read|lacks a sign/],
  ["1,000", /numbers no commas/],
  ["trade ^ 2", /power\(x, 2\)/],
  ["trade * 5%", /0\.05/],
  ["1 < trade < 5", /chains comparisons/],
  ["trade(2)", /To multiply, write \*/],
  ["max(1)", /takes 2 or more/],
  ["last(año)", /one indicator/],
  ["trade / (orders - 2)", /divides by zero/],
  ["sqrt(-1)", /has no value/],
  ["exp(1000)", /is infinite/],
  ["trade >> 1", /The signs are/],
  // Whatever a programming language would make of these, they are not arithmetic.
  ["process.exit(1)", /no function/],
  ["constructor.constructor('return 1')()", /no function/],
  ["trade.length", /may hold only/],
  ["'text'", /may hold only/],
  ["this", /may hold only/],
  ["[1][0]", /may hold only/],
  ["__proto__", /no indicator/],
])("says what is wrong with %s", (text, cause) => {
  expect(() => valueIn(text)).toThrow(cause);
});

it("takes 1,000 characters however deep they nest, and no more", () => {
  const deepest = [`${"(".repeat(499)}11${")".repeat(499)}`, `${"-".repeat(998)}11`, `${"0+".repeat(499)}11`];
  for (const text of deepest) expect(valueIn(settings.shape.goal.parse(text) as string)).toBe(11);
  expect(() => valueIn("(".repeat(1000))).toThrow("cannot be read");
  expect(() => settings.shape.goal.parse(`1${deepest[2]}`)).toThrow("1000");
});
