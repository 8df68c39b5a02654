import type { Form } from "../../core/forms.ts";
import { type ClosedForm, marksOf } from "../../core/marks.ts";
import type { Prompt, SeatModel } from "../../core/participant.ts";
import type { Spelled } from "../../core/words.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { type Random, seeded, shuffled } from "../../maths/random.ts";
import { mean, median, rounded, sum } from "../../maths/statistics.ts";
import { questionnaireIn } from "../questionnaire.ts";
import { fillIn } from "../writing.ts";
import { rotated, turnsFor } from "./rotations.ts";

function mostOptionsIn(form: Spelled<Form>): number {
  if (form.kind === "fields") return Math.max(0, ...Object.values(form.fields).map(mostOptionsIn));
  return form.kind === "list" ? mostOptionsIn(form.item) : form.kind === "text" ? 0 : form.options.length;
}

const within = (value: unknown, name: string): unknown => (value as Record<string, unknown> | null)?.[name] ?? null;

/** The marks of all the closed fields in a row. A field that was not asked has none. */
function allMarks(form: Spelled<Form>, value: unknown): number[] {
  if (form.kind === "fields")
    return Object.entries(form.fields).flatMap(([name, field]) => allMarks(field, within(value, name)));
  if (!("options" in form)) return [];
  return value === null ? form.options.map(() => 0) : marksOf(form, value);
}

const meansOf = (rows: readonly number[][]): number[] =>
  (rows[0] ?? []).map((_, at) => rounded(mean(rows.map((row) => row[at] as number)), 9));

/** The reply that is nearest to the mean of them all. */
function mostTypical(form: Spelled<Form>, replies: readonly unknown[], random: Random): unknown {
  const centre = meansOf(replies.map((reply) => allMarks(form, reply)));
  const nearness = (reply: unknown): number =>
    -rounded(sum(allMarks(form, reply).map((mark, at) => (mark - (centre[at] as number)) ** 2)), 6);
  return ranked(shuffled(replies, random), nearness)[0];
}

function averaged(form: ClosedForm, replies: readonly unknown[], random: Random): unknown {
  const means = meansOf(replies.map((reply) => marksOf(form, reply)));
  const scored = form.options.map(({ id }, at) => ({ id, mark: means[at] as number }));
  if (form.kind === "rating")
    return Object.fromEntries(scored.map(({ id, mark }) => [id, rounded(mark * (form.scale.length - 1))]));
  const best = ranked(shuffled(scored, random), ({ mark }) => mark);
  if (form.kind === "choice")
    return best.slice(0, median(replies.map((reply) => (reply as string[]).length))).map(({ id }) => id);
  if (form.kind === "ranking") {
    const named = new Set(replies.flat(2));
    const tiers = groupBy(
      best.filter(({ id }) => named.has(id)),
      ({ id, mark }) => (form.ties ? mark : id),
    );
    return Array.from(tiers.values(), (tier) => tier.map(({ id }) => id));
  }
  // Cost is convex, so the mean of amounts that fit the budget fits it too, and so does less.
  const amounts = form.options.map(({ id }) => mean(replies.map((reply) => within(reply, id) as number)));
  const whole = amounts.map((amount) => Math.trunc(amount) || 0);
  const costOf = (all: readonly number[]): number =>
    sum(all.map((amount) => Math.abs(amount) ** (form.cost === "quadratic" ? 2 : 1)));
  const spent = mean(replies.map((reply) => costOf(Object.values(reply as Record<string, number>))));
  const remainder = (at: number): number => Math.abs(amounts[at] as number) % 1;
  for (const at of ranked(shuffled(range(whole.length), random), remainder)) {
    const more = (whole[at] as number) + Math.sign(amounts[at] as number);
    if (remainder(at) > 0 && costOf(whole.with(at, more)) <= spent) whole[at] = more;
  }
  return Object.fromEntries(form.options.map(({ id }, at) => [id, whole[at]]));
}

const standsAlone = (form: Spelled<Form>): boolean =>
  form.kind === "fields" ? !form.when && Object.values(form.fields).every(standsAlone) : "options" in form;

/** Words go with the choices that they explain, so a form that has any is answered by one reply, whole. */
function joinedUp(form: Spelled<Form>, replies: readonly unknown[], random: Random): unknown {
  if (!standsAlone(form)) return mostTypical(form, replies, random);
  if (form.kind !== "fields") return averaged(form as ClosedForm, replies, random);
  const partsOf = (name: string): unknown[] => replies.map((reply) => within(reply, name));
  return Object.fromEntries(
    Object.entries(form.fields).map(([name, field]) => [name, joinedUp(field, partsOf(name), random)]),
  );
}

/** Asks once for each rotation of the options, and joins the replies. If one fails the answer does, or it would lean. */
export async function inEveryOrder(
  model: SeatModel,
  context: Prompt,
  form: Spelled<Form>,
  random: Random,
): Promise<unknown> {
  const [turns, key] = [turnsFor(mostOptionsIn(form)), random()];
  const replies: unknown[] = [];
  // Calls are known on the record by their order, so they go one after another.
  for (const turn of range(turns)) {
    const shuffler = seeded(key);
    const sheet = questionnaireIn(form, (options) => rotated(shuffled(options, shuffler), turn, turns));
    replies.push(await fillIn(model, context, form, sheet));
  }
  return turns === 1 ? replies[0] : joinedUp(form, replies, random);
}
