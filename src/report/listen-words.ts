import { idOf, type Part } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Spelled } from "../core/words.ts";
import { commonGroundOf } from "../opinion/map/findings.ts";
import type { OpinionMap } from "../opinion/map/shape.ts";
import { KEY, type Listening } from "../procedures/listen/listen.ts";
import * as say from "../procedures/listen/prompts.ts";
import { summaryInWords } from "./map/summary.ts";
import { count } from "./phrases.ts";

const LISTED = 5;

type Heard = Spelled<Listening>;

/** A statement that was removed after the close keeps its place in the findings, and loses its text. */
export function withLaterRulings(record: RecordIndex, step: string, outcome: Heard): Heard {
  const isRemoved = (id: string): boolean => {
    const answer = record.get(idOf({ type: "answered", step, key: KEY, item: outcome.entries[id]?.item }));
    return answer !== undefined && record.standing.rulingOn(answer)?.state === "removed";
  };
  const blanked = <Map extends OpinionMap>(map: Map): Map => ({
    ...map,
    details: map.details.map((one) => (isRemoved(one.id) ? { ...one, text: "", state: "removed" } : one)),
  });
  return { ...blanked(outcome), simulation: outcome.simulation && blanked(outcome.simulation) };
}

const isAgents = ({ entries }: Heard, id: string): boolean => entries[id]?.source !== "person";

/** The map to show, with agents' statements labelled wherever they are quoted. */
export function labelledMapOf(outcome: Heard): OpinionMap {
  const map = outcome.simulation ?? outcome;
  const details = map.details.map((one) =>
    one.text && isAgents(outcome, one.id) ? { ...one, text: say.BY_AGENT + one.text } : one,
  );
  return { ...map, details };
}

export function caveatsOn({ agents, simulation, waiting, votes }: Heard): string[] {
  const cast = `${count(agents.voters, "agent")} cast ${count(agents.votes, "vote")}`;
  return [
    simulation ? `A simulation: ${cast}, and no person voted. Each voter below is an agent.` : [],
    !simulation && votes === 0 ? say.NO_VOTES : [],
    !simulation && agents.votes > 0 ? `${cast}. Those are counted apart, and are in no finding.` : [],
    waiting > 0 ? `The facilitator had not ruled on ${count(waiting, "statement")}, which nobody else saw.` : [],
  ].flat();
}

export function listeningInWords(outcome: Heard): string[] {
  const map = labelledMapOf(outcome);
  return [...caveatsOn(outcome), ...(map.votes > 0 ? summaryInWords(map) : [])];
}

export function listeningInBrief(outcome: Heard): Spelled<Part>[] {
  const { simulation, agents, participants, votes, statements, groups } = outcome;
  const map = simulation ?? outcome;
  const open = new Map(map.details.flatMap((one) => (one.state === "open" ? [[one.id, one]] : [])));
  const table = (title: string, columns: string[], rows: (string | number)[][]): Spelled<Part>[] =>
    rows.length > 0 ? [{ kind: "table", title, columns, rows }] : [];
  const rowsOf = (ids: readonly string[]): (string | number)[][] =>
    ids
      .flatMap((id) => open.get(id) ?? [])
      .slice(0, LISTED)
      .map(({ id, text, all }) => [
        text,
        say.WRITERS[isAgents(outcome, id) ? "agent" : "person"],
        all.agree,
        all.disagree,
        all.pass,
      ]);
  return [
    ...(votes > 0
      ? table(say.TURNOUT, say.TURNOUT_COLUMNS, [[participants, votes, statements, groups.length]])
      : [{ kind: "text", text: simulation ? say.SIMULATION : say.NO_VOTES } as const]),
    ...table(say.COMMON, say.COLUMNS, rowsOf(commonGroundOf(map))),
    ...table(say.DIVISIVE, say.COLUMNS, rowsOf(map.divisive)),
    ...table(say.AGENT_VOTES, say.AGENT_COLUMNS, agents.votes > 0 ? [[agents.voters, agents.votes]] : []),
  ];
}
