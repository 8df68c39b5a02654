import type { LlamaModel } from "node-llama-cpp";
import type { Host } from "../core/model.ts";
import { nameIn } from "../models/local/choose.ts";
import { localModelFile } from "../models/local/file.ts";
import { chatEncoder, plainTokens } from "../models/local/prompt.ts";
import { sharedLlama } from "../models/local/runtime.ts";
import { spellLabels } from "../models/local/weigh.ts";
import { openingStem } from "../models/local/write.ts";
import type { Exchange } from "./coaching/attempts.ts";

// Examples become tokens here, by the runtime's own rules. So the model learns from just what it will be given, and
// no text in an example can pass for one of the template's markers.

export interface Tokens {
  prompt: number[];
  reply: number[];
}

export type Tokenise = (exchange: Exchange) => Tokens;

function tokeniser(model: LlamaModel, name: string): Tokenise {
  const encode = chatEncoder(model, name);
  const end = model.tokens.eot ?? model.tokens.eos;
  return ({ messages, opening, reply, pick }) => {
    if (pick) {
      // One label alone is always told apart, and is spelled as it is among the others.
      const spelt = spellLabels(model, pick.labels.slice(pick.at, pick.at + 1), opening);
      const ways = spelt.spellings[0] ?? [];
      return {
        prompt: encode(messages, spelt.opening),
        reply: /\S$/.test(spelt.opening) ? ways.slice(-1) : ways.slice(0, 1),
      };
    }
    const stem = reply.startsWith(openingStem(opening)) ? openingStem(opening) : "";
    return {
      prompt: encode(messages, stem),
      reply: [...plainTokens(model, reply.slice(stem.length)), ...(end === null ? [] : [end])],
    };
  };
}

export async function withTokeniser<T>(
  spec: string,
  host: Host,
  work: (tokenise: Tokenise) => T | Promise<T>,
): Promise<T> {
  const name = nameIn(spec) ?? "";
  const modelPath = await localModelFile(name, host);
  const model = await (await sharedLlama(host)).loadModel({ modelPath, vocabOnly: true });
  try {
    return await work(tokeniser(model, name));
  } finally {
    await model.dispose();
  }
}

/** The tokens of calls that are learnt together, with what each shares with the one before counted once. */
export function distinctTokens(calls: readonly Tokens[]): number {
  const rows = calls.map(({ prompt, reply }) => [...prompt, ...reply]);
  return rows.reduce((total, row, at) => {
    const parting = row.findIndex((token, place) => token !== rows[at - 1]?.[place]);
    return total + (parting < 0 ? 0 : row.length - parting);
  }, 0);
}
