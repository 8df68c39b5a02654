import { idOf, type Part } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Spelled } from "../core/words.ts";
import { ranked } from "../maths/lists.ts";
import { commonGroundOf } from "../opinion/map/findings.ts";
import type { OpinionMap } from "../opinion/map/shape.ts";
import { KEY, type Listening } from "../procedures/listen/listen.ts";
import * as say from "../procedures/listen/prompts.ts";
import { summaryInWords } from "./map/summary.ts";
import { count } from "./phrases.ts";

const LISTED = 5;
/** With no groups to tell of, the votes on each statement are the outcome. */
const LISTED_WITHOUT_GROUPS = 30;

/** `doubts` are a model's flags, by statement. */
type Heard = Spelled<Listening> & { doubts?: Record<string, keyof typeof say.DOUBTS> };

/** A statement that was removed after the close keeps its place in the findings, and loses its text. Flags are added. */
export function withLaterRulings(record: RecordIndex, step: string, outcome: Heard): Heard {
  const isRemoved = (id: string): boolean => {
    const answer = record.get(idOf({ type: "answered", step, key: KEY, item: outcome.entries[id]?.item }));
    return answer !== undefined && record.standing.rulingOn(answer)?.state === "removed";
  };
  const blanked = <Map extends OpinionMap>(map: Map): Map => ({
    ...map,
    details: map.details.map((one) => (isRemoved(one.id) ? { ...one, text: "", state: "removed" } : one)),
  });
  const doubts = Object.entries(outcome.entries).flatMap(([id, { item }]) => {
    const [first] = record.standing.flags.get(idOf({ type: "answered", step, key: KEY, item })) ?? [];
    return first ? [[id, first.flag] as const] : [];
  });
  return {
    ...blanked(outcome),
    simulation: outcome.simulation && blanked(outcome.simulation),
    ...(doubts.length > 0 && { doubts: Object.fromEntries(doubts) }),
  };
}

const isAgents = ({ entries }: Heard, id: string): boolean => entries[id]?.source !== "person";

function doubtOn({ doubts }: Heard, id: string): string {
  const flag = doubts?.[id];
  return flag ? say.DOUBTS[flag] : "";
}

/** The map to show, with agents' and flagged statements labelled wherever they are quoted. */
export function labelledMapOf(outcome: Heard): OpinionMap {
  const map = outcome.simulation ?? outcome;
  const details = map.details.map((one) => {
    const [by, doubt] = [isAgents(outcome, one.id) ? say.BY_AGENT : "", doubtOn(outcome, one.id)];
    return one.text ? { ...one, text: `${by}${one.text}${doubt && ` [${say.DOUBT}: ${doubt.toLowerCase()}]`}` } : one;
  });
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
  const rowsOf = (ids: readonly string[], most: number): (string | number)[][] =>
    ids
      .flatMap((id) => open.get(id) ?? [])
      .slice(0, most)
      .map(({ id, text, all }) => [
        text,
        say.WRITERS[isAgents(outcome, id) ? "agent" : "person"],
        all.agree,
        all.disagree,
        all.pass,
        doubtOn(outcome, id),
      ]);
  const listed = (title: string, ids: readonly string[], most = LISTED): Spelled<Part>[] => {
    const rows = rowsOf(ids, most);
    const columns = rows.some((row) => row.at(-1)) ? [...say.COLUMNS, say.DOUBT] : say.COLUMNS;
    return table(
      title,
      columns,
      rows.map((row) => row.slice(0, columns.length)),
    );
  };
  const each = map.groups.length === 0 && map.votes > 0 ? [...open.values()] : [];
  const byAgreement = ranked(each, ({ all }) => all.agree - all.disagree).map(({ id }) => id);
  return [
    ...(votes > 0
      ? table(say.TURNOUT, say.TURNOUT_COLUMNS, [[participants, votes, statements, groups.length]])
      : [{ kind: "text", text: simulation ? say.SIMULATION : say.NO_VOTES } as const]),
    ...listed(say.COMMON, commonGroundOf(map)),
    ...listed(say.DIVISIVE, map.divisive),
    ...listed(say.EACH, byAgreement, LISTED_WITHOUT_GROUPS),
    ...(each.length > LISTED_WITHOUT_GROUPS ? [{ kind: "text", text: say.inReport(each.length) } as const] : []),
    ...table(say.AGENT_VOTES, say.AGENT_COLUMNS, agents.votes > 0 ? [[agents.voters, agents.votes]] : []),
  ];
}
