import type { StoredEvent } from "../core/events.ts";
import type { Json } from "../core/json.ts";
import type { Level } from "../core/level.ts";
import type { MindSettings } from "../core/mind.ts";
import type { ModelSettings } from "../core/model.ts";
import type { RecordIndex } from "../core/record.ts";

export interface AgendaItem {
  /** The step's key. */
  key: string;
  /** A built-in procedure's name, or a module's path. */
  procedure: string;
  settings: Record<string, Json>;
}

/** All that it takes to carry a run on from its record alone. It is the `setup` of the opening event. */
export interface Setup {
  agenda: AgendaItem[];
  model: ModelSettings;
  embedder: string;
  /** The entailment model, if there is one. */
  entailer: string | null;
  concurrency: number;
  maxCalls: number | null;
  /** By seat id: those with a model of their own, or a module or strategy that answers for them. */
  players: Record<string, { model?: ModelSettings; participant?: string; strategy?: { name: string } }>;
  /** The agents' minds, and by seat id what some have set for themselves. */
  mind?: MindSettings;
  minds?: Record<string, MindSettings>;
  /** The services that receive people's words. */
  recipients: string[];
  /** What was made of the input, and what was cut down to fit a limit. */
  notes: string[];
  notice: string | null;
  /** How far models may take part. Neither a resuming nor a fork changes it. */
  level?: Level;
  /** The assessment that the level came from. */
  assessment?: { decision: string; digest: string };
  room?: RoomSetup;
}

/** How a room is run, which is fixed when it is made. */
export interface RoomSetup {
  language: string;
  /** How long each ask stays open for people, where its procedure does not say. */
  minutes: number | null;
  /** The share of people who can demand a human mediator. */
  humanShare: number;
  asksName: boolean;
  /** Who would train models on the answers of those who agree. Without one, nobody is asked. */
  trainer?: string;
}

/** As the run began, with each change that was made on resuming. */
export function setupOf(record: RecordIndex): Setup {
  return Object.assign({}, record.opening.setup, ...record.standing.changes);
}

export const isModule = (name: string): boolean => /\.[cm]?[jt]s$/.test(name);

/** The name of the built-in procedure that a step of the agenda ran. A user's module has none, whatever it is called. */
export function builtInAt(record: RecordIndex, step: string): string | undefined {
  const item = (record.opening.setup as unknown as Setup | null)?.agenda?.find(({ key }) => key === step);
  return item && isModule(item.procedure) ? undefined : record.startOf(step)?.content?.procedure?.name;
}

export const mindOf = ({ mind, minds }: Pick<Setup, "mind" | "minds">, seat: string): MindSettings => ({
  ...mind,
  ...(minds && Object.hasOwn(minds, seat) && minds[seat]),
});

export function isFinished(record: RecordIndex): boolean {
  return setupOf(record).agenda.every(({ key }) => record.find("finished", "", key));
}

/** The hash to cite. A copy ends in a note of what it withholds, whose own hash is in no other copy and on no receipt. */
export function headOf(record: RecordIndex): string {
  const own = record.events.findLast((event) => !(event.type === "erased" && event.content?.withheld));
  return own === record.events.at(-1) ? record.head : (own as StoredEvent).hash;
}

/** What a fork supposes. */
export function factsIn(record: RecordIndex): string[] {
  const parts = record
    .all("told")
    .flatMap(({ step, content }) => (step === "" && content?.topic === "fact" ? content.parts : []));
  return record.spell(parts).flatMap((part) => (part.kind === "text" ? [part.text] : []));
}
