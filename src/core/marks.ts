import type { Form } from "./forms.ts";
import type { Spelled } from "./words.ts";

export type ClosedForm = Spelled<Extract<Form, { options: unknown }>>;

/**
 * How far an answer favours each of its form's options, in the form's order, from 0 to 1. A ranking gives the share of
 * the other options that each beats, a tie counting half.
 */
export function marksOf(form: ClosedForm, value: unknown): number[] {
  const ids = form.options.map(({ id }) => id);
  if (form.kind === "choice") return ids.map((id) => Number([value].flat().includes(id)));
  if (form.kind === "ranking") {
    const tiers = value as string[][];
    const tierOf = new Map(tiers.flatMap((tier, place) => tier.map((id) => [id, place])));
    const places = ids.map((id) => tierOf.get(id) ?? tiers.length);
    const beaten = (own: number): number => places.reduce((all, other) => all + (Math.sign(other - own) + 1) / 2, -0.5);
    return places.map((own) => (ids.length > 1 ? beaten(own) / (ids.length - 1) : 1));
  }
  const amounts = ids.map((id) => (value as Record<string, number>)[id] ?? 0);
  if (form.kind === "rating") return amounts.map((points) => points / (form.scale.length - 1));
  const most = (form.cost === "quadratic" ? Math.sqrt(form.budget) : form.budget) || 1;
  return amounts.map((amount) => (form.signed ? (1 + amount / most) / 2 : amount / most));
}
