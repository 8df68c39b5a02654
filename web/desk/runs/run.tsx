import type { ReactNode } from "react";
import type { FileName } from "../../../src/rooms/shapes/basics.ts";
import type { Home, Run } from "../../../src/rooms/shapes/desk.ts";
import { call, pathOf } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { LevelLine } from "../../shared/level.tsx";
import { Parts } from "../../shared/parts.tsx";
import { Link, pathTo } from "../address.tsx";
import { Pending, useLoaded } from "../loading.tsx";
import { isConsultation, Phase, pageOf, procedureName } from "../names.tsx";
import { Page } from "../page.tsx";
import { Examine } from "../studies/examine.tsx";
import { rehearsalOf } from "../studies/runs.tsx";
import { factsOf } from "./facts.ts";
import { Fork } from "./fork.tsx";

function Exports({ id, files }: Run): ReactNode {
  const about: Record<FileName, [string, string]> = {
    "decision.md": [t("Decision record"), t("The text, the positions and the count, in Markdown.")],
    "report.html": [t("Report"), t("One page to read, print or publish.")],
    "polis.zip": [t("Pol.is files"), t("Statements and votes, as spreadsheets.")],
    "result.json": [t("Result"), t("The outcomes as data, for other programs.")],
    "record.jsonl": [t("Record"), t("Every event, for an audit. It may hold what people said in private.")],
  };
  return (
    <ul className="plain exports">
      {(Object.keys(about) as FileName[])
        .filter((file) => files.includes(file))
        .map((file) => (
          <li key={file}>
            <a href={pathOf("GET /api/runs/{run}/files/{file}", { params: { run: id, file } })} download>
              {about[file][0]}
            </a>
            <p className="small">{about[file][1]}</p>
          </li>
        ))}
    </ul>
  );
}

export function RunView({ run, models, level }: { run: Run; models: string[]; level: 2 | 3 }): ReactNode {
  const Heading = `h${level}` as const;
  return (
    <div className="columns">
      <div>
        {run.outcomes.length === 0 && <p className="card">{t("There is no outcome yet.")}</p>}
        {run.outcomes.map(({ step, procedure, parts }) => (
          <section key={step}>
            <Heading>{procedureName(procedure)}</Heading>
            {parts.length > 0 ? <Parts parts={parts} /> : <p>{t("Its outcome is in the report.")}</p>}
          </section>
        ))}
      </div>
      <div className="side">
        <section>
          <Heading>{t("Export")}</Heading>
          <Exports {...run} />
        </section>
        <section hidden={isConsultation(run)}>
          <Heading>{t("Try it another way")}</Heading>
          <p className="small">
            {t("A fork is a new room that keeps the past up to a step. This one stays as it is.")}
          </p>
          <div className="actions">
            <Fork run={run} models={models} />
            {run.parent && <Link to={pathTo("compare", run.parent, run.id)}>{t("Compare with the original")}</Link>}
          </div>
        </section>
        <section>
          <Heading>{t("Details")}</Heading>
          <dl className="amounts small">
            {factsOf(run).map(([label, value]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd className="lines">
                  <bdi>{value}</bdi>
                </dd>
              </div>
            ))}
          </dl>
          <p className="small">
            {t("The record's head hash. Publish it, and anyone can tell if the record is changed.")}
          </p>
          <p className="url small">{run.head}</p>
        </section>
      </div>
    </div>
  );
}

export function RunPage({ id, home }: { id: string; home: Home }): ReactNode {
  const loaded = useLoaded(() => call("GET /api/runs/{run}", { params: { run: id } }));
  const run = loaded.data;
  if (!run) return <Pending {...loaded} />;
  const study = rehearsalOf(id, home);
  const back = study ? { to: pathTo("studies", study), label: t("Rehearsal") } : { to: "/desk", label: t("All rooms") };
  const review = isConsultation(run) && (
    <Link to={pathTo("consultations", id)} className="button primary">
      {t("Review it")}
    </Link>
  );
  return (
    <Page title={run.question} back={back} action={review}>
      <p className="aside">
        <Phase {...run} /> {run.origin === "room" && <Link to={pageOf(run)}>{t("This room")}</Link>}
        {run.origin === "command" && t("From the command line")}
        {run.origin === "rehearsal" && t("One run of a rehearsal. Its stakeholders are simulated.")}
      </p>
      {run.level && <LevelLine level={run.level} />}
      <RunView run={run} models={home.models} level={2} />
      <section>
        <h2>{t("Examine")}</h2>
        <Examine run={id} home={home} level={run.level} isSimulated={run.seats.agents + run.seats.respondents > 0} />
      </section>
    </Page>
  );
}
