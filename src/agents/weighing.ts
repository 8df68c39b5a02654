import { type Reading, readAnswer } from "../core/answers.ts";
import type { AllocationForm, ChoiceForm, Form, Option, RankingForm, RatingForm } from "../core/forms.ts";
import { meets } from "../core/forms.ts";
import type { Prompt } from "../core/participant.ts";
import type { Spelled } from "../core/words.ts";
import { groupBy, range, ranked } from "../maths/lists.ts";
import { type Random, shuffled } from "../maths/random.ts";
import { rounded, sum } from "../maths/statistics.ts";
import { followedBy } from "./context.ts";
import { inEveryOrder } from "./debias/repeating.ts";
import { pooled, type Rotating, rotationsOf } from "./debias/rotations.ts";
import * as say from "./prompts.ts";
import {
  type Lettered,
  lettered,
  listing,
  type Questionnaire,
  questionnaireFor,
  withLetters,
} from "./questionnaire.ts";
import { drawByName, drawn, type WeighingModel } from "./sampling.ts";
import { fillIn, writeOut } from "./writing.ts";

/** Best first. Options that score the same are tied, if the form allows it. */
export function rankingBy(form: Spelled<RankingForm>, scores: readonly number[]): string[][] {
  const order = ranked(form.options.keys(), (index) => scores[index] as number);
  const tiers = groupBy(order, (index) => (form.ties ? scores[index] : index));
  return Array.from(tiers.values(), (tier) => tier.map((index) => form.options[index]?.id as string));
}

/** The options that score above `bar`, best first, or as many more or fewer as the form demands. */
export function choiceBy(form: Spelled<ChoiceForm>, scores: readonly number[], bar: number): string[] {
  const count = Math.min(Math.max(scores.filter((score) => score > bar).length, form.least), form.most);
  return ranked(form.options.entries(), ([index]) => scores[index] as number)
    .slice(0, count)
    .map(([, { id }]) => id);
}

export function byId(options: readonly Option[], numbers: readonly number[]): Record<string, number> {
  return Object.fromEntries(options.map(({ id }, index) => [id, numbers[index] as number]));
}

/** Small models count badly, so the model says how much it wants each option and the budget is shared out here. */
export function allocationBy(form: Spelled<AllocationForm>, wishes: readonly number[]): Record<string, number> {
  const leanings = wishes.map((wish) => (form.signed ? 2 * wish - 1 : wish));
  const cost = (amounts: readonly number[]): number =>
    sum(amounts.map((amount) => (form.cost === "quadratic" ? amount ** 2 : Math.abs(amount))));
  const share = form.budget / (cost(leanings) || Number.POSITIVE_INFINITY);
  const exact = leanings.map((leaning) => leaning * (form.cost === "quadratic" ? Math.sqrt(share) : share));
  let amounts = exact.map((amount) => Math.trunc(amount) || 0);
  for (const index of ranked(exact.keys(), (i) => Math.abs(exact[i] as number) % 1)) {
    const more = amounts.with(index, (amounts[index] as number) + Math.sign(exact[index] as number));
    if (cost(more) <= form.budget) amounts = more;
  }
  return byId(form.options, amounts);
}

/** For each option, the mean of its labels' values, weighed by their probabilities. */
async function weighEach(
  model: WeighingModel,
  context: Prompt,
  form: { prompt: string; options: readonly Spelled<Option>[] },
  rule: string,
  values: Record<string, number>,
): Promise<number[]> {
  const labels = Object.keys(values);
  const { chances } = await model.weigh("weigh", followedBy(context, [form.prompt, "\n"]), {
    questions: form.options.map(({ label }): Reading => [{ quoted: label }, "\n", rule]),
    labels,
  });
  return chances.map((odds) => rounded(sum(labels.map((label, i) => (values[label] as number) * (odds[i] as number)))));
}

async function weighRating(model: WeighingModel, context: Prompt, form: Spelled<RatingForm>): Promise<number[]> {
  const { scale } = form;
  const top = scale.length - 1;
  if (model.info.small || scale.length > 9) {
    // A small model says yes to most things, so the odds of the scale's two ends are set against each other.
    const { chances } = await model.weigh("weigh", followedBy(context, [form.prompt, "\n"]), {
      questions: form.options.flatMap(({ label }) =>
        [top, 0].map((end): Reading => [{ quoted: label }, "\n", say.wouldYouSay(scale[end] as string)]),
      ),
      labels: ["Yes", "No"],
    });
    const odds = chances.map(([yes = 0, no = 0]) => (yes + 1e-6) / (no + 1e-6));
    return form.options.map((_, i) => rounded(top / (1 + (odds[2 * i + 1] as number) / (odds[2 * i] as number))));
  }
  const points = Object.fromEntries(range(scale.length).map((point) => [String(point + 1), point]));
  return weighEach(model, context, form, `${say.rate(scale)} ${say.ONE_DIGIT}`, points);
}

