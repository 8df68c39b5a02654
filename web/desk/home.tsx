import { type ReactNode, useState } from "react";
import { matches } from "../../src/core/matching.ts";
import type { Home, RunSummary } from "../../src/rooms/shapes/desk.ts";
import { dateOf, listOf, t } from "../shared/language.ts";
import { Link, pathTo } from "./address.tsx";
import { Text } from "./fields.tsx";
import { isConsultation, Phase, pageOf, procedureName } from "./names.tsx";
import { Page, useFirst } from "./page.tsx";
import { StudyList } from "./studies/list.tsx";
import { kindName } from "./studies/names.tsx";

interface RunsProps {
  title: string;
  runs: RunSummary[];
  picked: string[];
  onPick(id: string): void;
}

function Runs({ title, runs, picked, onPick }: RunsProps): ReactNode {
  const [shown, more] = useFirst(runs, 25);
  if (runs.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul className="plain runs">
        {shown.map((run) => (
          <li key={run.id}>
            <div>
              <Link to={isConsultation(run) ? pathTo("consultations", run.id) : pageOf(run)} className="question">
                <bdi>{run.question}</bdi>
              </Link>
              <p className="small">
                <Phase {...run} />{" "}
                {[
                  listOf(run.procedures.map(procedureName)),
                  dateOf(run.created),
                  ...(run.origin === "command" ? [t("From the command line")] : []),
                  ...(run.parent ? [t("A fork")] : []),
                ].join(" · ")}
              </p>
            </div>
            <label className="tick small">
              <input type="checkbox" checked={picked.includes(run.id)} onChange={() => onPick(run.id)} />
              {t("Compare")}
              <span className="unseen">: {run.question}</span>
            </label>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

export function HomePage({ runs, studies }: Home): ReactNode {
  const [sought, setSought] = useState("");
  const [picked, setPicked] = useState<string[]>([]);
  const onPick = (id: string): void =>
    setPicked(picked.includes(id) ? picked.filter((one) => one !== id) : [...picked.slice(-1), id]);
  const found = runs.filter((run) => matches(sought, [run.question, run.id, ...run.procedures.map(procedureName)]));
  const studied = studies.filter(
    ({ title, kind, state }) =>
      (kind !== "mediation" || state !== "finished") && matches(sought, [title, kindName(kind)]),
  );
  const isLive = ({ origin, phase }: RunSummary): boolean => origin === "room" && phase !== "finished";
  const action = (
    <div className="actions">
      <Link to={pathTo("new")} className="button primary">
        {t("New room")}
      </Link>
      <Link to={pathTo("studies", "new")} className="button">
        {t("New study")}
      </Link>
    </div>
  );
  return (
    <Page title={t("Your rooms")} action={action}>
      {runs.length + studies.length === 0 ? (
        <div className="card narrow">
          <p className="lead">{t("A room is where a group takes up one question.")}</p>
          <ol>
            <li>{t("Make a room, and choose how the group will work.")}</li>
            <li>{t("Invite people by a link or a QR code. They need no account.")}</li>
            <li>{t("Begin, follow it from your desk, and export the outcome.")}</li>
          </ol>
          <p>{t("A study rehearses a decision before it is taken, or audits a result before it is trusted.")}</p>
          <p>{t("To report on the responses to a consultation, choose “New study”.")}</p>
        </div>
      ) : (
        <search className="finding">
          <Text type="search" label={t("Search")} value={sought} onChange={setSought} />
        </search>
      )}
      <div role="status">{sought !== "" && found.length + studied.length === 0 && <p>{t("Nothing matches.")}</p>}</div>
      <Runs title={t("Current rooms")} runs={found.filter(isLive)} picked={picked} onPick={onPick} />
      <Runs
        title={t("Consultations from the command line")}
        runs={found.filter(isConsultation)}
        picked={picked}
        onPick={onPick}
      />
      {studied.length > 0 && (
        <section>
          <h2>{t("Studies")}</h2>
          <StudyList studies={studied} />
        </section>
      )}
      <Runs
        title={t("Past runs")}
        runs={found.filter((run) => !isLive(run) && !isConsultation(run))}
        picked={picked}
        onPick={onPick}
      />
      <div className="picked" role="status">
        {picked.length === 1 && <p>{t("Pick one more to compare.")}</p>}
        {picked.length === 2 && (
          <Link to={pathTo("compare", ...picked)} className="button primary">
            {t("Compare these two")}
          </Link>
        )}
      </div>
    </Page>
  );
}
