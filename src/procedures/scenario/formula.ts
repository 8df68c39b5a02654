import jsep from "jsep";
import { messageOf } from "../../core/errors.ts";
import { quote, TaskFault } from "../../games/joint/written.ts";
import type { Written } from "./settings.ts";

// jsep only parses. What a formula can do is listed here, and it can reach nothing but the numbers in its frame.

export type Path = readonly (string | number)[];
export type Values = Record<string, number>;

/** What a formula reads. */
export interface Frame {
  /** From 1. */
  period: number;
  assumed: Values;
  levers: Values;
  /** The indicators at the start, when the last period ended, and as far as they are worked out for this one. */
  start: Values;
  last: Values;
  now: Values;
}

export interface Formula {
  /** The indicators whose present values it reads. */
  needs: ReadonlySet<string>;
  /** The assumptions that it reads. */
  uses: ReadonlySet<string>;
  /** Throws a `TaskFault` where there is no finite value. */
  at(frame: Frame): number;
}

export interface Names {
  indicators: readonly string[];
  assumptions: readonly string[];
  levers: readonly string[];
  /** The indicator whose formula this is. */
  own?: string;
}

type Reckon = (frame: Frame) => number;

jsep.addBinaryOp("or", 1);
jsep.addBinaryOp("and", 2);
jsep.addBinaryOp("=", 6);

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
]);

/** So that 0.1 + 0.2 equals 0.3. */
const gap = (a: number, b: number): number => (Math.abs(a - b) <= 1e-12 * Math.abs(a + b) ? 0 : a - b);

const COMPARISONS = new Map<string, (gap: number) => boolean>([
  ["<", (gap) => gap < 0],
  ["<=", (gap) => gap <= 0],
  [">", (gap) => gap > 0],
  [">=", (gap) => gap >= 0],
  ["=", (gap) => gap === 0],
  ["==", (gap) => gap === 0],
  ["!=", (gap) => gap !== 0],
]);

/** With how many values each takes, if not any number from two. */
const FUNCTIONS = new Map<string, { takes?: number; of(...values: number[]): number }>([
  ["min", { of: Math.min }],
  ["max", { of: Math.max }],
  ["abs", { takes: 1, of: Math.abs }],
  ["round", { takes: 1, of: Math.round }],
  ["sqrt", { takes: 1, of: Math.sqrt }],
  ["exp", { takes: 1, of: Math.exp }],
  ["ln", { takes: 1, of: Math.log }],
  ["power", { takes: 2, of: Math.pow }],
  ["not", { takes: 1, of: (value) => Number(value === 0) }],
]);
const CALLS = [...FUNCTIONS.keys(), "if", "last", "start"];

export const RESERVED = ["period", "referee", "and", "or", "not", "true", "false", "null", "this"];

function parsed(text: string, fault: (cause: string) => Error): jsep.Expression {
  if (/\^|\*\*/.test(text)) throw fault("has a power. Write it as power(x, 2).");
  if (text.includes("%")) throw fault("has a percent sign. Write 5% as 0.05.");
  try {
    // A spreadsheet's formula begins with "=", and a word processor changes the signs.
    return jsep(text.replace(/^=/, "").replace(/[−–]/g, "-").replaceAll("×", "*").replaceAll("<>", "!="));
  } catch (error) {
    throw fault(`cannot be read: ${messageOf(error)}.`);
  }
}

