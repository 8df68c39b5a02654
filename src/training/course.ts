import type { ZodType } from "zod";
import type { Host, ModelSettings } from "../core/model.ts";
import type { Episode } from "../experiments/episode.ts";
import type { Sample } from "../experiments/figures.ts";
import type { TrainingFile, Tuning } from "../formats/training.ts";
import type { DataSet } from "../report/training/shape.ts";
import type { Shop } from "./shop.ts";

// What a signal must give, for `train.ts` to carry it out and report on it.

export interface Request {
  training: TrainingFile;
  /** From the command line, in the place of the file's. */
  model?: string;
  embedder?: string;
  seed: number;
  /** Nothing is trained, so the model need not be one that can be. */
  dataOnly: boolean;
  host: Host;
}

/** The model before its training. */
export interface Base {
  spec: string;
  /** For a chat model: how it is run in the test. */
  settings?: ModelSettings;
  billions: number;
  /** Its checkpoint, which is downloaded if need be. */
  folder(host: Host): Promise<string>;
}

export interface Mark {
  name: string;
  /** One value for each unseen case. */
  sample: Sample;
  /** What a rule with no model gets, to compare with. No training changes it. */
  isYardstick?: true;
}

/** A training that has been checked, with nothing yet written, downloaded or sent. */
export interface Course {
  base: Base;
  /** What is done to the model, in a sentence. */
  method: string;
  /** All that decides its data, as JSON. A folder is carried on only while this stays the same. */
  identity: unknown;
  /** What to tell someone whose folder has another identity. */
  ifChanged?: string;
  cases: { train: number; test: number };
  /** For the estimate: the episodes that are played, and those whose like are learnt in each epoch. */
  workload: {
    played: readonly Episode[];
    learnt: readonly Episode[];
    /** Of tests and of learning that are not episodes. */
    seconds?: { tests: number; epoch: number };
    /** What the tests ask of a chat model outside any episode. */
    asked?: { calls: number; input: number };
  };
  notes: string[];
  /** The result is a chat model for `local:`, so its general answers are checked and it can enter cross-play. */
  isChat: boolean;
  /** How to use the result, which lies in this folder. */
  usage(folder: string): string;
  /** Builds the data set, and writes it to the shop's `data`. Null where it is made as the training goes. */
  gather(shop: Shop): Promise<DataSet | null>;
  /** Comes after `gather`, and leaves the result in the shop's `model`. It may give the data set that it made. */
  fit(shop: Shop): Promise<DataSet | undefined>;
  /** On the unseen cases, for the base or for the result in the folder `tuned`. The first is the main one, from 0 to 1. */
  examine(shop: Shop, tuned: string | null): Promise<Mark[]>;
}

export interface Signal<Settings = unknown> {
  name: string;
  settings: ZodType<Settings>;
  /** Where the file does not say. */
  usual: Tuning;
  plan(settings: Settings, request: Request): Promise<Course>;
}

export const defineSignal = <Settings>(signal: Signal<Settings>): Signal<Settings> => signal;
