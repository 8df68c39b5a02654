import type { ReactNode } from "react";
import { pageOf } from "../page.tsx";
import { Facts, More, Notices, Section, Table } from "../parts.tsx";
import { count, list, money, spendingInWords } from "../phrases.ts";
import { PLOT_EXTRAS } from "../plots.tsx";
import { TournamentSection } from "./crossplay.tsx";
import { CurvesSection, MeasureSection } from "./figures.tsx";
import type { EpisodeRow, ExperimentResult } from "./shape.ts";
import { absenteesInWords, countsInWords, findingsOf, type Trouble, troublesOf, verdictInWords } from "./words.ts";

const MOST = { findings: 12, reasons: 30, episodes: 200 };

export const STYLE = `
.matrix { overflow-x: auto; margin: .4rem 0 1rem; padding: 0; border: 0 }
.matrix table { display: table; margin: 0; font-size: .85rem }
.matrix thead { position: static; clip-path: none; width: auto } .matrix tbody { display: table-row-group } .matrix tr { display: table-row }
.matrix th, .matrix tbody th, .matrix td { display: table-cell; padding: .4rem .45rem; border: 1px solid var(--rule); overflow-wrap: normal; print-color-adjust: exact }
.matrix td { text-align: right; white-space: nowrap } .matrix td::before { content: none } .matrix small { display: block }
.matrix thead th { vertical-align: bottom } .matrix thead th + th { text-align: right } .matrix th:first-child { position: sticky; left: 0; background: var(--paper); min-width: 6rem }
.wrapping td { white-space: normal; overflow-wrap: normal } .wrapping td:last-child { overflow-wrap: anywhere }
`;

type Props = { result: ExperimentResult };

function Findings({ result }: Props): ReactNode {
  if (result.conditions.length < 2) return null;
  const { clear } = findingsOf(result);
  const items = (some: string[]): ReactNode => (
    <ul>
      {some.map((finding) => (
        <li key={finding}>{finding}</li>
      ))}
    </ul>
  );
  return (
    <Section id="findings" title="What differs">
      <p className="lead">{verdictInWords(result)}</p>
      {clear.length > 0 && items(clear.slice(0, MOST.findings))}
      {clear.length > MOST.findings && (
        <More summary={`${clear.length - MOST.findings} more`}>{items(clear.slice(MOST.findings))}</More>
      )}
    </Section>
  );
}

export function Troubles({ troubles, caption }: { troubles: Trouble[]; caption: string }): ReactNode {
  if (troubles.length === 0) return null;
  return (
    <div className="wrapping">
      <Table
        caption={
          troubles.length > MOST.reasons
            ? `${caption}: the ${MOST.reasons} commonest reasons. All are in result.json`
            : caption
        }
        head={["Reason", "Times", "Conditions"]}
        rows={troubles
          .slice(0, MOST.reasons)
          .map((one) => [<bdi key="reason">{one.reason}</bdi>, one.count, list(one.conditions, 4)])}
      />
    </div>
  );
}

