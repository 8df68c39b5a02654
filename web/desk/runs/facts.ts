import type { Run } from "../../../src/rooms/shapes/desk.ts";
import { dateOf, listOf, numeral, t } from "../../shared/language.ts";
import { phaseName, procedureName } from "../names.tsx";

/** How a run was set up, each thing with its label. */
export function factsOf(run: Run): [label: string, value: string][] {
  return [
    [t("Made"), dateOf(run.created)],
    [t("State"), phaseName(run)],
    [t("Agenda"), listOf(run.procedures.map(procedureName))],
    [t("People"), numeral(run.seats.people)],
    [t("People from a table"), numeral(run.seats.respondents)],
    [t("AI agents"), numeral(run.seats.agents)],
    [t("Model"), listOf(run.models) || t("None")],
    [t("Calls to models"), numeral(run.calls)],
    [t("Seed"), String(run.seed)],
    [t("Added facts"), run.facts.join("\n") || t("None")],
  ];
}
