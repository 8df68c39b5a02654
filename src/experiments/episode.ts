import { existsSync } from "node:fs";
import { digestOf } from "../core/digest.ts";
import type { Event } from "../core/events.ts";
import type { Host, ModelInfo } from "../core/model.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Brief } from "../formats/brief.ts";
import { seeded } from "../maths/random.ts";
import type { Result } from "../report/result.ts";
import type { Setup } from "../report/setup.ts";
import { asksOwnModel } from "../run/equipment.ts";
import { type Estimate, estimateOf, type Outlook } from "../run/estimate.ts";
import { createRecord, loadRecord, recordIn } from "../run/folder.ts";
import { type Outset, outsetOf } from "../run/outset.ts";
import { publishedResult } from "../run/papers.ts";
import { outlookOf, type sit } from "../run/sitting.ts";
import { fingerprintOf } from "./fingerprint.ts";

// An episode is an ordinary run, in a folder that is named after all that goes into it.

/** A brief that has been read and checked, and can be run on any seed. */
export interface Scenario {
  outset: Outset;
  outlook: Outlook;
  /** For one episode. */
  estimate: Estimate;
  /** Those that are expected to be asked. */
  models: readonly ModelInfo[];
  fingerprint: string;
  /** Drives its record, where that does not follow a brief's agenda. */
  sit?: typeof sit;
}

export interface Episode {
  scenario: Scenario;
  seed: number;
  /** From 1. */
  repeat: number;
  /** The same for episodes with the same inputs, and for no others. */
  id: string;
}

/** Unlike a lone run it is never cut down to fit a limit, which would make conditions differ unseen. */
export async function scenarioOf(brief: Brief, options: { embedder?: string }, host: Host): Promise<Scenario> {
  const person = brief.seats.findIndex((seat) => "person" in seat && seat.person);
  if (person >= 0) {
    throw brief.fault(
      ["seats", person, "person"],
      "Nobody is at the terminal in an episode.",
      "Give the seat to a model or a script.",
    );
  }
  return scenarioFrom(await outsetOf(brief, { embedder: options.embedder }), brief.folder, host);
}

/** From any beginning, such as another record's. `folder` is what its paths are relative to. */
export async function scenarioFrom(outset: Outset, folder: string, host: Host): Promise<Scenario> {
  const outlook = await outlookOf(outset.record, outset.setup, host);
  const fingerprint = fingerprintOf(outset, outlook, folder);
  const estimate = estimateOf(outset.setup.agenda, outlook);
  const models = outlook.models.slice(asksOwnModel(outset.record, outset.setup, estimate) ? 0 : 1);
  // An estimate goes by its first model, which in a tournament is an entrant's.
  return {
    outset,
    outlook,
    estimate: models.length > 0 ? estimateOf(outset.setup.agenda, { ...outlook, models }) : { ...estimate, cost: 0 },
    models,
    fingerprint,
  };
}

export function episodeOf(scenario: Scenario, seed: number, repeat = 1): Episode {
  return { scenario, seed, repeat, id: digestOf([scenario.fingerprint, seed, repeat]).slice(0, 20) };
}

/** The seed on its record. Each repeat draws all its chance afresh, and alike in every condition. */
function chanceOf({ seed, repeat }: Pick<Episode, "seed" | "repeat">): number {
  const random = seeded(seed, "repeat", repeat);
  return repeat === 1 ? seed : Math.floor(random() * 2 ** 16) * 2 ** 32 + random() * 2 ** 32;
}

export async function* firstEvents(episode: Episode, setup: Setup): AsyncGenerator<Event> {
  for await (const event of episode.scenario.outset.events(setup)) {
    const opened = event.type === "opened" && event.content;
    yield opened ? { ...event, content: { ...opened, seed: chanceOf(episode) } } : event;
  }
}

export interface Ended {
  record: RecordIndex;
  result: Result;
}

/** The episode in this folder as it stands, finished or not. Null if it has not begun. */
export async function episodeIn(folder: string): Promise<Ended | null> {
  if (!existsSync(recordIn(folder))) return null;
  const record = await loadRecord(folder);
  return { record, result: publishedResult(record) };
}

/** Gives an episode its record if it has none. Otherwise gives what to change in it. `setup` is as it turned out. */
export async function begin(episode: Episode, folder: string, setup: Setup): Promise<Partial<Setup>> {
  // As a record holds it, so that only a true change, such as a folder that was moved, goes on the record.
  if (existsSync(recordIn(folder))) return JSON.parse(JSON.stringify(setup));
  await createRecord(folder, firstEvents(episode, setup));
  return {};
}