function Episodes({ result, exists }: Props & { exists(path: string): boolean }): ReactNode {
  const { conditions, episodes } = result;
  const troubles = troublesOf(result);
  const shown = episodes
    .toSorted((a, b) => Number(b.status === "failed") - Number(a.status === "failed"))
    .slice(0, MOST.episodes);
  const placeOf = ({ folder }: EpisodeRow): ReactNode =>
    folder && exists(`${folder}/report.html`) ? <a href={`${folder}/report.html`}>{folder}</a> : (folder ?? "none");
  return (
    <Section id="episodes" title="Episodes and failures">
      <p>
        A failed episode has no measures, so it is in no mean and no pair. If episodes fail more in one condition, its
        figures are of the survivors.
      </p>
      <Table
        caption="What became of each condition's episodes"
        head={["Condition", "Finished", "Failed", "To finish", "Failed answers", "Failed stages", "Calls", "Cost"]}
        rows={conditions.map(({ name, counts, usage }) => [
          <bdi key="name">{name}</bdi>,
          counts.finished,
          counts.failed,
          counts.unfinished,
          `${counts.failedAnswers.toLocaleString("en")} of ${counts.answers.toLocaleString("en")}`,
          counts.failedStages,
          usage.calls.toLocaleString("en"),
          usage.cost === null ? "not known" : money(usage.cost),
        ])}
      />
      <Troubles troubles={troubles.episodes} caption="Why episodes failed" />
      <Troubles troubles={troubles.answers} caption="Why answers failed within episodes" />
      <More
        summary={
          shown.length < episodes.length ? `${shown.length} of the episodes. All are in episodes.csv` : "Each episode"
        }
      >
        <div className="wrapping">
          <Table
            caption="Failed episodes come first"
            head={["Episode", "Seed", "Repeat", "Status", "Record"]}
            rows={shown.map((row) => [
              <bdi key="name">
                {[conditions.length > 1 || !row.lineup ? row.condition : [], row.lineup?.join(" / ") ?? []]
                  .flat()
                  .join(": ")}
              </bdi>,
              row.seed,
              row.repeat,
              row.status,
              placeOf(row),
            ])}
          />
        </div>
      </More>
    </Section>
  );
}

export function MethodSection({ facts }: { facts: string[][] }): ReactNode {
  return (
    <Section id="method" title="How it was measured">
      <Facts facts={facts} />
    </Section>
  );
}

function Method({ result }: Props): ReactNode {
  const { seeds, repeats, conditions, usage, spent } = result;
  const models = [...new Set(conditions.flatMap((condition) => condition.models))];
  const caps = [
    spent.maxCalls === null ? [] : count(spent.maxCalls, "call"),
    spent.maxCost === null ? [] : `US$${spent.maxCost}`,
  ].flat();
  const facts = {
    Seeds: `${list(seeds.map(String), 12)}, with ${count(repeats, "episode")} on each. A repeat draws all its chance afresh.`,
    Models: models.length > 0 ? list(models) : "None was asked.",
    Spending: `${spendingInWords(usage)}${caps.length > 0 ? ` Capped at ${list(caps)}.` : ""}`,
    Pairs:
      "Episodes with the same seed and repeat make a pair. A difference is the mean over the pairs that both conditions finished.",
    Intervals:
      "95%, by Student's t. A yes or no in each episode has Wilson's interval, and its difference an adjusted Wald interval. None is widened for the number of comparisons. A few episodes that are alike do not show that all would be.",
  };
  return <MethodSection facts={Object.entries(facts)} />;
}

/** `exists` says whether the experiment's folder has a file, so that only pages which are there are linked. */
export function renderExperiment(result: ExperimentResult, exists: (path: string) => boolean): string {
  const { title, conditions, measures, counts, entrants } = result;
  const notices = [
    result.notice ?? [],
    result.stopped === null ? [] : `This experiment has more to do. ${result.stopped}`,
    counts.failed > 0
      ? `${count(counts.failed, "episode")} failed, and ${counts.failed === 1 ? "is" : "are"} in no mean. The reasons are under “Episodes and failures”.`
      : [],
    absenteesInWords(result),
    result.notes,
  ].flat();
  const compares = conditions.length > 1 || entrants.length === 0;
  return pageOf(
    title,
    <>
      <header>
        <p className="kicker">Folkmoot {entrants.length > 0 ? "tournament" : "experiment"}</p>
        <h1 dir="auto">{title}</h1>
        <p className="small">{countsInWords(result)}</p>
        <Notices notices={notices} />
      </header>
      <main>
        {conditions.map((condition, index) => (
          <TournamentSection
            key={condition.name}
            condition={condition}
            index={index}
            isAlone={conditions.length === 1}
          />
        ))}
        <Findings result={result} />
        {compares &&
          measures.map((measure, index) => (
            <MeasureSection key={measure} result={result} measure={measure} index={index} />
          ))}
        {compares && <CurvesSection result={result} />}
        <Episodes result={result} exists={exists} />
        <Method result={result} />
      </main>
    </>,
    { style: PLOT_EXTRAS.style + STYLE },
  );
}
