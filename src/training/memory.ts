import type { Host } from "../core/model.ts";
import type { TrainingFile } from "../formats/training.ts";
import { rounded } from "../maths/statistics.ts";
import { mainMemory, readHardware } from "../models/local/shortlist.ts";
import type { Base } from "./course.ts";

// How much of a training fits in memory at once.

/** Python and its libraries, and the engine with a model of its own beside them. */
const RUNTIME_GIGABYTES = 1.5;
/** Weights in 32 bits, and a copy in 16 while they are written out. */
const BYTES_A_WEIGHT = 6;
/** What the backward pass keeps of a token, for a billion weights. It grows with depth times width, so with their root. */
const GIGABYTES_A_TOKEN = 0.0045;
/** A short prompt and its reply. */
export const FEWEST_TOKENS = 512;

export interface Room {
  /** How many tokens can be learnt from at once. Throws if that is less than `fewest`. */
  tokens(fewest: number): number;
}

export async function roomFor({ spec, billions }: Base, training: TrainingFile, host: Host): Promise<Room> {
  const hardware = await readHardware(host);
  const has = training.gigabytes ?? (hardware.gpu === "discrete" ? hardware.gigabytes : mainMemory() / 1e9);
  const [fixed, each] = [RUNTIME_GIGABYTES + BYTES_A_WEIGHT * billions, GIGABYTES_A_TOKEN * Math.sqrt(billions)];
  return {
    tokens(fewest) {
      const needed = fixed + fewest * each;
      if (needed <= has) return Math.floor((has - fixed) / each);
      const where = training.gigabytes ? '"gigabytes" allows' : "this machine has";
      throw training.fault(
        [training.gigabytes ? "gigabytes" : "model"],
        `There is too little memory. Training ${spec} on ${fewest} tokens at a time needs about ${rounded(needed, 1)} GB, and ${where} ${rounded(has, 1)}.`,
        "Choose a smaller model or shorter prompts, or a machine with more memory.",
      );
    },
  };
}
