import { type ReactNode, useId } from "react";
import { t, worded } from "../language.ts";
import { costOf, type FormOf, own } from "./draft.ts";
import { Group, type WidgetProps } from "./field.tsx";

export function AllocationWidget(props: WidgetProps<FormOf<"allocation">, Record<string, string>>): ReactNode {
  const { form, draft, onChange, faults, path, optional } = props;
  const name = useId();
  const left = form.budget - costOf(form, draft);
  const hint = [
    form.cost === "quadratic" && t("An amount costs its square: 2 costs 4, and 3 costs 9."),
    form.signed && t("A negative amount counts against."),
  ];

  function step(id: string, by: number): void {
    const amount = Math.trunc(Number(own(draft, id)) || 0) + by;
    const next = { ...draft, [id]: String(amount) };
    const isAffordable = costOf(form, next) <= Math.max(form.budget, costOf(form, draft));
    if (isAffordable && (form.signed || amount >= 0)) onChange(next);
  }

  return (
    <Group prompt={form.prompt} optional={optional} hint={hint.filter(Boolean).join(" ")} fault={faults[path]}>
      <p className="budget" role="status">
        {left < 0
          ? t("You are over the budget by {n}.", { n: -left })
          : t("Left to spend: {n} of {m}", { n: left, m: form.budget })}
      </p>
      {form.options.map(({ id, label }, index) => (
        <div key={id} className={label.length > 60 ? "line long" : "line"}>
          <label htmlFor={`${name}${index}`} dir="auto">
            {worded(label)}
          </label>
          <span className="stepper">
            <button type="button" aria-label={t("Less for {name}", { name: label })} onClick={() => step(id, -1)}>
              −
            </button>
            <input
              id={`${name}${index}`}
              type="number"
              inputMode={form.signed ? undefined : "numeric"}
              placeholder="0"
              value={own(draft, id) ?? ""}
              onChange={(event) => onChange({ ...draft, [id]: event.target.value })}
            />
            <button type="button" aria-label={t("More for {name}", { name: label })} onClick={() => step(id, 1)}>
              +
            </button>
          </span>
        </div>
      ))}
    </Group>
  );
}
