import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../../../core/errors.ts";
import { readCheckpointJson } from "../safetensors.ts";

export interface Vocabulary {
  /** The special tokens that open and close an input. */
  start: number;
  end: number;
  /** Token ids, without those two. */
  tokenise(text: string): number[];
}

const tokenizerFile = z.looseObject({
  added_tokens: z.array(z.looseObject({ special: z.boolean().optional() })).default([]),
});

/** The library leaves an id that is no index out of its vocabulary, and still gives it for the token. */
function statedIds(model: unknown): [string, number][] {
  const { vocab } = Object(model);
  return Array.isArray(vocab) ? [] : Object.entries(vocab ?? {});
}

export async function readVocabulary(folder: string, size: number): Promise<Vocabulary> {
  const file = join(folder, "tokenizer.json");
  const definition = await readCheckpointJson(file, tokenizerFile);
  const { Tokenizer } = await import("@huggingface/tokenizers");
  try {
    // With the special tokens left out, a "[SEP]" that someone typed is read as text.
    const added_tokens = definition.added_tokens.filter((token) => !token.special);
    const tokenizer = new Tokenizer({ ...definition, added_tokens }, {});
    const [start, end] = z.tuple([z.number(), z.number()]).parse(tokenizer.encode("").ids);
    // llama.cpp ends the process on an id that it has no row for.
    for (const [token, id] of [...tokenizer.get_vocab(), ...statedIds(definition.model)])
      if (!Number.isInteger(id) || id < 0 || id >= size) throw new Error(`the model lacks "${token}"`);
    return { start, end, tokenise: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids };
  } catch (error) {
    // Where a part is missing, the library stumbles, in words that would tell a user nothing.
    const said = error instanceof TypeError ? "a part of it is missing or damaged" : messageOf(error);
    const cause = error instanceof z.ZodError ? "it does not open and close a text as BERT does" : said;
    throw new InputError(`The tokenizer cannot be used (${cause}).`, { file, fix: "Download or save it again." });
  }
}

/** The fewest pieces of near-equal length that each fit. No tokens make one empty piece. */
export function inPieces(tokens: readonly number[], most: number): number[][] {
  const count = Math.max(1, Math.ceil(tokens.length / most));
  const edge = (index: number): number => Math.floor((index * tokens.length) / count);
  return Array.from({ length: count }, (_, index) => tokens.slice(edge(index), edge(index + 1)));
}
