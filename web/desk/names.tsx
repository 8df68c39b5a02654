import type { ReactNode } from "react";
import type { RunSummary } from "../../src/rooms/shapes/desk.ts";
import { t, worded } from "../shared/language.ts";
import { pathTo } from "./address.tsx";

// What a facilitator calls the things that the API names.

export function procedureName(procedure: string): string {
  const names = new Map([
    ["listen", t("Listen")],
    ["common-ground", t("Find common ground")],
    ["adopt", t("Adopt a text")],
    ["debate", t("Debate")],
    ["mediate", t("Mediation")],
    ["consult", t("Consultation")],
    ["measure", t("Check of the proxies")],
    ["map", t("Map of opinions")],
    ["slate", t("Slate of statements")],
    ["draw", t("Draw by lot")],
    ["vote", t("Vote")],
    ["play", t("Game")],
    ["design", t("Design of rules")],
    ["fictitious-play", t("Rounds of best replies")],
    ["survey", t("Survey")],
    ["decide", t("Joint decision")],
    ["negotiate", t("Negotiation")],
    ["scenario", t("Rehearsal")],
    ["draft", t("Drafted brief")],
  ]);
  return names.get(procedure) ?? procedure;
}

export function roleName(role: string): string {
  const names = new Map([
    ["member", t("Member")],
    ["mediator", t("Mediator")],
    ["observer", t("Observer")],
    ["delegate", t("Delegate")],
    ["referee", t("Referee")],
  ]);
  return names.get(role) ?? role;
}

/** The server numbers those who give no name. */
export const personName = (name: string): string => (/^Participant \d+$/.test(name) ? worded(name) : name);

export function phaseName({ phase, origin }: Pick<RunSummary, "phase" | "origin">): string {
  if (phase === "finished") return t("Finished");
  if (origin !== "room") return t("Unfinished");
  return phase === "open" ? t("Under way") : t("Not begun");
}

export function Phase(run: Pick<RunSummary, "phase" | "origin">): ReactNode {
  return <span className={`badge ${run.phase}`}>{phaseName(run)}</span>;
}

export const pageOf = ({ id, origin }: Pick<RunSummary, "id" | "origin">): string =>
  pathTo(origin === "room" ? "rooms" : "runs", id);

export const isConsultation = ({ origin, procedures }: Pick<RunSummary, "origin" | "procedures">): boolean =>
  origin === "command" && procedures.includes("consult");
