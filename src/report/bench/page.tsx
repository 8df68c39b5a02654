import { Fragment, type ReactNode } from "react";
import { groupBy } from "../../maths/lists.ts";
import { MethodSection, STYLE, Troubles } from "../experiment/page.tsx";
import { troublesOf } from "../experiment/words.ts";
import { pageOf } from "../page.tsx";
import { More, Notices, Section, Table } from "../parts.tsx";
import { list, spendingInWords } from "../phrases.ts";
import { figure, PLOT_EXTRAS } from "../plots.tsx";
import { LOSS_STYLE, Losses } from "./losses.tsx";
import { labelOf } from "./measures.ts";
import type { BenchEpisode, BenchResult } from "./shape.ts";
import { Central, Differences, Scores, WhoDidWhat } from "./tables.tsx";
import { noticesOf, scopeInWords, worstFirst } from "./words.ts";

const MOST = { open: 20, listed: 500 };

const OWN_STYLE = `
@media screen and (min-width: 60rem) { body { max-width: 58rem } }
.wide { overflow-x: auto } .wide th { overflow-wrap: normal } .wide td:nth-child(2) { white-space: normal; overflow-wrap: normal }
#episodes td { white-space: normal; overflow-wrap: normal } #episodes tbody th { min-width: 7rem }
`;

type Props = { result: BenchResult };

function endOf({ status, kind, reward, optimum, valid, measures }: BenchEpisode): string {
  if (status === "failed") return "Failed";
  if (kind === "negotiate") return measures.unanimous ? "Unanimous" : measures.passed ? "Passed" : "Did not pass";
  return `${figure(reward ?? 0)} of ${figure(optimum ?? 0)}${valid ? "" : ", no valid plan"}`;
}

function EpisodeTable({ episodes, caption }: { episodes: BenchEpisode[]; caption: string }): ReactNode {
  const hasCauses = episodes.some(({ reason, turningPoint }) => reason ?? turningPoint);
  return (
    <Table
      caption={caption}
      head={["Task", "Domain", "Condition", "Seed", "Result", ...(hasCauses ? ["Chief cause"] : [])]}
      rows={episodes.map((episode) => {
        const { name, domain, condition, seed, report, reason, turningPoint } = episode;
        const cause = turningPoint
          ? `${labelOf("decide", turningPoint.loss)}, turn\u00a0${turningPoint.turn + 1}`
          : "–";
        return [
          <bdi key="name">
            {report ? <a href={`${report}${turningPoint ? "#turning-point" : ""}`}>{name}</a> : name}
          </bdi>,
          <bdi key="domain">{domain}</bdi>,
          ...[condition, seed, endOf(episode)],
          ...(hasCauses ? [<bdi key="cause">{reason ?? cause}</bdi>] : []),
        ];
      })}
    />
  );
}

function Episodes({ result }: Props): ReactNode {
  const all = worstFirst(result);
  const troubles = troublesOf({ episodes: all });
  const rest = all.slice(MOST.open, MOST.listed);
  if (all.length === 0) return null;
  return (
    <Section id="episodes" title="Episodes, worst first">
      <EpisodeTable
        episodes={all.slice(0, MOST.open)}
        caption="A link opens the episode's own report, at the turn where things went wrong if there is one"
      />
      {rest.length > 0 && (
        <More summary={`${rest.length} more`}>
          <EpisodeTable episodes={rest} caption="All are in episodes.csv" />
        </More>
      )}
      {all.some(({ report }) => !report) && (
        <p className="small">
          Only the worst have a page. For another, take its folder from episodes.csv and run{" "}
          <code>folkmoot report FOLDER --private</code>.
        </p>
      )}
      <Troubles troubles={troubles.episodes} caption="Why episodes failed" />
      <Troubles troubles={troubles.answers} caption="Why answers failed within episodes" />
    </Section>
  );
}

function Points({ points }: { points: string[] }): ReactNode {
  return (
    <ul>
      {Array.from(points.entries(), ([at, point]) => (
        <li key={at} dir="auto">
          {point}
        </li>
      ))}
    </ul>
  );
}

function Method({ result: { suites, seed, models, usage, conditions } }: Props): ReactNode {
  const settingsOf = (settings: object): string =>
    Object.entries(settings)
      .map(([key, value]) => `${key} ${value === true ? "on" : value === false ? "off" : value}`)
      .join(", ");
  const facts = [
    ["Suites", list(suites)],
    ["First seed", String(seed)],
    ["Models", models.length > 0 ? list(models) : "None was asked."],
    ["Spending", spendingInWords(usage)],
    ...conditions.map(({ name, settings }) => [`“${name}”`, settingsOf(settings)]),
    [
      "Intervals",
      "95%, by Student's t, cut off at the measure's bounds. A yes or no has Wilson's interval, and its difference an adjusted Wald interval. Where a row has several tasks, the seeds of each count as one value. None is widened for the number of comparisons. A figure with no interval had one value, or values that were all alike.",
    ],
  ];
  return <MethodSection facts={facts} />;
}

export function renderBench(result: BenchResult): string {
  const { rows, differences, refused, preset, stopped } = result;
  const title = list([...new Set(rows.flatMap(({ domain }) => domain ?? []))], 4);
  const notices = [...(stopped === null ? [] : [`This benchmark has more to do. ${stopped}`]), ...noticesOf(result)];
  return pageOf(
    title,
    <>
      <header>
        <p className="kicker">Folkmoot benchmark</p>
        <h1 dir="auto">{title}</h1>
        <p className="small">{scopeInWords(result)}</p>
        <Notices notices={notices} />
      </header>
      <main>
        {Array.from(
          groupBy(rows, ({ kind }) => kind),
          ([kind, some]) => (
            <Fragment key={kind}>
              <Scores kind={kind} rows={some} />
              <Differences kind={kind} differences={differences.filter((one) => one.kind === kind)} />
              {kind === "decide" && <Losses rows={some} />}
              {kind === "decide" && <Central result={result} />}
            </Fragment>
          ),
        )}
        <WhoDidWhat result={result} />
        <Episodes result={result} />
        {refused.length > 0 && (
          <Section id="refused" title="Tasks that were refused">
            <Points points={refused.map(({ name, reason }) => `${name}: ${reason}`)} />
          </Section>
        )}
        {preset && (
          <Section id="preset" title="Where this departs from the paper">
            <p>The authors' settings are {preset.settings}.</p>
            <Points points={preset.departures} />
          </Section>
        )}
        <Method result={result} />
      </main>
    </>,
    { style: PLOT_EXTRAS.style + STYLE + LOSS_STYLE + OWN_STYLE },
  );
}
