import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { t } from "../language.ts";
import { numbered } from "../parts.tsx";
import { AllocationWidget } from "./allocation.tsx";
import { ChoiceWidget, RatingWidget } from "./choosing.tsx";
import { draftOf, type Fields, type Form, type FormOf, isAsked, isOptional } from "./draft.ts";
import { Group, type WidgetProps } from "./field.tsx";
import { RankingWidget } from "./ranking.tsx";
import { TextWidget } from "./text.tsx";

function FieldsWidget({ form, draft, onChange, faults, path }: WidgetProps<FormOf<"fields">, Fields>): ReactNode {
  return Object.entries(form.fields).map(
    ([name, field], index) =>
      isAsked(form, name, draft) && (
        <Widget
          key={name}
          form={field}
          draft={draft[name]}
          onChange={(next) => onChange({ ...draft, [name]: next })}
          faults={faults}
          path={`${path}/${index}`}
        />
      ),
  );
}

function ListWidget({ form, draft, onChange, faults, path }: WidgetProps<FormOf<"list">, unknown[]>): ReactNode {
  const items = useRef<HTMLDivElement>(null);
  const widgetAt = (index: number, item: Form, optional?: boolean): ReactNode => (
    <Widget
      form={item}
      draft={draft[index]}
      onChange={(next) => onChange(draft.map((one, at) => (at === index ? next : one)))}
      faults={faults}
      path={`${path}/${index}`}
      optional={optional}
    />
  );
  const resize = (next: unknown[]): void => {
    flushSync(() => onChange(next));
    items.current?.lastElementChild?.querySelector<HTMLElement>("textarea, input, select")?.focus();
  };

  if (isOptional(form) && form.item.kind !== "fields") return widgetAt(0, form.item, true);
  return (
    <Group prompt={form.prompt} optional={form.least === 0}>
      <div ref={items}>
        {numbered(draft).map(([index]) => (
          <fieldset key={index} className="item" aria-label={t("Item {n}", { n: index + 1 })}>
            {widgetAt(index, form.item)}
            {draft.length > Math.max(form.least, 1) && (
              <button type="button" className="link" onClick={() => resize(draft.filter((_, at) => at !== index))}>
                {t("Remove item {n}", { n: index + 1 })}
              </button>
            )}
          </fieldset>
        ))}
      </div>
      {draft.length < form.most && (
        <button type="button" onClick={() => resize([...draft, draftOf(form.item)])}>
          {t("Add another")}
        </button>
      )}
    </Group>
  );
}

const WIDGETS: { [Kind in Form["kind"]]: (props: never) => ReactNode } = {
  text: TextWidget,
  choice: ChoiceWidget,
  rating: RatingWidget,
  ranking: RankingWidget,
  allocation: AllocationWidget,
  fields: FieldsWidget,
  list: ListWidget,
};

export function Widget(props: WidgetProps): ReactNode {
  const Kind = WIDGETS[props.form.kind] as ((props: WidgetProps) => ReactNode) | undefined;
  if (Kind) return <Kind {...props} />;
  return <p className="notice">{t("This page cannot show this kind of question. Try reloading it.")}</p>;
}
