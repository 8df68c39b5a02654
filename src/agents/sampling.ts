import type { Reading } from "../core/answers.ts";
import { ModelError } from "../core/errors.ts";
import type { ChoiceForm, Option } from "../core/forms.ts";
import type { Prompt, SeatModel } from "../core/participant.ts";
import type { Spelled } from "../core/words.ts";
import { drawFrom, sharesOf } from "../games/game.ts";
import { groupBy } from "../maths/lists.ts";
import { type Random, shuffled } from "../maths/random.ts";
import { followedBy } from "./context.ts";
import { pooled, rotationsOf } from "./debias/rotations.ts";
import * as say from "./prompts.ts";

export type WeighingModel = SeatModel & Required<Pick<SeatModel, "weigh">>;

/** The place of one of the chances, drawn as a sampler would draw a token at this temperature. */
export function drawn(chances: readonly number[], temperature: number | undefined, random: Random): number {
  const top = Math.max(...chances);
  const weights = chances.map((chance) => (chance === top ? 1 : (chance / top) ** (1 / (temperature ?? 1))));
  return drawFrom(sharesOf(weights), random);
}

const isPlain = ({ label }: Spelled<Option>): boolean => /^[\p{L}\d .,'-]{1,60}$/u.test(label);

/** The words that the names all begin with, and the options by the word that comes next. */
function fork(options: readonly Spelled<Option>[]): { shared: string[]; ways: Map<string, Spelled<Option>[]> } {
  const split = options.map(({ label }) => label.split(" "));
  const [first = []] = split;
  const at = first.findIndex((word, index) => split.some((words) => words[index] !== word));
  return { shared: first.slice(0, at), ways: groupBy(options, ({ label }) => label.split(" ")[at] ?? "") };
}

/** Whether words are likely to begin with different tokens. */
function areTelling(words: readonly string[]): boolean {
  const initials = new Set(words.map((word) => word.slice(0, /^\d/.test(word) ? 1 : 2).toLowerCase()));
  return words.length > 1 && initials.size === words.length && !initials.has("");
}

/**
 * Draws an option as the model would name it, word by word. A small model cannot tie a letter to an action, so
 * shuffled letters would make every player a coin. Undefined where the names cannot be told apart in that way.
 */
export async function drawByName(
  model: WeighingModel,
  context: Prompt,
  form: Spelled<ChoiceForm>,
  random: Random,
  rotates = false,
): Promise<string | undefined> {
  let left = shuffled(form.options, random);
  if (!left.every(isPlain)) return undefined;
  const named = (options: typeof left): Reading => [
    ...options.flatMap(({ label }, at): Reading => [at === 0 ? " " : " or ", { quoted: label }]),
    "\n",
  ];
  const prompt = followedBy(context, [form.prompt, ...(rotates ? [] : named(left))]);
  const questions = rotates ? rotationsOf(left).map((order) => [...named(order), say.NAME_ONE]) : [[say.NAME_ONE]];
  const lead = left.every(({ label }) => label.startsWith("I ")) ? [] : [say.I_CHOOSE];
  try {
    while (left.length > 1) {
      const { shared, ways } = fork(left);
      const labels = [...ways.keys()];
      if (!areTelling(labels)) return undefined;
      const opening = [...lead, ...shared].join(" ");
      const { chances } = await model.weigh("weigh", prompt, { questions, opening, labels });
      const odds = rotates ? pooled(chances) : (chances[0] ?? []);
      left = ways.get(labels[drawn(odds, model.info.temperature, random)] ?? "") ?? [];
    }
    return left[0]?.id;
  } catch (error) {
    if (error instanceof ModelError && error.fault === "failed") return undefined;
    throw error;
  }
}
