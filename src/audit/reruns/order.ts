import { letterFor } from "../../agents/questionnaire.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { rounded } from "../../maths/statistics.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { count, percent, points } from "../../report/phrases.ts";
import { notChecked } from "../examiner.ts";
import { exhibit, howOften } from "../phrases.ts";
import { settingFor } from "./checks.ts";
import { type Place, type Places, placesIn } from "./places.ts";
import { showingsIn, straightLiner } from "./showings.ts";

const CHECK = "order-bias";

/** Answers that could hide a greater leaning than this have not been cleared. */
const WIDEST_REACH = 0.36;

export const placeInWords = ({ place }: Pick<Place, "place">): string =>
  place === 0 ? "shown first" : place === "last" ? "shown last" : `shown under the letter ${letterFor(place)}`;

function verdictOn({ places, favoured, reach }: Places): Verdict {
  const shown = favoured ?? places[0];
  if (!shown) return notChecked(CHECK, "Every answer gave all its options the same mark.");
  const seen =
    `The option ${placeInWords(shown)} came top in ${percent(shown.share)} of ${count(shown.lists, "answer")}. ` +
    `Options are shuffled for each answer, so about ${percent(shown.chance)} would be fair.`;
  if (!favoured && reach > WIDEST_REACH)
    return notChecked(CHECK, `${seen} So few answers cannot tell a leaning from luck.`);
  const rows = places.map((one) => [
    placeInWords(one).replace("shown", "Shown"),
    String(one.lists),
    percent(one.share),
    percent(one.chance),
  ]);
  const { lists: answers, place, share, chance, p } = shown;
  return {
    check: CHECK,
    flagged: favoured !== null,
    evidence: favoured
      ? `${seen} Chance gives that ${howOften(p)}. ${settingFor("order")}`
      : `${seen} No place or letter stands out. A leaning of less than ${points(reach)} could have been missed.`,
    exhibits: exhibit("How often each place came top.", ["Option", "Answers", "Came top", "If fair"], rows),
    figures: { answers, place, share: rounded(share), chance: rounded(chance), p: rounded(p, 6) },
  };
}

/** One for each model, from the prompts and answers that these records hold. `strictness` divides the test's level. */
export function orderVerdicts(records: readonly RecordIndex[], seed: number, strictness = 1): Verdict[] {
  const [models, liner] = [groupBy(records.flatMap(showingsIn), ({ model }) => model), straightLiner(records)];
  const verdicts = new Map(
    Array.from(models, ([model, shown]) => {
      const lists = shown.map(({ marks }) => marks);
      return [model, verdictOn(placesIn(lists, seeded(seed, CHECK, model), strictness * models.size))];
    }),
  );
  if (liner && !verdicts.get(liner.model)?.flagged) {
    const { model, replies, boxes } = liner;
    const evidence =
      `The model took the first value on offer in every one of ${count(boxes, "box", "boxes")}, over ` +
      `${count(replies, "answer")}, whatever the option. Its answers may say nothing of the options. Try another model.`;
    verdicts.set(model, { check: CHECK, flagged: true, evidence, figures: { answers: replies, boxes } });
  }
  return Array.from(verdicts, ([about, verdict]) => (verdicts.size > 1 ? { ...verdict, about } : verdict));
}
