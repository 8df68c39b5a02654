import { asSent } from "../../../agents/parts.ts";
import { Unfit } from "../../../core/answers.ts";
import { ModelError } from "../../../core/errors.ts";
import type { Message, Model, ModelSettings } from "../../../core/model.ts";
import type { Prompt, Tools } from "../../../core/participant.ts";
import type { Instruments } from "../../../core/procedure.ts";
import { seeded } from "../../../maths/random.ts";
import { describeModel } from "../../../models/open.ts";
import { isLocal } from "../../../models/spec.ts";
import { type Choice, Workbench } from "../../../run/instruments.ts";
import { Models } from "../../../run/models.ts";
import type { Shop } from "../../shop.ts";

// The engine's agent outside any run. Nothing is recorded, so people's words get no further copies.

export const messagesIn = (prompt: Prompt): Message[] =>
  prompt.map(({ role, parts }) => ({ role, content: asSent(parts) }));

/** A hosted model is only ever described: nobody agreed to their words being sent to it from here. */
async function unreachable(settings: ModelSettings, { attendant }: Shop): Promise<Model> {
  return {
    info: await describeModel(settings, attendant),
    countTokens: (text) => Math.ceil(Buffer.byteLength(text) / 3),
    write: () => Promise.reject(new RangeError("A hosted model is not called for this signal.")),
    close: async () => {},
  };
}

export interface Seating {
  isSmall: boolean;
  /** `key` decides the order of options. With `asCapable`, a small model is asked as a capable one is. */
  toolsFor(key: string, asCapable?: boolean): Tools;
}

export async function withSeating<T>(
  settings: ModelSettings,
  encoders: Choice,
  shop: Shop,
  work: (seating: Seating) => Promise<T>,
): Promise<T> {
  const { attendant, means } = shop;
  const { signal = new AbortController().signal } = attendant;
  const [models, workbench] = [new Models(attendant), new Workbench(encoders, attendant)];
  models.limit(1, means.caps.maxCalls ?? null, 0);
  const instruments: Instruments = { ...workbench.instruments(() => {}), forecast: async (all) => all.map(() => null) };
  try {
    const model = await (isLocal(settings.spec) ? models.open(settings) : unreachable(settings, shop));
    const { info, weigh } = model;
    const toolsFor: Seating["toolsFor"] = (key, asCapable = false) => {
      signal.throwIfAborted();
      return {
        signal,
        random: seeded(means.seed, key),
        note() {},
        derive: async (_, made) => made(instruments),
        model: async () => ({
          info: { ...info, small: info.small && !asCapable },
          countTokens: (text) => model.countTokens(text),
          write: (_, prompt, rest) => model.write({ ...rest, messages: messagesIn(prompt), seed: means.seed }, signal),
          weigh:
            weigh &&
            ((_, prompt, rest) =>
              weigh({ ...rest, messages: messagesIn(prompt), questions: rest.questions.map(asSent) }, signal)),
        }),
      };
    };
    return await work({ isSmall: info.small, toolsFor });
  } finally {
    await Promise.all([models.close(), workbench.close()]);
  }
}

/** For `catch`. What does not fit the model is left out, and a note says so. */
export const leftOutBy =
  (shop: Shop) =>
  (error: unknown): undefined => {
    if (!(error instanceof Unfit || (error instanceof ModelError && error.fault === "too-long"))) throw error;
    shop.notes.add("Some answers were left out, because they do not fit the model's context or its forms.");
  };
