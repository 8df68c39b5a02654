import { isDeepStrictEqual } from "node:util";
import { scripted } from "../agents/strategies/scripted.ts";
import { CHANGED_SETUP } from "../core/acts.ts";
import { InputError } from "../core/errors.ts";
import type { Seat } from "../core/events.ts";
import { Journal } from "../core/journal.ts";
import type { Json } from "../core/json.ts";
import { REMEMBERED } from "../core/mind.ts";
import type { Host, Model, ModelSettings } from "../core/model.ts";
import type { Participant } from "../core/participant.ts";
import type { Instruments, Table } from "../core/procedure.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Cast } from "../core/sitting.ts";
import { drive } from "../core/table.ts";
import { describeModel } from "../models/open.ts";
import { forecasterFor } from "../procedures/opinions/forecast.ts";
import { refuseAboveLevel } from "../report/level.ts";
import { callsIn } from "../report/result.ts";
import { mindOf, type Setup, setupOf } from "../report/setup.ts";
import { openFileStore } from "../store/file.ts";
import { followAgenda } from "./agenda.ts";
import type { Equipment } from "./equipment.ts";
import { companyOf, estimateOf, type Outlook } from "./estimate.ts";
import { recordIn } from "./folder.ts";
import { heldTo } from "./level.ts";
import { agentsOf } from "./minds.ts";
import { modelsOf } from "./models.ts";
import { participantIn, procedureNamed } from "./modules.ts";
import { Progress, type Status } from "./progress.ts";
import { vectorsFor } from "./vectors.ts";

/** Whoever watches a run: it is told what goes on, and may answer for the people at the table. */
export interface Attendant extends Host {
  /** Called once the record exists, with a way to ask how far the run is. */
  began?(folder: string, status: () => Status): void;
  person?: Participant;
}

export async function outlookOf(record: RecordIndex, setup: Setup, host: Host): Promise<Outlook> {
  return outlookWith(
    record,
    setup,
    await Promise.all(modelsOf(setup).map((settings) => describeModel(settings, host))),
  );
}

export async function outlookWith(record: RecordIndex, setup: Setup, models: Outlook["models"]): Promise<Outlook> {
  const procedures: Outlook["procedures"][number][] = [];
  for (const { key, procedure } of setup.agenda) {
    const done = record.find("finished", "", key) && record.find("started", "", key)?.content?.procedure;
    procedures.push(done ? { name: done.name } : await procedureNamed(procedure));
  }
  const { embedder, entailer, concurrency } = setup;
  const agents = [...record.seats.values()].filter(({ role, kind }) => kind === "model" && role !== "proxy");
  const minds = agents.map((seat) => ({
    role: seat.role,
    mind: { ...(record.brought(seat, REMEMBERED) && { memory: true }), ...mindOf(setup, seat.id) },
  }));
  return {
    company: companyOf(record),
    procedures,
    models,
    minds,
    debias: setup.mind?.debias,
    embedder,
    entailer,
    concurrency,
  };
}

/** Puts on the record whichever of these settings differ from its own. */
export function changeSetup(journal: Journal, settings: Partial<Setup>): void {
  const before = setupOf(journal.record);
  const changes = Object.entries(settings).filter(([key, now]) => !isDeepStrictEqual(now, before[key as keyof Setup]));
  if (changes.length === 0) return;
  const key = `act-${journal.record.all("acted").length + 1}`;
  const detail = Object.fromEntries(changes) as Json;
  journal.write({ type: "acted", step: "", key, audience: [] }, { act: CHANGED_SETUP, detail });
}

/** What answers for a record's seats. */
export interface Means {
  model(settings: ModelSettings): Promise<Model>;
  encoders: Pick<Instruments, "embed" | "compare">;
  /** Who answers for a person. A room has nobody, since its people answer through the store. */
  person?(seat: Seat): Participant;
}

export async function castOf(record: RecordIndex, { model, encoders, person }: Means): Promise<Cast> {
  const setup = setupOf(record);
  const modules = new Map<string, Participant>();
  for (const [id, { participant, strategy }] of Object.entries(setup.players)) {
    if (participant) modules.set(id, await participantIn(participant));
    if (strategy) modules.set(id, scripted(strategy));
  }
  const agentFor = await agentsOf(setup, record);
  return {
    participantFor(seat) {
      if (seat.kind === "respondent") return absent;
      const own = modules.get(seat.id) ?? (seat.kind === "person" ? (person?.(seat) ?? absent) : agentFor(seat));
      return heldTo(setup.level, record, seat, own);
    },
    async modelFor(seat) {
      refuseAboveLevel(record);
      return model(setup.players[seat.id]?.model ?? setup.model);
    },
    instruments: { ...encoders, forecast: forecasterFor(record, encoders, record.opening.seed) },
    isLive: !person,
  };
}

/** What a sitting does beyond its record's setup. */
export interface Direction {
  /** Who answers for a seat, given who would have. */
  recast?(seat: Seat, participant: Participant): Participant;
  /** More steps, once the agenda is done. */
  afterwards?(table: Pick<Table, "step">, record: RecordIndex): Promise<unknown>;
}

/** Drives a record to the end of its agenda. */
export function conduct(
  journal: Journal,
  given: Cast,
  signal?: AbortSignal,
  { recast, afterwards }: Direction = {},
): Promise<void> {
  const { record } = journal;
  const { agenda } = setupOf(record);
  const cast = recast ? { ...given, participantFor: (seat: Seat) => recast(seat, given.participantFor(seat)) } : given;
  return drive(
    journal,
    cast,
    async (table) => {
      await followAgenda(table, agenda, record, () => companyOf(record));
      await afterwards?.(table, record);
    },
    signal,
  );
}

/** Drives a folder's record to its end. `changes` to its setup go on the record first. */
export async function sit(
  folder: string,
  outlook: Outlook,
  equipment: Equipment,
  attendant: Attendant,
  changes: Partial<Setup> = {},
  direction?: Direction,
): Promise<void> {
  const store = await openFileStore(recordIn(folder));
  try {
    await sitAt({ journal: await Journal.open(store), folder }, outlook, equipment, attendant, changes, direction);
  } finally {
    await store.close();
  }
}

/** As `sit`, for a record that is open, and that may have no folder. */
export async function sitAt(
  { journal, folder }: { journal: Journal; folder?: string },
  outlook: Outlook,
  equipment: Equipment,
  attendant: Attendant,
  changes: Partial<Setup>,
  direction?: Direction,
): Promise<void> {
  const { record } = journal;
  changeSetup(journal, changes);
  const setup = setupOf(record);
  const progress = new Progress(estimateOf(setup.agenda, outlook), record.events);
  journal.listen((event) => progress.see(event));
  equipment.limit(setup, callsIn(record).length);
  const cast = await castOf(record, {
    model: (settings) => equipment.model(settings, setup),
    encoders: equipment.workbench.instruments((count) => progress.worked(count), await vectorsFor(folder, record)),
    person({ name }) {
      if (attendant.person) return attendant.person;
      throw new InputError(`"${name}" is a person's seat.`, {
        fix: folder && `Carry on with: folkmoot resume ${folder}`,
      });
    },
  });
  if (folder !== undefined) attendant.began?.(folder, () => progress.status);
  await conduct(journal, cast, attendant.signal, direction);
}

/** Nothing is ever recorded as a respondent's own answer. */
const absent: Participant = {
  source: "script",
  answer() {
    throw new Error("A respondent is not at the table. Ask a proxy, seated with speaksFor.");
  },
};
