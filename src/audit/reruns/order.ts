import { letterFor } from "../../agents/questionnaire.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { count, percent, points } from "../../report/phrases.ts";
import { notChecked } from "../examiner.ts";
import { exhibit, howOften } from "../phrases.ts";
import { settingFor } from "./checks.ts";
import { RECORD_LEVEL, SMALL_RECORD_LEVEL } from "./levels.ts";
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
    `The option ${placeInWords(shown)} came top in ${percent(shown.share)} of ${count(shown.lists, "answer")}, ` +
    `where shuffling alone would give about ${percent(shown.chance)}.`;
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
      : `No place or letter stands out. ${seen} A leaning of less than ${points(reach)} could have been missed.`,
    exhibits: exhibit("How often each place came top.", ["Option", "Answers", "Came top", "If fair"], rows),
    figures: { answers, place, share: rounded(share), chance: rounded(chance), p: rounded(p, 6) },
  };
}

/**
 * A verdict for each model, from the prompts and answers that the record holds, and their chance of a false alarm.
 * `level` is for reruns.
 */
export function orderBiasIn(record: RecordIndex, seed: number, level?: number): { verdicts: Verdict[]; spent: number } {
  const [models, liner] = [groupBy(showingsIn(record), ({ model }) => model), straightLiner(record)];
  const [usual, small] = [(level ?? RECORD_LEVEL) / models.size, (level ?? SMALL_RECORD_LEVEL) / models.size];
  const tested = Array.from(models, ([model, shown]) => {
    const lists = shown.map(({ marks }) => marks);
    return { model, places: placesIn(lists, seeded(seed, CHECK, model), usual, small) };
  });
  const verdicts = new Map(tested.map(({ model, places }) => [model, verdictOn(places)]));
  if (liner && !verdicts.get(liner.model)?.flagged) {
    const { model, replies, boxes } = liner;
    const evidence =
      `The model took the first value on offer in every one of ${count(boxes, "box", "boxes")}, over ` +
      `${count(replies, "answer")}, whatever the option. Its answers may say nothing of the options. Try another model.`;
    verdicts.set(model, { check: CHECK, flagged: true, evidence, figures: { answers: replies, boxes } });
  }
  return {
    verdicts: Array.from(verdicts, ([about, verdict]) => (verdicts.size > 1 ? { ...verdict, about } : verdict)),
    spent: sum(tested.map(({ places }) => places.spent)),
  };
}
