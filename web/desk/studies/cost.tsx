import type { ReactNode } from "react";
import type { Cost, Study } from "../../../src/rooms/shapes/studies.ts";
import { call } from "../../shared/api.ts";
import { amount, listOf, numeral, percent, t, worded } from "../../shared/language.ts";
import { Form } from "../sending.tsx";
import { isAudit, isBusy } from "./names.tsx";

interface WorkProps {
  study: Study;
  refresh(): Promise<void>;
}

function timeOf(seconds: number): string {
  if (seconds < 60) return t("Under a minute");
  const [unit, size] = seconds < 5400 ? ["minute", 60] : ["hour", 3600];
  return amount(Math.round(seconds / size), { style: "unit", unit, unitDisplay: "long" });
}

function priceOf({ dollars }: Cost): string {
  if (dollars === null) return t("Not known for this model");
  if (dollars === 0) return t("Nothing");
  return amount(Math.max(dollars, 0.01), { style: "currency", currency: "USD" });
}

function Figures({ cost }: { cost: Cost }): ReactNode {
  const rows = [
    [t("Calls to a model"), numeral(Math.ceil(cost.calls))],
    [t("Time"), timeOf(cost.seconds)],
    [t("Price"), priceOf(cost)],
    ...(cost.models.length > 0 && (cost.calls > 0 || cost.isPartial) ? [[t("Model"), listOf(cost.models)]] : []),
  ];
  return (
    <>
      <dl className="amounts">
        {rows.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <bdi>{value}</bdi>
            </dd>
          </div>
        ))}
      </dl>
      <p className="small">
        {t("These figures are estimates.")} {cost.isPartial && t("They leave out steps that give no plan.")}
      </p>
      <p className={cost.recipients.length > 0 ? "notice" : undefined}>
        {cost.recipients.length > 0
          ? t("The words will be sent to: {services}.", { services: listOf(cost.recipients) })
          : t("The words stay on the server.")}
      </p>
    </>
  );
}

function Act({ study, refresh, act, submit }: WorkProps & { act: "start" | "stop"; submit: string }): ReactNode {
  const send = async (body: { act: typeof act; request: string }): Promise<void> => {
    await call("POST /api/studies/{study}/acts", { params: { study: study.id }, body });
    await refresh();
  };
  return <Form submit={submit} look={act === "start" ? "primary" : ""} body={{ act }} sender={send} />;
}

function Progress({ state, progress, trouble }: Study): ReactNode {
  if (trouble) {
    return (
      <p className="notice" role="status">
        {t("No worker is running. Ask whoever runs the server to start one, and the study will go on by itself.")}
      </p>
    );
  }
  if (state === "queued") return <p>{t("Another study is running. This one starts when that ends.")}</p>;
  const { doing = t("Getting ready"), share = null, secondsLeft = null } = progress ?? {};
  const figures = [
    ...(share === null ? [] : [percent(share)]),
    ...(secondsLeft === null ? [] : [`${t("Time left")}: ${timeOf(secondsLeft)}`]),
  ];
  return (
    <>
      <p dir="auto">{worded(doing)}</p>
      <progress aria-label={t("Progress")} value={share ?? undefined} />
      <p className="small">{figures.join(" · ")}</p>
    </>
  );
}

/** The part of a study that needs a model: its cost until it is agreed, and then its progress. */
export function Work(props: WorkProps): ReactNode {
  const { study } = props;
  const { state, cost, trouble } = study;
  if (!cost || state === "finished") return null;
  const isWorking = isBusy(study);
  const isNew = state === "planned";
  const opening = isAudit(study) ? t("Further checks need a model") : t("Before you start");
  return (
    <section className="card narrow work">
      <h2>
        {isWorking ? (trouble ? t("It has not finished") : t("Under way")) : isNew ? opening : t("It has not finished")}
      </h2>
      {trouble && !isWorking && (
        <p className="trouble" role="alert" dir="auto">
          {trouble}
        </p>
      )}
      {isWorking ? <Progress {...study} /> : <Figures cost={cost} />}
      {isWorking && !trouble && <p className="small">{t("You can leave this page. The work goes on.")}</p>}
      <Act
        {...props}
        act={isWorking ? "stop" : "start"}
        submit={isWorking ? t("Stop") : isNew ? t("Start") : t("Carry on")}
      />
    </section>
  );
}
