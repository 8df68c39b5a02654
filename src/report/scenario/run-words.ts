import type { Part } from "../../core/events.ts";
import type { Spelled } from "../../core/words.ts";
import type { Playing } from "../../procedures/scenario/outcome.ts";
import { tidied, withUnit } from "../../procedures/scenario/showing.ts";
import { aligned } from "../columns.ts";
import { amount } from "./words.ts";

export type Run = Spelled<Playing>;

export const ONE_DRAW = "It is one draw of the assumptions and the shocks, and another may end quite differently.";
export const TITLES = { ends: "Where each option ended", gains: "Gains in points, against the baseline" };

type Rows = [string, ...number[]][];

export const endsIn = ({ indicators, options }: Run): Rows =>
  indicators.map((one) => [withUnit(one), one.start, ...options.map(({ end }) => end[one.name] as number)]);

export const othersIn = ({ options, baseline }: Run): Run["options"] => options.filter((_, at) => at !== baseline);

/** For those with stakes, under each option but the baseline. */
export function gainsIn(run: Run): Rows {
  const others = othersIn(run);
  return run.stakeholders.flatMap(({ name }, at): Rows => {
    const before = run.options[run.baseline]?.gains[at] ?? null;
    if (before === null || others.length === 0) return [];
    return [[name, ...others.map(({ gains }) => (gains[at] ?? 0) - before)]];
  });
}

function tablesOf(run: Run): { title: string; columns: string[]; rows: Rows }[] {
  const namesOf = (options: Run["options"]): string[] => options.map(({ name }) => name);
  return [
    { title: TITLES.ends, columns: ["Indicator", "At the start", ...namesOf(run.options)], rows: endsIn(run) },
    { title: TITLES.gains, columns: ["Who", ...namesOf(othersIn(run))], rows: gainsIn(run) },
  ].filter(({ rows }) => rows.length > 0);
}

export function scenarioInBrief(run: Run): Spelled<Part>[] {
  const tables = tablesOf(run).map(({ rows, ...table }): Spelled<Part> => {
    return { kind: "table", ...table, rows: rows.map(([name, ...values]) => [name, ...values.map(tidied)]) };
  });
  return [{ kind: "text", text: run.caveat }, { kind: "text", text: ONE_DRAW }, ...tables];
}

export function scenarioLines(run: Run): string[] {
  const tables = tablesOf(run).flatMap(({ title, columns, rows }) => [
    `\n${title}`,
    ...aligned([columns, ...rows.map(([name, ...values]) => [name, ...values.map(amount)])], "   ").map(
      (line) => `  ${line}`,
    ),
  ]);
  return [run.caveat, `${ONE_DRAW} For the spread, rehearse the brief on many seeds.`, ...tables];
}
