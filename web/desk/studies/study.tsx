import { type ReactNode, useEffect, useRef } from "react";
import type { Home } from "../../../src/rooms/shapes/desk.ts";
import type { Study } from "../../../src/rooms/shapes/studies.ts";
import { call, pathOf } from "../../shared/api.ts";
import { dateOf, t } from "../../shared/language.ts";
import { LevelLine } from "../../shared/level.tsx";
import { go, Link, pathTo } from "../address.tsx";
import { Reopen, useFormUntilStarted } from "../consult/new.tsx";
import { Pending, useAgain, useLoaded } from "../loading.tsx";
import { pageOf } from "../names.tsx";
import { announce, Page } from "../page.tsx";
import { Trouble } from "../sending.tsx";
import { Work } from "./cost.tsx";
import { Delete } from "./delete.tsx";
import { AskForm } from "./examine.tsx";
import { isAudit, isBusy, kindName, pageOfStudy, State } from "./names.tsx";
import { ReplyView } from "./reply.tsx";
import { Report } from "./report.tsx";
import { rehearsalOf, SingleRuns } from "./runs.tsx";

const LOOK_MS = 1000;

/** Where a study leads, and its files. */
function Onward(study: Study): ReactNode {
  const { id, kind, state, files, hasReport } = study;
  const fileAt = (file: string): string =>
    pathOf("GET /api/studies/{study}/files/{file}", { params: { study: id, file } });
  return (
    <>
      <div className="actions">
        {kind === "draft" && state === "finished" && (
          <Link to={pathTo("studies", id, "brief")} className="button primary">
            {t("Edit the brief")}
          </Link>
        )}
        {kind === "assessment" && (
          <Link to={`${pathTo("new")}?assessment=${id}`} className="button primary">
            {t("Make a room at this level")}
          </Link>
        )}
        {isAudit(study) && (
          <Link to={pathTo("studies", "new", "assessment", id)} className="button">
            {t("Use it in an assessment")}
          </Link>
        )}
        {hasReport && (
          <a href={fileAt("report.html")} target="_blank" rel="noreferrer">
            {t("Open the report in a new tab")}
          </a>
        )}
      </div>
      {files.length > 0 && (
        <p className="small files">
          {t("Download")}:{" "}
          {files.map((file) => (
            <a key={file} href={fileAt(file)} download={file}>
              <bdi>{file}</bdi>
            </a>
          ))}
        </p>
      )}
    </>
  );
}

export function StudyPage({ id, home }: { id: string; home: Home }): ReactNode {
  const loaded = useLoaded(() => call("GET /api/studies/{study}", { params: { study: id } }));
  const { data: study, failure, refresh } = loaded;
  const isWorking = study !== undefined && isBusy(study) && failure?.code !== "missing";
  useAgain(refresh, isWorking && LOOK_MS);
  useFormUntilStarted(study);
  const wasWorking = useRef(false);
  useEffect(() => {
    if (wasWorking.current && study?.state === "finished") announce(t("The study has finished."));
    wasWorking.current = isWorking;
  }, [isWorking, study?.state]);
  const onward = study && pageOfStudy(study);
  const isElsewhere = onward !== undefined && onward !== pathTo("studies", id);
  useEffect(() => void (isElsewhere && go(onward, "replaceState")), [isElsewhere, onward]);
  if (!study || isElsewhere || failure?.code === "missing") return <Pending {...loaded} />;

  const { kind, state, notes, level } = study;
  const rehearsed =
    study.run !== null && rehearsalOf(study.run, home) ? ({ id: study.run, origin: "rehearsal" } as const) : undefined;
  const run = rehearsed ?? home.runs.find((one) => one.id === study.run);
  const back = run && {
    to: run.origin === "room" ? pathTo("rooms", run.id, "examine") : pageOf(run),
    label: run.origin === "room" ? t("The room") : t("The run"),
  };
  const isReply = state === "finished" && (kind === "question" || kind === "objections");
  return (
    <Page title={study.title} back={back ?? { to: "/desk", label: t("All rooms") }} action={<Delete {...study} />}>
      <p className="aside">
        <State {...study} /> {kindName(kind)} · {dateOf(study.created)}
      </p>
      <Trouble failure={failure} />
      {level && <LevelLine level={level} />}
      <Work study={study} refresh={refresh} />
      {notes.length > 0 && (
        <details className="narrow" open={state === "planned"}>
          <summary>{t("Notes")}</summary>
          <ul className="small">
            {notes.map((note) => (
              <li key={note}>
                <bdi>{note}</bdi>
              </li>
            ))}
          </ul>
        </details>
      )}
      {state === "planned" && <Reopen study={id} />}
      {isReply && <ReplyView study={id} />}
      <Onward {...study} />
      {kind === "rehearsal" && study.hasReport && <SingleRuns key={state} study={id} />}
      {isReply && run && kind === "question" && (
        <div className="narrow">
          <AskForm run={run.id} models={home.models} label={t("Another question")} />
        </div>
      )}
      {study.hasReport && (
        <Report
          key={state === "finished" || state === "failed" ? state : "free"}
          src={pathOf("GET /api/studies/{study}/report", { params: { study: id } })}
        />
      )}
    </Page>
  );
}
