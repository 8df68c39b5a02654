import type { ReactNode } from "react";
import { groupBy } from "../../maths/lists.ts";
import { pageOf } from "../page.tsx";
import { Facts, More, Section } from "../parts.tsx";
import { PLOT_EXTRAS } from "../plots.tsx";
import { FAN_STYLE } from "./fans.tsx";
import { AssumptionsSection, CausesSection, GainsSection, OptionsSection, WarningsSection } from "./sections.tsx";
import type { Rehearsal, RehearsalRun } from "./shape.ts";
import * as say from "./words.ts";

const STYLE = `
.weight { margin-top: .4rem } .cautions p { margin: .3rem 0 } .runs { columns: 14rem; padding-left: 1.2rem; font-size: .875rem }
.runs li { margin: 0 0 .3rem }
`;

function Summary({ result }: { result: Rehearsal }): ReactNode {
  const { options, warnings, assumptions, baseline } = result;
  const [lead, ...provisos] = say.leaderInWords(result);
  const [[warning], gains] = [warnings.signs, options.flatMap(say.gainsInWords)];
  const decisive = assumptions.filter(({ weight, turns }, at) => turns || (at === 0 && weight > 0));
  const points = [
    ...provisos,
    ...gains.map((line) => line.replace(". ", `, against ${say.named(baseline)}. `)),
    ...decisive.map(say.assumptionInWords),
    warning
      ? `A warning sign under ${say.named(warning.option)}: ${say.signInWords(result, warning)}. ${say.oddsInWords(warning)}`
      : `Warning signs. ${say.noWarningInWords(result)}`,
  ];
  return (
    <Section id="summary" title="In this rehearsal">
      {lead && <p className="lead">{lead}</p>}
      <ul className="points">
        {points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </Section>
  );
}

function RunLink({ run, exists }: { run: RehearsalRun; exists(path: string): boolean }): ReactNode {
  const [name, page] = [run.fork === 0 ? `Seed ${run.seed}` : `fork ${run.fork}`, `${run.folder}/report.html`];
  return (
    <>
      {run.fork > 0 && ", "}
      {run.status === "finished" && exists(page) ? <a href={page}>{name}</a> : name}
      {run.status !== "finished" && ` (${run.status}${run.reason ? `: ${run.reason}` : ""})`}
    </>
  );
}

function Method({ result, exists }: { result: Rehearsal; exists(path: string): boolean }): ReactNode {
  const { counts, runs, notes } = result;
  const facts = {
    Seeds:
      "Each seed draws the assumptions from their ranges, and the lots that bring shocks. All options are played under that same draw.",
    ...(counts.forks > 0 && {
      Forks: `A fork keeps its seed's assumptions and early periods, and plays again from period ${counts.forkedAt} with new luck. Forks are averaged within their seed, and never counted as further seeds.`,
    }),
    Intervals:
      "95%, by Student's t over the seeds, and not widened for the number of comparisons. They allow for the rehearsal's own chance, and not for a wrong formula or a missing stakeholder.",
    Seats: say.castInWords(result),
    Spent: say.spentInWords(result),
    ...(notes.length > 0 && { Notes: notes.join(" ") }),
  };
  const listed = runs.filter(({ status, folder }) => status !== "finished" || exists(`${folder}/report.html`));
  return (
    <Section id="method" title="How this was made">
      <Facts facts={Object.entries(facts)} />
      <p className="small">Every run has a record of its own, and its figures are in runs.csv.</p>
      {listed.length > 0 && (
        <More summary="The runs">
          <ul className="runs">
            {Array.from(
              groupBy(
                runs.filter(({ seed }) => listed.some((one) => one.seed === seed)),
                ({ seed }) => seed,
              ),
              ([seed, own]) => (
                <li key={seed}>
                  {own.map((run) => (
                    <RunLink key={run.fork} run={run} exists={exists} />
                  ))}
                </li>
              ),
            )}
          </ul>
        </More>
      )}
    </Section>
  );
}

/** `exists` says whether the rehearsal's folder has a file, so that only pages which are there are linked. */
export function renderRehearsal(result: Rehearsal, exists: (path: string) => boolean): string {
  const { question, caveat, notice, options } = result;
  const cautions = [notice ?? [], say.cautionsIn(result)].flat();
  return pageOf(
    `Rehearsal: ${question}`,
    <>
      <header>
        <p className="kicker">Folkmoot rehearsal</p>
        <h1 dir="auto">{question}</h1>
        <p className="small">{say.scopeInWords(result)}</p>
        <div className="notice cautions">
          <p className="lead">{caveat}</p>
          {cautions.map((caution) => (
            <p key={caution} dir="auto">
              {caution}
            </p>
          ))}
        </div>
      </header>
      <main>
        {options.length > 0 && (
          <>
            <Summary result={result} />
            <OptionsSection result={result} />
            <GainsSection result={result} />
            <WarningsSection result={result} />
            <AssumptionsSection result={result} />
            <CausesSection result={result} />
          </>
        )}
        <Method result={result} exists={exists} />
      </main>
    </>,
    { style: PLOT_EXTRAS.style + FAN_STYLE + STYLE },
  );
}
