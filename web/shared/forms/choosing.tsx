import { type ReactNode, useId } from "react";
import { t, worded } from "../language.ts";
import { numbered } from "../parts.tsx";
import { type FormOf, howMany, type Numbers, own } from "./draft.ts";
import { Group, type WidgetProps } from "./field.tsx";

export function ChoiceWidget(props: WidgetProps<FormOf<"choice">, string[]>): ReactNode {
  const { form, draft, onChange, faults, path } = props;
  const name = useId();
  const isSingle = form.most === 1;
  const optional = props.optional || form.least === 0;
  const toggle = (id: string): string[] => (draft.includes(id) ? draft.filter((one) => one !== id) : [...draft, id]);
  const hint = isSingle || faults[path] ? undefined : howMany(form);
  return (
    <Group prompt={form.prompt} optional={optional} hint={hint} fault={faults[path]}>
      {form.options.map(({ id, label }) => (
        <label key={id} className="option">
          <input
            type={isSingle ? "radio" : "checkbox"}
            name={name}
            checked={draft.includes(id)}
            onChange={() => onChange(isSingle ? [id] : toggle(id))}
          />
          <span dir="auto">{worded(label)}</span>
        </label>
      ))}
      {isSingle && optional && (
        <button type="button" className="link" onClick={() => onChange([])}>
          {t("Clear my choice")}
        </button>
      )}
    </Group>
  );
}

export function RatingWidget(props: WidgetProps<FormOf<"rating">, Numbers>): ReactNode {
  const { form, draft, onChange, faults, path, optional } = props;
  const name = useId();
  const isShort = form.scale.every((point) => point.length <= 3);
  return (
    <Group prompt={form.prompt} optional={optional}>
      {form.options.map(({ id, label }, index) => (
        <Group key={id} prompt={label} className="rated" fault={faults[`${path}/${index}`]}>
          <div className={isShort ? "scale short" : "scale"}>
            {numbered(form.scale).map(([point, called]) => (
              <label key={point} className="option">
                <input
                  type="radio"
                  name={`${name}${index}`}
                  checked={own(draft, id) === point}
                  onChange={() => onChange({ ...draft, [id]: point })}
                />
                <span dir="auto">{worded(called)}</span>
              </label>
            ))}
          </div>
        </Group>
      ))}
    </Group>
  );
}
