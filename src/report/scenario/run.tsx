import type { ReactNode } from "react";
import type { Source } from "../../core/events.ts";
import { withUnit } from "../../procedures/scenario/showing.ts";
import type { Extras } from "../page.tsx";
import { More, Section, Table, Tag } from "../parts.tsx";
import { LinePlot, PLOT_EXTRAS } from "../plots.tsx";
import { endsIn, gainsIn, ONE_DRAW, othersIn, type Run, TITLES } from "./run-words.ts";
import { amount, goalInWords, labelOf, named, POINTS, rangeInWords, signed } from "./words.ts";

type Period = Run["options"][number]["periods"][number];

const SOURCES: Record<Source, string> = { model: "simulated", script: "scripted", person: "played by a person" };

function Deed({
  who,
  source,
  why,
  children,
}: {
  who: string;
  source?: Source | null;
  why: string | null;
  children: ReactNode;
}): ReactNode {
  return (
    <li>
      <bdi>{who}</bdi>
      {source && <span className="small"> ({SOURCES[source]})</span>}: <bdi>{children}</bdi>
      {why && (
        <blockquote className="guess" dir="auto">
          {why}
        </blockquote>
      )}
    </li>
  );
}

function Deeds({ run, period: { shocks, acts, moves, ruledBy } }: { run: Run; period: Period }): ReactNode {
  if (shocks.length + acts.length + moves.length === 0 && ruledBy !== null)
    return <p>Only the formulas moved things.</p>;
  return (
    <ul className="points">
      {shocks.map(({ name, by, why }) => (
        <Deed
          key={name}
          who={by === "chance" ? "A shock" : "Referee"}
          source={by === "chance" ? null : ruledBy}
          why={why}
        >
          {name}
        </Deed>
      ))}
      {acts.map(({ stakeholder, action, why, source }) => (
        <Deed key={stakeholder} who={stakeholder} source={source} why={why}>
          {action ?? (source ? "waited" : "gave no answer")}
        </Deed>
      ))}
      {moves.map(({ indicator, by, why }) => (
        <Deed key={indicator} who="Referee" source={ruledBy} why={why}>
          {labelOf(run.indicators, indicator)} {signed(by)}
        </Deed>
      ))}
      {ruledBy === null && <li>The referee gave no ruling.</li>}
    </ul>
  );
}

export function ScenarioSection({ run, step }: { run: Run; step: string }): ReactNode {
  const { options, indicators, assumptions, periods } = run;
  const gains = gainsIn(run);
  const names = options.map(({ name }) => name);
  const verdicts =
    run.badEnd === null ? [] : [["Ended badly", "", ...options.map(({ isBad }) => (isBad ? "yes" : "no"))]];
  return (
    <Section
      id={step}
      title={
        <>
          The options, played forward <Tag>Rehearsal</Tag>
        </>
      }
    >
      <p className="caveat">
        {run.caveat} {ONE_DRAW}
      </p>
      <Table
        caption={`${TITLES.ends}. The goal is ${goalInWords(run.goal)}.`}
        head={["Indicator", "At the start", ...names]}
        rows={[
          ...endsIn(run).map(([name, ...values]) => [name, ...values.map(amount)]),
          ["Goal", "", ...options.map(({ goal }) => amount(goal))],
          ...verdicts,
        ]}
      />
      {gains.length > 0 && (
        <Table
          caption={`Gains and losses against ${named(names[run.baseline] ?? "")}. ${POINTS}`}
          head={["Stakeholder", ...othersIn(run).map(({ name }) => name)]}
          rows={gains.map(([name, ...values]) => [name, ...values.map(signed)])}
        />
      )}
      {indicators.map((one) => (
        <LinePlot
          key={one.name}
          title={one.label}
          xLabel="Period"
          yLabel={withUnit(one)}
          series={options.map(({ name, periods: passed }) => ({
            name,
            points: [one.start, ...passed.map(({ values }) => values[one.name] ?? null)].map((y, x) => ({ x, y })),
          }))}
        />
      ))}
      <h3>What happened</h3>
      {options.map(({ name, description, periods: passed }) => (
        <More key={name} summary={<bdi>{name}</bdi>}>
          {description && <p dir="auto">{description}</p>}
          {Array.from(passed.entries(), ([at, period]) => (
            <div key={at}>
              <h4 dir="auto">{periods[at]}</h4>
              <Deeds run={run} period={period} />
            </div>
          ))}
        </More>
      ))}
      {assumptions.length > 0 && (
        <Table
          caption="What this run assumed. No seat was told."
          head={["Assumption", "Range", "Drawn"]}
          rows={assumptions.map((one) => [
            one.label,
            one.low < one.high ? rangeInWords(one) : "fixed",
            amount(one.value),
          ])}
        />
      )}
    </Section>
  );
}

export const SCENARIO_EXTRAS: Extras[] = [PLOT_EXTRAS, { style: "h4 { font-size: .94rem; margin: .9rem 0 0 }\n" }];
