import { type ReactNode, useId, useState } from "react";
import { numeral, t, worded } from "../language.ts";
import { type FormOf, type Numbers, own } from "./draft.ts";
import { Group, type WidgetProps } from "./field.tsx";

export function RankingWidget(props: WidgetProps<FormOf<"ranking">, Numbers>): ReactNode {
  const { form, draft, onChange, faults, path, optional } = props;
  const name = useId();
  const [hasSwapped, setSwapped] = useState(false);
  const places = form.options.map((_, index) => index + 1);
  const hint = [
    t("Give each a place. 1 is best."),
    form.ties && t("Options can share a place."),
    form.omissions && t("You can leave some out."),
  ];

  /** Without ties, whichever held the place takes the one that was given up. Place 0 is none. */
  function put(id: string, place: number): void {
    const holder = form.ties ? undefined : Object.keys(draft).find((other) => other !== id && draft[other] === place);
    const next = { ...draft, [id]: place, ...(holder !== undefined && { [holder]: own(draft, id) ?? 0 }) };
    setSwapped(holder !== undefined);
    onChange(Object.fromEntries(Object.entries(next).filter(([, at]) => at > 0)));
  }

  return (
    <Group prompt={form.prompt} optional={optional} hint={hint.filter(Boolean).join(" ")} fault={faults[path]}>
      {form.options.map(({ id, label }, index) => (
        <div key={id} className={label.length > 60 ? "line long" : "line"}>
          <label htmlFor={`${name}${index}`} dir="auto">
            {worded(label)}
          </label>
          <select
            id={`${name}${index}`}
            value={own(draft, id) ?? 0}
            onChange={(event) => put(id, Number(event.target.value))}
          >
            <option value={0}>{form.omissions ? t("Left out") : t("No place yet")}</option>
            {places.map((place) => (
              <option key={place} value={place}>
                {place === 1 ? t("1 (best)") : numeral(place)}
              </option>
            ))}
          </select>
        </div>
      ))}
      <p className="hint" role="status">
        {hasSwapped && t("Another option had that place, so the two have swapped.")}
      </p>
    </Group>
  );
}
