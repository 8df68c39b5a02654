import { area, line } from "d3-shape";
import type { ReactNode } from "react";
import type { Extras } from "./page.tsx";
import { list } from "./phrases.ts";
import { axisOf, isNumber, Mark, place, strokeOf } from "./plot-parts.tsx";

// Plots for pages with no script. Places are percentages, so a plot takes any width while its text keeps its size.

interface Point {
  x: number;
  /** Null leaves a gap. */
  y: number | null;
  low?: number | null;
  high?: number | null;
}

export interface Series {
  name: string;
  points: readonly Point[];
}

/** A line has at most so many marks, and so many corners. */
const MOST = { marks: 12, points: 400 };

/** A figure to three significant digits, or to the unit if it is larger. */
export function figure(value: number): string {
  const shown = Math.abs(value) < 1e-9 ? 0 : value;
  const digits = Math.abs(shown) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return shown.toLocaleString("en", digits).replace("-", "−");
}

/** Evenly spaced items, with the last. `from` staggers those of lines that lie on each other. */
function thinned<T>(items: readonly T[], most: number, from = 0): T[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, index) => index % step === from % step || index === items.length - 1);
}

function courseInWords({ name, points }: Series): string {
  const values = points.map(({ y }) => y).filter(isNumber);
  const [first, last] = [values[0], values.at(-1)];
  return first === undefined || last === undefined
    ? `${name} has no values`
    : `${name} goes from ${figure(first)} to ${figure(last)}`;
}

export interface LinePlotProps {
  title: string;
  xLabel: string;
  yLabel: string;
  series: readonly Series[];
  /** Levels to compare with, such as an equilibrium's payoff. */
  rules?: readonly { y: number; label: string }[];
}

/** Lines, each with a band where its points have a `low` and a `high`. */
export function LinePlot({ title, xLabel, yLabel, series, rules = [] }: LinePlotProps): ReactNode {
  const all = series.flatMap(({ points }) => points);
  const xs = all.map((point) => point.x);
  const x = axisOf(xs, [0, 100], { isWhole: xs.every(Number.isInteger), isExact: true });
  const y = axisOf([...all.flatMap(({ y, low, high }) => [y, low, high]), ...rules.map((rule) => rule.y)], [100, 0]);
  const across = (point: Point): number => x.at(point.x);
  const up = (key: "y" | "low" | "high") => (point: Point) => y.at(point[key] as number);
  const path = line(across, up("y")).defined((point) => isNumber(point.y));
  const band = area(across, up("low"), up("high")).defined(({ low, high }) => isNumber(low) && isNumber(high));
  const drawn = Array.from(series.entries(), ([index, { name, points }]) => ({
    index,
    name,
    points: thinned(points, MOST.points),
  }));
  return (
    <figure className="plot">
      <figcaption>
        <strong dir="auto">{title}</strong>
        <span className="legend">
          {drawn.map(({ index, name }) => (
            <span key={index}>
              <svg width="40" height="12" aria-hidden="true">
                <line x2="40" y1="6" y2="6" className="curve" {...strokeOf(index)} />
                <Mark index={index} x="20" y="6" />
              </svg>
              <bdi>{name}</bdi>
            </span>
          ))}
        </span>
      </figcaption>
      <p dir="auto">{yLabel}</p>
      <div className="frame">
        <svg
          width="100%"
          height="100%"
          role="img"
          aria-label={`${yLabel} by ${xLabel}: ${list(series.map(courseInWords))}.`}
        >
          {y.ticks.map(({ at, text }) => (
            <g key={text}>
              <line x2="100%" y1={place(at)} y2={place(at)} className="grid" />
              <text x="-8" y={place(at)} dy=".35em" textAnchor="end">
                {text}
              </text>
            </g>
          ))}
          {x.ticks.map(({ at, text }) => (
            <text key={text} x={place(at)} y="100%" dy="1.5em" textAnchor="middle">
              {text}
            </text>
          ))}
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            {drawn.map(({ index, points }) => (
              <path key={index} d={band(points) ?? ""} fill={strokeOf(index).stroke} opacity=".12" />
            ))}
            {drawn.map(({ index, points }) => (
              <path key={index} d={path(points) ?? ""} className="curve" {...strokeOf(index)} />
            ))}
          </svg>
          {drawn.flatMap(({ index, points }) =>
            thinned(
              points.filter((point) => isNumber(point.y)),
              MOST.marks,
              index,
            ).map((point) => (
              <Mark key={`${index} ${point.x}`} index={index} x={place(across(point))} y={place(up("y")(point))} />
            )),
          )}
          {Array.from(rules.entries(), ([index, rule]) => (
            <g key={index}>
              <line x2="100%" y1={place(y.at(rule.y))} y2={place(y.at(rule.y))} className="rule" />
              <text
                x={index % 2 ? "0" : "100%"}
                y={place(y.at(rule.y))}
                dy="-.5em"
                textAnchor={index % 2 ? "start" : "end"}
                className="halo"
              >
                {rule.label}
              </text>
            </g>
          ))}
        </svg>
      </div>
      <p className="across" dir="auto">
        {xLabel}
      </p>
    </figure>
  );
}

