import { InputError } from "../core/errors.ts";
import type { ModelSettings } from "../core/model.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Brief } from "../formats/brief.ts";
import { listed } from "../formats/wording.ts";
import type { Result } from "../report/result.ts";
import { type AgendaItem, isFinished, type Setup, setupOf } from "../report/setup.ts";
import { Equipment } from "./equipment.ts";
import { type Estimate, estimateOf, fitted } from "./estimate.ts";
import { createRecord, freeFolder, loadRecord, publish, sourceIn } from "./folder.ts";
import { modelSettings, recipientsOf } from "./models.ts";
import { type Forking, forkOf, type Outset, outsetOf } from "./outset.ts";
import { type Attendant, outlookOf, sit } from "./sitting.ts";

/** What may differ each time a run is carried on. */
export interface ResumeOptions {
  model?: string | ModelSettings;
  /** Calls to hosted models at a time. */
  concurrency?: number;
  /** Model calls in all, counting those already on the record. */
  maxCalls?: number;
}

export interface RunOptions extends ResumeOptions {
  embedder?: string;
  seed?: number;
  /** The folder to write to, which must be new or empty. */
  out?: string;
}

export interface ForkOptions extends Omit<RunOptions, "embedder">, Forking {}

/** A run that has been read and checked, with nothing yet written, downloaded or sent. */
export interface Prospect<Outcome = Result> {
  estimate: Estimate;
  /** The models, and the services that would receive people's words. */
  models: string[];
  recipients: string[];
  carryOut(): Promise<{ folder: string; result: Outcome }>;
}

function changed(setup: Setup, { model, concurrency, maxCalls }: ResumeOptions): Setup {
  return {
    ...setup,
    model: model ? modelSettings(model, ".", (cause, fix) => new InputError(cause, { fix })) : setup.model,
    concurrency: concurrency ?? setup.concurrency,
    maxCalls: maxCalls ?? setup.maxCalls,
  };
}

/** `place` makes or changes the record, once the setup is final, and says where it is. */
async function prospectOf(
  record: RecordIndex,
  wanted: Setup,
  attendant: Attendant,
  {
    isNew,
    place,
  }: {
    isNew: boolean;
    place(setup: Setup): Promise<{ folder: string; changes?: Partial<Setup> }>;
  },
): Promise<Prospect> {
  const outlook = await outlookOf(record, wanted, attendant);
  const { agenda, estimate, notes } = isNew
    ? fitted(wanted.agenda, outlook, wanted.maxCalls)
    : { agenda: wanted.agenda, estimate: estimateOf(wanted.agenda, outlook), notes: [] };
  const setup = { ...wanted, agenda, notes: [...wanted.notes, ...notes] };
  if (isNew) for (const note of setup.notes) attendant.say(note);
  return {
    estimate,
    models: [...new Set(outlook.models.map(({ spec }) => spec))],
    recipients: await recipientsOf(setup, attendant),
    async carryOut() {
      const equipment = new Equipment(setup, attendant);
      try {
        const ready = await equipment.prepare(record, setup, outlook);
        const { recipients } = ready;
        attendant.say(
          recipients.length > 0
            ? `People's words go to ${listed(recipients)}.`
            : "People's words stay on this machine.",
        );
        const { folder, changes } = await place(ready);
        await sit(folder, outlook, equipment, attendant, changes);
        return { folder, result: await publish(folder) };
      } finally {
        await equipment.close();
      }
    },
  };
}

/** A new run or a fork, to be written to a folder. */
export function prospectIn(
  folder: string,
  { record, setup, events }: Outset,
  options: ResumeOptions,
  attendant: Attendant,
): Promise<Prospect> {
  return prospectOf(record, changed(setup, options), attendant, {
    isNew: !record.opening.parent,
    async place(ready) {
      await createRecord(folder, events(ready));
      return { folder };
    },
  });
}

export async function planRun(brief: Brief, options: RunOptions, attendant: Attendant): Promise<Prospect> {
  const folder = freeFolder(options.out, brief.agenda.at(-1)?.procedure.replace(/.*[\\/]|\..*/g, "") ?? "run");
  return prospectIn(folder, await outsetOf(brief, options), options, attendant);
}

/** `further` gives steps to add to the agenda. */
export async function planResume(
  folder: string,
  options: ResumeOptions,
  attendant: Attendant,
  further?: (record: RecordIndex) => Promise<AgendaItem[]>,
): Promise<Prospect> {
  const record = await loadRecord(folder);
  const added = (await further?.(record)) ?? [];
  const before = { ...setupOf(record), agenda: [...setupOf(record).agenda, ...added] };
  if (isFinished(record) && added.length === 0) {
    attendant.say("This run had already finished.");
    const estimate = { calls: 0, input: 0, output: 0, seconds: 0, cost: 0, work: [], unplanned: [] };
    return { estimate, models: [], recipients: [], carryOut: async () => ({ folder, result: await publish(folder) }) };
  }
  return prospectOf(record, changed(before, options), attendant, {
    isNew: added.length > 0,
    place: async (ready) => ({ folder, changes: ready }),
  });
}

export async function planFork(parent: string, options: ForkOptions, attendant: Attendant): Promise<Prospect> {
  const folder = freeFolder(options.out, "fork");
  const outset = await forkOf(await loadRecord(parent), sourceIn(parent), { ...options, file: parent });
  return prospectIn(folder, outset, options, attendant);
}
