import { type Reading, Unfit } from "../../core/answers.ts";
import { ModelError } from "../../core/errors.ts";
import type { Form } from "../../core/forms.ts";
import type { Prompt, SeatModel, Tools } from "../../core/participant.ts";
import type { Ask, View } from "../../core/view.ts";
import type { Spelled } from "../../core/words.ts";
import { writeOut } from "../writing.ts";
import * as say from "./prompts.ts";

/** One seat at one ask. */
export interface Turn {
  ask: Ask;
  view: View;
  tools: Tools;
  model: SeatModel;
}

export type WrittenStage = keyof typeof say.WRITTEN;

/** The most characters that each stage may write. */
export const LENGTHS: Record<"small" | "large", Record<WrittenStage, number>> = {
  small: { reflection: 300, summary: 300, thinking: 300, reasoning: 300 },
  large: { reflection: 480, summary: 800, thinking: 960, reasoning: 480 },
};

/** A thought needs a feel for the options, and a long list of them would crowd out the rest. */
const OPTIONS_NAMED = 12;

/** The model, with its calls recorded under this stage. */
export function staged(model: SeatModel, stage: string): SeatModel {
  const { write, weigh } = model;
  return {
    ...model,
    write: (_, prompt, request) => write(stage, prompt, request),
    weigh: weigh && ((_, prompt, request) => weigh(stage, prompt, request)),
  };
}

/** The model failed at one reply, and the run can go on. */
export const isLapse = (error: unknown): error is Error =>
  error instanceof Unfit || (error instanceof ModelError && error.fault !== "unavailable");

/** A stage that the model fails at is noted and left out. What stops the run is passed on. */
export async function orLapse<T>(stage: string, tools: Tools, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!isLapse(error)) throw error;
    tools.note("lapse", [`The ${stage} failed. `, error.message]);
    return undefined;
  }
}

/** Has the model write a stage's note after the prompt, and keeps it. */
export function writeNote(stage: WrittenStage, prompt: Prompt, { model, tools }: Turn): Promise<string | undefined> {
  const { small } = model.info;
  const wording = say.WRITTEN[stage];
  return orLapse(stage, tools, async () => {
    const written = (await writeOut(staged(model, stage), prompt, {
      kind: "text",
      prompt: wording.prompt,
      maxLength: LENGTHS[small ? "small" : "large"][stage],
      ...(small && model.weigh && { opening: wording.opening }),
    })) as string;
    // Quoting escapes these marks, and a model that copies its own notes would double the escapes every round.
    const text = written.replace(/\\*"/g, "'");
    tools.note(stage, [text]);
    return text;
  });
}

/** A note as later prompts have it. It is quoted, since it may repeat what others said. */
export const readNote = (stage: WrittenStage, text: string | undefined): Reading =>
  text === undefined ? [] : [say.WRITTEN[stage].heading, { quoted: text }, "\n"];

/** What a form asks, without how to reply. */
export function readTask(form: Spelled<Form>): Reading {
  if (form.kind === "fields") return Object.values(form.fields).flatMap(readTask);
  if (!("options" in form)) return [form.prompt, "\n"];
  const names = form.options
    .slice(0, OPTIONS_NAMED)
    .flatMap(({ label }, at): Reading => [at === 0 ? say.OPTIONS : ", ", { quoted: label }]);
  return [form.prompt, ...names, form.options.length > OPTIONS_NAMED ? ", …\n" : "\n"];
}
