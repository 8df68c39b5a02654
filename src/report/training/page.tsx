import type { ReactNode } from "react";
import { TournamentSection } from "../experiment/crossplay.tsx";
import { rowOf } from "../experiment/figures.tsx";
import { MethodSection, STYLE } from "../experiment/page.tsx";
import { pageOf } from "../page.tsx";
import { More, Notices, Section, Table } from "../parts.tsx";
import { count } from "../phrases.ts";
import { IntervalPlot, LinePlot, PLOT_EXTRAS } from "../plots.tsx";
import type { General, Learning, TrainingResult } from "./shape.ts";
import { factsOf, generalInWords, headlineOf, MEASURES_HEAD, measureRows } from "./words.ts";

const MEASURES_STYLE =
  ".measures td { white-space: normal; overflow-wrap: normal } .measures tbody th { min-width: 9rem }";

function Effect({ result }: { result: TrainingResult }): ReactNode {
  const [main] = result.measures;
  if (!main) return null;
  return (
    <Section id="effect" title="Did it help?">
      <p className="lead">{headlineOf(result)}</p>
      <IntervalPlot
        title={main.name}
        xLabel="From 0 to 1, with 95% intervals"
        span={[0, 1]}
        rows={[rowOf("Base", main.before, "case"), rowOf("Tuned", main.after, "case")]}
      />
      <div className="measures">
        <Table caption="Every measure, on unseen cases" head={MEASURES_HEAD} rows={measureRows(result)} />
      </div>
    </Section>
  );
}

function Curves({ learning: { losses, rewards } }: { learning: Learning }): ReactNode {
  const plot = (name: string, values: readonly number[]): ReactNode => (
    <LinePlot
      title={`${name} at each step`}
      xLabel="Step"
      yLabel={name}
      series={[{ name, points: values.map((y, at) => ({ x: at + 1, y })) }]}
    />
  );
  return (
    <Section id="training" title="The training">
      {rewards.length > 0 && plot("Mean reward", rewards)}
      {plot("Loss", losses)}
      {rewards.length > 0 && (
        <p className="small">Each step plays other cases. This method's loss stays near zero, so go by the reward.</p>
      )}
    </Section>
  );
}

function GeneralAnswers({ general }: { general: General }): ReactNode {
  const { lost, collapsed } = general;
  return (
    <Section id="general" title="General answers">
      <p className={collapsed ? "caveat" : undefined}>{generalInWords(general)}</p>
      {lost.length > 0 && (
        <More summary={`${count(lost.length, "answer")} that it no longer has right`}>
          <div className="wrapping">
            <Table
              caption="Questions that only the base answered rightly"
              head={["Question", "Base", "Tuned"]}
              rows={lost.map(({ question, before, after }) => [question, before, after || "No whole sentence."])}
            />
          </div>
        </More>
      )}
    </Section>
  );
}

export function renderTraining(result: TrainingResult): string {
  const { title, finished, learning, general, crossPlay, notes } = result;
  const progress = `This training is not finished. It had taken ${learning?.losses.length} of ${learning?.steps} steps. Reload the page for more.`;
  return pageOf(
    title,
    <>
      <header>
        <p className="kicker">Folkmoot training</p>
        <h1 dir="auto">{title}</h1>
        <Notices notices={[...(finished ? [] : [progress]), ...notes]} />
      </header>
      <main>
        <Effect result={result} />
        {learning && <Curves learning={learning} />}
        {general && <GeneralAnswers general={general} />}
        {crossPlay && <TournamentSection condition={crossPlay} index={0} isAlone />}
        <MethodSection facts={factsOf(result)} />
      </main>
    </>,
    { style: PLOT_EXTRAS.style + STYLE + MEASURES_STYLE },
  );
}
