import type { Reading } from "../../core/answers.ts";
import { ModelError } from "../../core/errors.ts";
import type { Prompt, SeatModel } from "../../core/participant.ts";

/** Labels that procedures give to opinion groups. */
export const GROUP_LABEL = /\bGroup [A-Z]{1,2}\b/g;

/** A shorter name could be any word or letter, so it counts only where it stands alone. */
const DISTINCT = 3;

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** Splits text into what lies between the names, at even places, and the names. */
function splitterFor(names: Iterable<string>): (text: string) => string[] {
  const ways = [...names].sort((a, b) => b.length - a.length).map(escaped);
  const pattern = new RegExp(`(?<=^|[^\\p{L}\\p{N}]|\\\\n)(${ways.join("|")})(?![\\p{L}\\p{N}])`, "u");
  return (text) => (ways.length > 0 ? text.split(pattern) : [text]);
}

/**
 * The model, reading each of these names as another, and with what it writes put back. So the record and the other
 * seats have the true names, and the recorded prompts show what the model was given.
 */
export function renaming<Model extends SeatModel>(model: Model, names: ReadonlyMap<string, string>): Model {
  const back = new Map(Array.from(names, ([name, other]) => [other, name]));
  const split = splitterFor([...names.keys()].filter(({ length }) => length >= DISTINCT));
  const splitBack = splitterFor(back.keys());
  const inText = (text: string): string =>
    split(text)
      .map((piece, at) => (at % 2 ? names.get(piece) : piece))
      .join("");

  // People's words stay quotations on either side of a name, since erasing would not find an altered copy.
  function inPart(part: Reading[number]): Reading {
    const isPlain = typeof part === "string";
    const text = isPlain ? part : part.quoted;
    if (!isPlain && names.has(text)) return [{ quoted: names.get(text) as string }];
    const pieces = split(text);
    // A field's name is the reply's key.
    if (pieces.length === 1 || (isPlain && text.startsWith('\nUnder "'))) return [part];
    return pieces.flatMap((piece, at): Reading => {
      if (at % 2) return [names.get(piece) as string];
      const isOwn = isPlain && (!text.includes('"') || piece.includes('"'));
      return piece === "" ? [] : [isOwn ? piece : { quoted: piece }];
    });
  }
  const inPrompt = (prompt: Prompt): Prompt => prompt.map((one) => ({ ...one, parts: one.parts.flatMap(inPart) }));
  const words = new Set([...names.keys()].flatMap((name) => name.split(" ")));

  const { write, weigh } = model;
  return {
    ...model,
    async write(stage, prompt, request) {
      const { opening, schema } = request;
      const written = await write(stage, inPrompt(prompt), { ...request, opening: opening && inText(opening) });
      const spelt = (name: string): string => (schema ? JSON.stringify(name).slice(1, -1) : name);
      const pieces = splitBack(written.text).map((piece, at) => (at % 2 ? spelt(back.get(piece) as string) : piece));
      return { ...written, text: pieces.join("") };
    },
    weigh:
      weigh &&
      (async (stage, prompt, request) => {
        // Whoever asks by name then asks by letter.
        if (request.opening !== undefined && request.labels.some((label) => words.has(label)))
          throw new ModelError("failed", "The options cannot be told apart by names that are hidden.");
        const questions = request.questions.map((question) => question.flatMap(inPart));
        return weigh(stage, inPrompt(prompt), { ...request, questions });
      }),
  };
}
