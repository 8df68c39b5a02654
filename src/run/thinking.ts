import { turnsFor } from "../agents/debias/rotations.ts";
import { LENGTHS } from "../agents/mind/stages.ts";
import { MOST_CALLS } from "../agents/tools/using.ts";
import type { Purpose } from "../core/events.ts";
import { asksForStages, correctedBy, DEFAULT_SCAFFOLD, type MindSettings, stagesOf } from "../core/mind.ts";
import type { Work } from "../core/procedure.ts";
import { ranked } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";

export interface SeatedMind {
  role: string;
  mind: MindSettings;
}

/** What an agent's mind adds to one answer, at most. */
export interface Effort {
  /** 0 for an agent that keeps silent. */
  answers: number;
  /** The orders in which it is shown the options. */
  orders: number;
  calls: number;
  /** Tokens that it writes in those calls, and that its notes and memories add to every prompt. */
  writes: number;
  reads: number;
  recalls: boolean;
}

/** Notes take about half of the characters that they may, at four to a token. */
const CHARACTERS_A_TOKEN = 8;
const MEMORY_TOKENS = { small: 100, large: 300 };
const TOOL_TOKENS = 20;
const REASONING_TOKENS = 200;

function effortOf(mind: MindSettings, purpose: Purpose | undefined, isSmall: boolean): Effort {
  const on = stagesOf(mind, purpose !== undefined);
  const size = isSmall ? "small" : "large";
  const isTalk = purpose === "talk";
  if (isTalk && !on.communication) return { answers: 0, orders: 1, calls: 0, writes: 0, reads: 0, recalls: false };
  const { thinking, reasoning, reflection, summary } = LENGTHS[size];
  // An agent looks back once for each action, at whichever ask comes next.
  const afterAction = [on.reasoning && reasoning, on.reflection && reflection, on.recall && summary];
  const lengths = [on.thinking && thinking, ...(isTalk ? [] : afterAction)].filter((length) => length !== false);
  const toolCalls = mind.tools?.length ? 2 * MOST_CALLS : 0;
  const writes = sum(lengths) / CHARACTERS_A_TOKEN + toolCalls * TOOL_TOKENS;
  const recalls = on.memory && on.context;
  const reads = writes + (recalls ? MEMORY_TOKENS[size] : 0);
  return {
    answers: 1,
    orders: 1,
    calls: lengths.length + toolCalls,
    writes,
    reads,
    recalls: recalls || (toolCalls > 0 && mind.memory !== false),
  };
}

type Asked = Extract<Work, { answers: number }>;

/** Calls for each turn of a joint decision, if it runs to its last round. `company` is every agent's mind. */
function scaffoldCalls(
  mind: MindSettings,
  joint: NonNullable<Asked["joint"]>,
  company: readonly MindSettings[],
): number {
  const { rounds, tools, infers, hears, people } = joint;
  const scaffold = mind.scaffold ?? DEFAULT_SCAFFOLD;
  const hasSolver = tools.includes("solver");
  // An estimate and a message, a plan or the choice of the solver's, and a decision.
  if (scaffold === "reference") return (hears ? 2 : 0) + 2 + Number(infers);
  const readings = hears ? people + company.filter((other) => other.scaffold === "reference").length : 0;
  // Without free text, the notes are all in by the time that it estimates.
  const inferences = infers ? (readings > 0 ? 1 : 1 / rounds) : 0;
  const isByCode = hasSolver && !asksForStages(mind);
  // A check, an objection and a plan. With a checker the model only plans, and mends its plan.
  const judging = isByCode ? 0 : tools.includes("checker") ? 2 : 3;
  const refuting = scaffold === "hypotheses" && (infers || !tools.includes("checker")) ? 1 : 0;
  return readings + inferences + judging + refuting;
}

/** A scaffold's stages stand in the place of the answer. */
function jointEffort(mind: MindSettings, work: Asked, company: readonly MindSettings[], isSmall: boolean): Effort {
  const joint = work.joint as NonNullable<Asked["joint"]>;
  const doesSums = joint.tools.includes("calculator") && !joint.tools.includes("solver");
  const stages = effortOf(doesSums ? { ...mind, tools: ["calculator"] } : mind, undefined, isSmall);
  const calls = scaffoldCalls(mind, joint, company);
  return {
    ...stages,
    answers: 0,
    calls: calls + stages.calls,
    writes: calls * (work.writes + (isSmall ? 0 : REASONING_TOKENS)) + stages.writes,
  };
}

/** One for each agent that takes a share of some work. If its plan does not say whose it is, the busiest mind's. */
export function effortsFor(
  work: Asked,
  minds: readonly SeatedMind[],
  isSmall: boolean,
  debias?: MindSettings["debias"],
): Effort[] {
  // Proxies go through no stages.
  const asked = work.judges === undefined ? minds.filter(({ role }) => role === (work.role ?? role)) : [];
  const company: MindSettings[] = asked.length > 0 ? asked.map(({ mind }) => mind) : [{ debias }];
  const efforts = company.map((mind) =>
    work.joint
      ? jointEffort(mind, work, company, isSmall)
      : {
          ...effortOf(mind, work.purpose, isSmall),
          orders: correctedBy(mind).includes("order") ? turnsFor(work.options ?? Number.POSITIVE_INFINITY) : 1,
        },
  );
  const [busiest] = ranked(efforts, ({ calls, orders, reads }) => calls + orders + Math.sign(reads));
  return work.role === undefined ? efforts.map(() => busiest as Effort) : efforts;
}
