import type { ReactNode } from "react";
import type { StudySummary } from "../../../src/rooms/shapes/studies.ts";
import { t } from "../../shared/language.ts";
import { pathTo } from "../address.tsx";

export function kindName(kind: StudySummary["kind"]): string {
  const names: Record<typeof kind, string> = {
    audit: t("Audit"),
    "file-audit": t("Audit"),
    stakeholders: t("Stakeholder map"),
    question: t("Question to the record"),
    objections: t("Simulated objections"),
    draft: t("Drafted brief"),
    rehearsal: t("Rehearsal"),
    assessment: t("Is AI fit for this decision?"),
    consultation: t("Consultation"),
    mediation: t("Mediation"),
  };
  return names[kind];
}

/** Once a consultation is coded, its review is its page, and that of its mediation too. */
export function pageOfStudy({ id, kind, state, consultation }: StudySummary): string {
  if (consultation) return pathTo("consultations", consultation, "statement");
  return pathTo(kind === "consultation" && state === "finished" ? "consultations" : "studies", id);
}

export const isAudit = ({ kind }: Pick<StudySummary, "kind">): boolean => kind === "audit" || kind === "file-audit";
export const isBusy = ({ state }: Pick<StudySummary, "state">): boolean => state === "queued" || state === "running";

export function State({ kind, state, hasReport }: Pick<StudySummary, "kind" | "state" | "hasReport">): ReactNode {
  const looks: Record<typeof state, [string, string]> = {
    planned: hasReport ? ["finished", t("Done without a model")] : ["waiting", t("Not started")],
    queued: ["open", t("Waiting its turn")],
    running: ["open", t("Under way")],
    stopped: ["waiting", t("Stopped")],
    failed: ["bad", t("Failed")],
    finished: ["finished", kind === "consultation" ? t("Coded") : t("Finished")],
  };
  const [look, name] = looks[state];
  return <span className={`badge ${look}`}>{name}</span>;
}