export interface IntervalPlotProps {
  title: string;
  xLabel: string;
  /** A row with no `low` and `high` is a dot alone. */
  rows: readonly { name: string; value: number | null; low?: number | null; high?: number | null; note?: string }[];
  /** A value to compare with, such as 0 for differences. */
  rule?: number;
  /** More values for its axis to hold, so that several plots can share a scale. */
  span?: readonly (number | null)[];
}

export function intervalInWords({ value, low, high }: Omit<IntervalPlotProps["rows"][number], "name">): string {
  if (!isNumber(value)) return "no value";
  return isNumber(low) && isNumber(high) ? `${figure(value)} (${figure(low)} to ${figure(high)})` : figure(value);
}

/** A forest plot. Each row gives its figures as text too, so it serves as its own table. */
export function IntervalPlot({ title, xLabel, rows, rule, span = [] }: IntervalPlotProps): ReactNode {
  const x = axisOf([...rows.flatMap(({ value, low, high }) => [value, low, high]), rule, ...span], [0, 100]);
  const at = (value: number): string => place(x.at(value));
  return (
    <figure className="plot forest">
      <figcaption>
        <strong dir="auto">{title}</strong>
      </figcaption>
      {Array.from(rows.entries(), ([index, { name, value, low, high, note }]) => (
        <div key={index} className="row">
          <span>
            <bdi>{name}</bdi>
            <span className="figures">{[intervalInWords({ value, low, high }), note ?? []].flat().join(", ")}</span>
          </span>
          <svg aria-hidden="true">
            {x.ticks.map((tick) => (
              <line key={tick.text} x1={place(tick.at)} x2={place(tick.at)} y2="100%" className="grid" />
            ))}
            {rule !== undefined && <line x1={at(rule)} x2={at(rule)} y2="100%" className="rule" />}
            {isNumber(low) && isNumber(high) && (
              <line x1={at(low)} x2={at(high)} y1="50%" y2="50%" className="curve" {...strokeOf(0)} />
            )}
            {isNumber(value) && <Mark index={0} x={at(value)} y="50%" />}
          </svg>
        </div>
      ))}
      <div className="row" aria-hidden="true">
        <span />
        <svg className="axis" aria-hidden="true">
          {x.ticks.map((tick) => (
            <text key={tick.text} x={place(tick.at)} y="16" textAnchor="middle">
              {tick.text}
            </text>
          ))}
        </svg>
      </div>
      <p className="across" dir="auto">
        {xLabel}
      </p>
    </figure>
  );
}

export const PLOT_EXTRAS: Extras = {
  style: `
.plot { margin: 1.4rem 0; break-inside: avoid } .plot svg { overflow: visible }
.plot figcaption strong { display: block; color: var(--ink); font-size: .94rem }
.plot .legend { display: flex; flex-wrap: wrap; gap: 0 1.1rem } .plot .legend > span > svg { margin-right: .4rem }
.plot > p, .plot text { font-size: .8rem; color: var(--soft); fill: var(--soft); margin: .3rem 0 0 }
.plot .across { text-align: center; margin: 0 }
.plot .frame { height: 15.5rem; padding: 1.1rem 1rem 1.7rem 2.8rem }
.plot .grid { stroke: var(--rule) } .plot .rule { stroke: var(--ink); stroke-dasharray: 3 3 }
.plot .curve { fill: none; stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.plot .halo { fill: var(--ink); stroke: var(--paper); stroke-width: 3; paint-order: stroke }
.forest .row { display: grid; grid-template-columns: 45% 1fr; gap: 0 1.25rem; padding-right: 1rem; font-size: .875rem; line-height: 1.3 }
.forest .row > span { padding: .3rem 0 } .forest .row > svg { width: 100%; height: 0; min-height: 100% }
.forest .row > .axis { height: 1.4rem } .forest .across { margin-left: 45% }
.forest .figures { display: block; color: var(--soft); font-size: .8rem; font-variant-numeric: tabular-nums }
`,
};
