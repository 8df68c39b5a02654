import { isObject } from "../../core/json.ts";
import type { RecordIndex } from "../../core/record.ts";
import { rowsIn } from "../../procedures/opinions/crowd.ts";
import { placesIn } from "../../report/proceedings/matters.ts";
import type { Sounding } from "../../report/proceedings/soundings.ts";

export const [MIDDLE, TOP] = [2, 4];

/** What someone made of a text, from 0 (firmly against, or last) to 4. */
export interface Score {
  label: string;
  score: number;
}

/** In the order of the form's options. A choice says nothing of what it passes over, and an allocation is not read. */
export function scoresIn({ form }: Pick<Sounding, "form">, value: unknown): (Score & { id: string })[] {
  const places =
    form.kind === "ranking" && Array.isArray(value) ? placesIn(value, form.options.length).given : undefined;
  const scoreOf = (id: string): number | undefined => {
    if (form.kind === "rating" && isObject(value)) return (TOP * Number(value[id])) / (form.scale.length - 1);
    if (form.kind === "choice") return Array.isArray(value) && value.includes(id) ? TOP : undefined;
    const place = places?.get(id);
    return place === undefined ? undefined : TOP * (1 - place / (form.options.length - 1));
  };
  return form.options.flatMap(({ id, label }) => {
    const score = scoreOf(id);
    return score === undefined || Number.isNaN(score) ? [] : [{ id, label, score }];
  });
}

/** The ratings that a respondent brought. */
export function ratingsBrought(record: RecordIndex, id: string): Score[] {
  const seat = record.seats.get(id);
  const rows = seat ? record.spell(rowsIn(record.brought(seat, "ratings")?.parts)) : [];
  return rows.map(([label, score]) => ({ label: String(label), score: Number(score) }));
}
