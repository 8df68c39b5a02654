import type { ReactNode } from "react";
import { groupBy } from "../../maths/lists.ts";
import { Bar, More, Section, Table } from "../parts.tsx";
import { count, percent } from "../phrases.ts";
import { IntervalPlot } from "../plots.tsx";
import { Fans } from "./fans.tsx";
import { CAUSES, type Rehearsal, type Sensitivity } from "./shape.ts";
import * as say from "./words.ts";

type Props = { result: Rehearsal };

export function OptionsSection({ result }: Props): ReactNode {
  const { options, indicators, baseline, goal, badEnd, counts } = result;
  const hasForks = options.some(({ stillOpen }) => stillOpen !== null);
  const open = `Share of the spread still open at period ${counts.forkedAt}`;
  return (
    <Section id="options" title="How each option plays out">
      <Table
        caption={`The goal is ${say.goalInWords(goal)}. Higher is better.${badEnd === null ? "" : ` ${say.badEndInWords(badEnd)}`}`}
        head={[
          "Option",
          "Goal: middle run (8 in 10)",
          "Came first",
          badEnd === null ? [] : "Ended badly",
          hasForks ? open : [],
        ].flat()}
        rows={options.map((option) => [
          <>
            <bdi className="lead">{option.name}</bdi>
            {option.name === baseline && " (baseline)"}
            {option.description && (
              <p className="small" dir="auto">
                {option.description}
              </p>
            )}
          </>,
          say.spreadInWords(option.goal.spread),
          percent(option.leads),
          ...(option.bad === null ? [] : [percent(option.bad)]),
          ...(hasForks ? [option.stillOpen === null ? "no spread" : percent(option.stillOpen)] : []),
        ])}
      />
      <p className="small">
        In each chart the periods run from left to right. The line is the middle run, and the band holds 8 runs in 10.
        {options.length > 1 && " The dashed line is the baseline's middle run."}
      </p>
      {indicators.map((indicator, at) => (
        <Fans
          key={indicator.name}
          indicator={indicator}
          baseline={baseline}
          fans={options.map(({ name, indicators: own }) => ({ name, course: own[at]?.course ?? [] }))}
        />
      ))}
    </Section>
  );
}

export function GainsSection({ result: { options, baseline } }: Props): ReactNode {
  const others = options.filter(({ gains }) => gains?.length);
  if (others.length === 0) return null;
  const span = others.flatMap(({ gains }) => gains ?? []).flatMap(({ value, low, high }) => [value, low, high]);
  return (
    <Section id="gains" title="Who gains and who loses">
      <p>
        Each option is set against <bdi>{say.named(baseline)}</bdi> under the same assumptions and the same luck. The
        dot is the mean difference at the end, and the line its 95% interval. {say.POINTS}
      </p>
      {others.map(({ name, gains }) => (
        <IntervalPlot
          key={name}
          title={name}
          xLabel="Points against the baseline"
          rule={0}
          span={span}
          rows={(gains ?? []).map(({ stakeholder, verdict, ahead, ...figures }) => ({
            name: `${stakeholder}: ${say.VERDICTS[verdict]}`,
            ...figures,
            note: verdict === "same" ? undefined : `better off in ${percent(ahead)} of seeds`,
          }))}
        />
      ))}
    </Section>
  );
}

