import { modelAgent } from "../../../agents/agent.ts";
import type { Reading } from "../../../core/answers.ts";
import type { Form } from "../../../core/forms.ts";
import type { SeatModel, Tools } from "../../../core/participant.ts";
import type { Spelled } from "../../../core/words.ts";
import { pure } from "../../../games/game.ts";
import { sum } from "../../../maths/statistics.ts";
import { attempt, type Exchange } from "../../coaching/attempts.ts";
import { lettersIn } from "../../coaching/tutor.ts";
import type { Question } from "./answers.ts";
import { type Verdict, verdictsIn, worthsOf } from "./verdicts.ts";

// The person in the model's place: their proxy asks as it always does, and gets their own replies.

const FREE = { version: "person", usage: { input: 0, output: 0 } };

/** The label that the person would give to one question of a weighing, if their answer says. */
function labelFor(verdict: Verdict, asked: Reading, question: Reading, labels: readonly string[]): string | undefined {
  const [{ form }, worths, [about]] = [verdict, worthsOf(verdict), question];
  if (typeof about !== "object") return lettersIn(asked).get(form.options[worths.indexOf(1)]?.label ?? "");
  const worth = worths[form.options.findIndex(({ label }) => label === about.quoted)] as number;
  if (form.kind === "rating" && !labels.includes("Yes")) return String(Math.round(worth) + 1);
  // A long scale is asked by its ends, in a way that no one rating answers.
  if (form.kind === "rating") return undefined;
  if (form.kind !== "ranking") return worth > 0 ? "Yes" : "No";
  const lead = sum(worths.map((other) => Math.sign(worth - other)));
  return lead === 0 ? undefined : lead > 0 ? "Yes" : "No";
}

/** As a model fills in a questionnaire. */
function sheetOf(form: Spelled<Form>, value: unknown, letters: ReadonlyMap<string, string>): unknown {
  if (form.kind === "fields") {
    const filled = Object.entries(form.fields).map(([name, field]) => [
      name,
      sheetOf(field, Object(value)[name], letters),
    ]);
    return Object.fromEntries(filled);
  }
  if (!("options" in form)) return value;
  const worths = worthsOf({ form, value });
  const cells = form.options.map(({ label }, at) => [letters.get(label) ?? "", worths[at] as number] as const);
  if (form.kind === "choice") {
    const chosen = cells.flatMap(([letter, worth]) => (worth > 0 ? letter : [])).sort();
    return form.least === 1 && form.most === 1 ? chosen[0] : chosen;
  }
  const cellOf = (worth: number): string | number => {
    if (form.kind === "allocation") return worth;
    if (form.kind === "rating") return String(Math.round(worth) + 1);
    return String(worth === 0 ? 0 : (value as string[][]).length - worth + 1);
  };
  const inOrder = cells.toSorted(([a], [b]) => a.length - b.length || a.localeCompare(b));
  return Object.fromEntries(inOrder.map(([letter, worth]) => [letter, cellOf(worth)]));
}

function standingIn(model: SeatModel, { ask: { form }, value }: Question): SeatModel {
  // Each field is weighed in one call, in order.
  const waiting = verdictsIn(form, value);
  return {
    ...model,
    async write(_, prompt) {
      const sheet = sheetOf(form, value, lettersIn(prompt.at(-1)?.parts ?? []));
      return { ...FREE, text: JSON.stringify(form.kind === "fields" ? sheet : { answer: sheet }) };
    },
    weigh:
      model.weigh &&
      (async (_, prompt, { questions, labels }) => {
        const verdict = waiting.shift() as Verdict;
        const chances = questions.map((question) => {
          const label = labelFor(verdict, prompt.at(-1)?.parts ?? [], question, labels);
          return label ? pure(labels.length, labels.indexOf(label)) : labels.map(() => 1 / labels.length);
        });
        return { ...FREE, chances };
      }),
  };
}

/** The calls that a proxy makes to its chat model for this question, each with the person's reply. */
export async function exchangesFor(question: Question, tools: Tools): Promise<Exchange[]> {
  const { ask, view } = question;
  return (await attempt({ agent: modelAgent, ask, view, tools }, (model) => standingIn(model, question))).exchanges;
}