/** Throws a `TaskFault` at `path` for whatever can be seen to be wrong without working it out. */
export function formulaOf(written: Written, names: Names, path: Path): Formula {
  const [needs, uses] = [new Set<string>(), new Set<string>()];
  if (typeof written !== "string") return { needs, uses, at: () => Number(written) };
  const fault = (cause: string): TaskFault => new TaskFault(path, `The formula ${quote(written)} ${cause}`);

  function named(name: string): Reckon {
    if (name === names.own) return ({ last }) => last[name] as number;
    if (names.indicators.includes(name)) {
      needs.add(name);
      return ({ now }) => now[name] as number;
    }
    if (names.assumptions.includes(name)) {
      uses.add(name);
      return ({ assumed }) => assumed[name] as number;
    }
    if (names.levers.includes(name)) return ({ levers }) => levers[name] as number;
    if (name === "period") return ({ period }) => period;
    const known = [...names.indicators, ...names.assumptions, ...names.levers, "period"].join(", ");
    throw fault(`names ${quote(name)}, which is no indicator, assumption or lever. The names are ${known}.`);
  }

  function called({ callee, arguments: inner }: jsep.CallExpression): Reckon {
    const name = callee.type === "Identifier" ? String(callee.name).toLowerCase() : "";
    if (!CALLS.includes(name)) {
      throw fault(`calls something that is no function. To multiply, write *. The functions are ${CALLS.join(", ")}.`);
    }
    if (name === "last" || name === "start") {
      const indicator = inner.length === 1 && names.indicators.find((one) => one === inner[0]?.name);
      if (!indicator) throw fault(`must give ${name}() one indicator: ${names.indicators.join(", ")}.`);
      return (frame) => frame[name][indicator] as number;
    }
    const known = FUNCTIONS.get(name);
    const takes = known ? known.takes : 3;
    if (takes === undefined ? inner.length < 2 : inner.length !== takes) {
      throw fault(`gives ${name}() ${inner.length} where it takes ${takes ?? "2 or more"}.`);
    }
    const values = inner.map(built);
    if (known) return finite((frame) => known.of(...values.map((value) => value(frame))));
    const [test, then, otherwise] = values as [Reckon, Reckon, Reckon];
    return (frame) => (test(frame) ? then(frame) : otherwise(frame));
  }

  function joined({ operator, left, right }: jsep.BinaryExpression): Reckon {
    const [a, b] = [built(left), built(right)];
    if (operator === "and" || operator === "&&") return (frame) => Number(a(frame) !== 0 && b(frame) !== 0);
    if (operator === "or" || operator === "||") return (frame) => Number(a(frame) !== 0 || b(frame) !== 0);
    const compare = COMPARISONS.get(operator);
    if (compare && /[<>]/.test(operator) && /^[<>]=?$/.test(String(left.operator))) {
      throw fault("chains comparisons. Write it as a < b and b < c.");
    }
    if (compare) return (frame) => Number(compare(gap(a(frame), b(frame))));
    const work = ARITHMETIC.get(operator);
    if (!work) throw fault(`has ${quote(operator)}. The signs are + - * / < <= > >= = != and or.`);
    return finite((frame) => {
      const [x, y] = [a(frame), b(frame)];
      if (operator === "/" && y === 0) throw fault("divides by zero.");
      return work(x, y);
    });
  }

  function finite(reckon: Reckon): Reckon {
    return (frame) => {
      const value = reckon(frame);
      if (Number.isFinite(value)) return value;
      throw fault(Number.isNaN(value) ? "has no value, as with the root of a negative number." : "is infinite.");
    };
  }

  function built(given: jsep.Expression): Reckon {
    const node = given as jsep.CoreExpression;
    if (node.type === "Identifier") return named(node.name);
    if (node.type === "CallExpression") return called(node);
    if (node.type === "BinaryExpression") return joined(node);
    if (node.type === "Literal" && ["number", "boolean"].includes(typeof node.value)) {
      return finite(() => Number(node.value));
    }
    if (node.type === "UnaryExpression" && "+-".includes(node.operator)) {
      const [inner, sign] = [built(node.argument), node.operator === "-" ? -1 : 1];
      return (frame) => sign * inner(frame);
    }
    if (node.type === "Compound" || node.type === "SequenceExpression") {
      throw fault("lacks a sign between two parts. Names have no spaces, numbers no commas, and not() its brackets.");
    }
    throw fault(`may hold only numbers, names, signs and the functions ${CALLS.join(", ")}.`);
  }

  return { needs, uses, at: built(parsed(written, fault)) };
}