export function WarningsSection({ result }: Props): ReactNode {
  const { signs, tried } = result.warnings;
  return (
    <Section id="warnings" title="Early warning signs">
      {signs.length === 0 && <p>{say.noWarningInWords(result)}</p>}
      {Array.from(
        groupBy(signs, ({ option }) => option),
        ([option, own]) => (
          <div key={option}>
            <h3 dir="auto">{option}</h3>
            {own.map((warning) => (
              <div key={say.signInWords(result, warning)} className="voted">
                <p>{say.signInWords(result, warning)}.</p>
                <div className="bars">
                  {[warning.shown, warning.notShown].map((side, at) => (
                    <Bar key={at === 0 ? "with" : "without"} share={side.bad} isEstimate>
                      {at === 0 ? "With" : "Without"} it, {percent(side.bad)} ended badly ({count(side.seeds, "seed")})
                    </Bar>
                  ))}
                </div>
              </div>
            ))}
          </div>
        ),
      )}
      {signs.length > 0 && (
        <p className="small">
          {say.badEndInWords(result.badEnd)} Of {count(tried ?? 0, "early observation")}, only those are shown that did
          better than the best of them all does 19 times in 20 on shuffled ends. Each seed is counted by a level that
          was set without it. A sign foretells a bad end in this rehearsal, and need not cause it.
        </p>
      )}
    </Section>
  );
}

function reactionsInWords({ reactions }: Sensitivity): string | null {
  if (!reactions?.length) return null;
  const swings = reactions.map(({ option, swing }) => `${say.named(option)} ${say.signed(swing)}`);
  return `The seats' reactions to it add about: ${swings.join(", ")}.`;
}

export function AssumptionsSection({ result: { assumptions, options, leader } }: Props): ReactNode {
  if (assumptions.length === 0) return null;
  const most = assumptions[0]?.weight || 1;
  return (
    <Section id="assumptions" title="The assumptions that matter most">
      <p>
        Each run was worked out again with one assumption stepped from its lowest to its highest, while every choice
        stayed as it was made. Seeds were then compared, to see how the choices react to it.{" "}
        {leader && assumptions.every(({ turns }) => !turns) && "None was shown to change which option leads."}
      </p>
      {assumptions.map((one) => (
        <div key={one.name} className="group voted">
          <div>
            <p>
              <bdi className="lead">{one.label}</bdi> <bdi className="small">{say.rangeInWords(one)}</bdi>
            </p>
            {one.turns && <p>{say.turnInWords(one)}</p>}
            <p className="small">
              {one.swings
                ? `From lowest to highest: ${options.map(({ name }, at) => `${say.named(name)} ${say.signed(one.swings?.[at] ?? 0)}`).join(", ")}.`
                : "It could not be worked out again, since a formula then fails."}{" "}
              {reactionsInWords(one)}
            </p>
          </div>
          <div className="weight">
            <Bar share={one.weight / most} isEstimate>
              Moves the goal by up to {say.amount(one.weight)}
            </Bar>
          </div>
        </div>
      ))}
    </Section>
  );
}

export function CausesSection({ result: { movement, indicators, options } }: Props): ReactNode {
  const acting = options.filter(({ actions }) => actions.length > 0);
  return (
    <Section id="causes" title="What moved the indicators">
      {movement === null && <p>This could not be worked out, since a formula fails when a cause is taken out.</p>}
      {movement?.length === 0 && <p>No indicator moved.</p>}
      {movement && movement.length > 0 && (
        <Table
          caption="Shares of the movement from start to end, knock-on effects included. Formulas are the brief's own, with its options and assumptions. The more the referee moved, the more rests on its judgement."
          head={["Indicator", ...CAUSES.map((cause) => say.CAUSES_IN_WORDS[cause])]}
          rows={movement.map(({ indicator, shares }) => [
            say.labelOf(indicators, indicator),
            ...CAUSES.map((cause) => percent(shares[cause])),
          ])}
        />
      )}
      {acting.length > 0 && <h3>What the simulated stakeholders did</h3>}
      {acting.map(({ name, actions }) => (
        <More key={name} summary={<bdi>{name}</bdi>}>
          <dl>
            {Array.from(
              groupBy(actions, ({ stakeholder }) => stakeholder),
              ([stakeholder, own]) => (
                <div key={stakeholder}>
                  <dt dir="auto">{stakeholder}</dt>
                  <dd>
                    {own.map(({ action, share }) => `${action ?? "Wait"} (${percent(share)} of turns)`).join("; ")}
                  </dd>
                </div>
              ),
            )}
          </dl>
        </More>
      ))}
    </Section>
  );
}
