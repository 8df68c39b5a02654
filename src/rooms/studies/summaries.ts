import type { Study, StudySummary } from "../shapes/studies.ts";
import type { Filed } from "./home.ts";

export type Shown = Filed & Pick<Study, "state">;

export const isShown = (filed: Filed): filed is Shown => filed.state !== "planning" && filed.state !== "refused";

export const summaryOf = ({ id, kind, title, run, created, state, files, level, order }: Shown): StudySummary => ({
  ...{ id, kind, title, run, created, state, level },
  consultation: order.kind === "mediation" ? order.consultation : null,
  hasReport: files.includes("report.html"),
});

/** The newest first. */
export const summariesOf = (all: Filed[]): StudySummary[] =>
  all
    .filter(isShown)
    .map(summaryOf)
    .sort((a, b) => b.created.localeCompare(a.created));
