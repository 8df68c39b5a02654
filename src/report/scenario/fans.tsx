import { area, line } from "d3-shape";
import type { ReactNode } from "react";
import { withUnit } from "../../procedures/scenario/showing.ts";
import type { Indicator } from "../../procedures/scenario/world.ts";
import { axisOf, place, strokeOf } from "../plot-parts.tsx";
import type { Spread } from "./shape.ts";
import { amount, spreadInWords } from "./words.ts";

interface Fan {
  name: string;
  /** It begins with the start. */
  course: readonly Spread[];
}

/** One fan for each option, side by side on one scale, since bands that lie on each other cannot be read. */
export function Fans({
  indicator,
  fans,
  baseline,
}: {
  indicator: Indicator;
  fans: readonly Fan[];
  baseline: string;
}): ReactNode {
  const all = fans.flatMap(({ course }) => course);
  const y = axisOf(
    all.flatMap(({ low, high }) => [low, high]),
    [100, 0],
  );
  const x = axisOf([...(fans[0]?.course.keys() ?? [])], [0, 100], { isWhole: true, isExact: true });
  const across = (_: Spread, at: number): number => x.at(at);
  const up = (key: keyof Spread) => (spread: Spread) => y.at(spread[key]);
  const [middle, band] = [line(across, up("middle")), area(across, up("low"), up("high"))];
  const usual = fans.find(({ name }) => name === baseline);
  return (
    <figure className="plot">
      <figcaption>
        <strong dir="auto">{withUnit(indicator)}</strong>
      </figcaption>
      <div className="fans">
        {fans.map(({ name, course }) => {
          const end = spreadInWords(course.at(-1) as Spread);
          return (
            <div key={name}>
              <p dir="auto">{name}</p>
              <p className="figures">Ends at {end}</p>
              <div className="frame">
                <svg
                  width="100%"
                  height="100%"
                  role="img"
                  aria-label={`${indicator.label} under ${name}, by period: from ${amount(indicator.start)} to ${end}.`}
                >
                  {y.ticks.map(({ at, text }) => (
                    <g key={text}>
                      <line x2="100%" y1={place(at)} y2={place(at)} className="grid" />
                      <text x="-6" y={place(at)} dy=".35em" textAnchor="end">
                        {text}
                      </text>
                    </g>
                  ))}
                  {x.ticks.map(({ at, text }) => (
                    <text key={text} x={place(at)} y="100%" dy="1.4em" textAnchor="middle">
                      {text}
                    </text>
                  ))}
                  <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                    <path d={band(course) ?? ""} fill={strokeOf(0).stroke} opacity=".2" />
                    {usual && name !== baseline && <path d={middle(usual.course) ?? ""} className="curve usual" />}
                    <path d={middle(course) ?? ""} className="curve" {...strokeOf(0)} />
                  </svg>
                </svg>
              </div>
            </div>
          );
        })}
      </div>
    </figure>
  );
}

export const FAN_STYLE = `
.fans { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(13rem, 100%), 1fr)); gap: .4rem 1rem }
.fans > div { display: flex; flex-direction: column; justify-content: end }
.fans p { margin: 0; font-size: .875rem; line-height: 1.35 }
.fans .figures { color: var(--soft); font-size: .8rem; font-variant-numeric: tabular-nums }
.plot .fans .frame { height: 9.5rem; padding: .7rem .5rem 1.6rem 2.4rem }
.plot .usual { stroke: var(--soft); stroke-width: 1.5; stroke-dasharray: 4 3 }
`;