/** Each option's chance of being picked by its letter: as listed or, if it `rotates`, with each in every place. */
async function weighLetters(
  model: WeighingModel,
  asking: Prompt,
  options: readonly Lettered[],
  rotates: boolean,
): Promise<number[]> {
  const labels = options.map(({ letter }) => letter);
  if (!rotates) {
    const request = { questions: [[say.ONE_LETTER]], labels };
    return (await model.weigh("weigh", followedBy(asking, listing(options)), request)).chances[0] ?? [];
  }
  const orders = rotationsOf(options);
  const questions = orders.map((order) => [...listing(withLetters(order)), say.ONE_LETTER]);
  const { chances } = await model.weigh("weigh", asking, { questions, labels });
  return pooled(orders.map((order, turn) => options.map((one) => chances[turn]?.[order.indexOf(one)] ?? 0)));
}

/**
 * Answers with a model whose token probabilities can be read: it writes only the text, and weighs the rest. A single
 * choice is the likeliest option, or if it `isDrawn` a sample.
 */
async function weighUp(
  model: WeighingModel,
  context: Prompt,
  form: Spelled<Form>,
  how: { random: Random; isDrawn: boolean; rotates: boolean },
): Promise<unknown> {
  const { random, isDrawn, rotates } = how;
  if (form.kind === "text") return writeOut(model, context, form);
  if (form.kind === "list") return fillIn(model, context, form, questionnaireFor(form, random));
  if (form.kind === "rating") return byId(form.options, await weighRating(model, context, form));
  if (form.kind === "fields") {
    const entries: [string, unknown][] = [];
    let soFar = context;
    for (const [name, field] of Object.entries(form.fields)) {
      const condition = form.when?.[name];
      // Other asks make the call all the same, since records that are under way number their calls with it.
      if (isDrawn && condition && !meets(Object.fromEntries(entries), condition)) continue;
      const value = await weighUp(model, soFar, field, how);
      entries.push([name, value]);
      if (field.kind === "text") soFar = followedBy(soFar, [say.YOU_ANSWERED, ...readAnswer(field, value), "\n"]);
      else if (field.kind === "choice") {
        soFar = followedBy(soFar, [field.prompt, " ", say.YOU_ANSWERED, ...readAnswer(field, [value].flat()), "\n"]);
      }
    }
    return Object.fromEntries(entries);
  }
  const isSingle = form.kind === "choice" && form.least === 1 && form.most === 1;
  const named = isSingle && isDrawn ? await drawByName(model, context, form, random, rotates) : undefined;
  if (named !== undefined) return named;
  if (isSingle && form.options.length <= 26) {
    const options = lettered(form.options, random);
    const chances = await weighLetters(model, followedBy(context, [form.prompt, "\n"]), options, rotates);
    if (isDrawn) return options[drawn(chances, model.info.temperature, random)]?.id;
    // Where the places alone decided, all are level, and the first must not win by that.
    const entries = rotates ? shuffled([...options.entries()], random) : options.entries();
    return ranked(entries, ([index]) => chances[index] ?? 0)[0]?.[1].id;
  }
  // A sure model gives many options the same score, and the form's order must not settle those for every seat.
  const options = shuffled(form.options, random);
  const wishes = await weighEach(model, context, { ...form, options }, say.WOULD_YOU_PICK, { Yes: 1, No: 0 });
  if (isSingle && isDrawn) return options[drawn(wishes, model.info.temperature, random)]?.id;
  if (form.kind === "ranking") return rankingBy({ ...form, options }, wishes);
  if (form.kind === "allocation") return allocationBy({ ...form, options }, wishes);
  return choiceBy({ ...form, options }, wishes, 0.5);
}

/** Answers any form, in the way that suits the model. */
export function answerWith(
  model: Rotating,
  context: Prompt,
  form: Spelled<Form>,
  { random, sheet, isDrawn = false }: { random: Random; sheet?: Questionnaire; isDrawn?: boolean },
): Promise<unknown> {
  const { weigh } = model;
  const rotates = model.rotatesIn === form;
  if (weigh) return weighUp({ ...model, weigh }, context, form, { random, isDrawn, rotates });
  if (rotates) return inEveryOrder(model, context, form, random);
  return fillIn(model, context, form, sheet ?? questionnaireFor(form, random));
}
