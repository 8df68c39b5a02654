import type { Form } from "../../core/forms.ts";
import type { Spelled } from "../../core/words.ts";
import { situationIn } from "../../procedures/scenario/knowledge.ts";
import { WAIT } from "../../procedures/scenario/prompts.ts";
import { anyOf, type Script } from "./strategy.ts";

// Scripts for a scenario's stakeholders and its referee.

/** Answers each choice with `pick`, and each text with the reason. */
function filled(form: Spelled<Form>, pick: (ids: string[]) => string | undefined, reason: string): unknown {
  if (form.kind === "choice") return pick(form.options.map(({ id }) => id));
  if (form.kind !== "fields") return reason;
  return Object.fromEntries(Object.entries(form.fields).map(([name, field]) => [name, filled(field, pick, reason)]));
}

/** Takes the action that gains it most within the period, and waits if none gains. As referee it changes nothing. */
export const rehearsesByStakes: Script = (ask, _, { random }) => {
  const situation = situationIn(ask);
  if (!situation) return undefined;
  const { worth } = situation;
  if (!worth) return filled(ask.form, (ids) => ids.find((id) => id === "0" || id === "no"), "");
  const most = Math.max(...worth.map(({ points }) => points));
  const best = worth.filter(({ points }) => points === most).map(({ action }) => action);
  return filled(ask.form, () => (most > 1e-9 ? anyOf(best, random) : WAIT.id), "It serves our stakes best for now.");
};

export const rehearsesAtRandom: Script = (ask, _, { random }) =>
  situationIn(ask) && filled(ask.form, (ids) => anyOf(ids, random), "Chosen at random.");
