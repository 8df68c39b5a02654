import { type ComponentProps, type ReactNode, useId, useState } from "react";
import type { Upload } from "../../src/rooms/shapes/basics.ts";
import { keep, read } from "../shared/kept.ts";
import { t } from "../shared/language.ts";

interface Labelled<Value = string> {
  label: string;
  /** What a screen reader adds to the label, to tell the field from its like. */
  about?: string;
  hint?: string | undefined;
  optional?: boolean;
  value: Value;
  onChange(value: Value): void;
}

/** A state that this device keeps, so that nothing typed is lost with the page. */
export function useKept<Value>(key: string, blank: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => read<Value>(key) ?? blank);
  const change = (next: Value): void => {
    keep(key, next);
    setValue(next);
  };
  return [value, change];
}

type Control = { id: string; "aria-describedby": string | undefined };
type FieldProps = Pick<Labelled, "label" | "about" | "hint" | "optional"> & { children(control: Control): ReactNode };

function Field({ label, about, hint, optional, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>
        {label}
        {about && <span className="unseen">: {about}</span>}
        {optional && <span className="aside"> {t("(optional)")}</span>}
      </label>
      {hint && (
        <p className="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
    </div>
  );
}

type TextProps = Labelled &
  Pick<ComponentProps<"input">, "type" | "required" | "maxLength" | "min" | "max" | "step" | "list" | "pattern">;

/** With `rows`, it takes several lines. */
export function Text({
  label,
  about,
  hint,
  optional,
  onChange,
  rows,
  ...rest
}: TextProps & { rows?: number }): ReactNode {
  const typed = { ...rest, onChange: ({ target }: { target: { value: string } }) => onChange(target.value) };
  const dir = rest.value === "" ? undefined : "auto";
  return (
    <Field label={label} about={about} hint={hint} optional={optional}>
      {(control) =>
        rows ? <textarea {...control} {...typed} rows={rows} dir={dir} /> : <input {...control} {...typed} dir={dir} />
      }
    </Field>
  );
}

type SelectProps = Labelled & { options: [string, string][]; required?: boolean };

export function Select({ value, onChange, options, required, ...rest }: SelectProps): ReactNode {
  return (
    <Field {...rest}>
      {(control) => (
        <select {...control} required={required} value={value} onChange={({ target }) => onChange(target.value)}>
          {options.map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Tick({ label, hint, value, onChange, group }: Labelled<boolean> & { group?: string }): ReactNode {
  return (
    <label className="tick">
      <input
        type={group ? "radio" : "checkbox"}
        name={group}
        checked={value}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>
        {label}
        {hint && (
          <span className="hint">
            {" "}
            <bdi>{hint}</bdi>
          </span>
        )}
      </span>
    </label>
  );
}

const UNITS = [1440, 60, 1];

/** Its value is in minutes, or empty. */
export function Duration({ value, onChange, required, ...rest }: Labelled & { required?: boolean }): ReactNode {
  const [unit, setUnit] = useState(UNITS.find((one) => Number(value) % one === 0) ?? 1);
  const [amount, setAmount] = useState(value && String(Number(value) / unit));
  const set = (amount: string, unit: number): void => {
    setAmount(amount);
    setUnit(unit);
    onChange(amount && String(Math.round(Number(amount) * unit)));
  };
  return (
    <Field {...rest}>
      {(control) => (
        <div className="duration">
          <input
            {...control}
            type="number"
            min={unit === 1 ? 1 : 0.1}
            max={525_600 / unit}
            step="any"
            required={required}
            value={amount}
            onChange={({ target }) => set(target.value, unit)}
          />
          <select
            aria-label={t("Unit of time")}
            value={unit}
            onChange={({ target }) => set(amount, Number(target.value))}
          >
            <option value={1}>{t("minutes")}</option>
            <option value={60}>{t("hours")}</option>
            <option value={1440}>{t("days")}</option>
          </select>
        </div>
      )}
    </Field>
  );
}

function uploadOf(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** A file that is picked again replaces its earlier self, since it has usually been corrected. */
export function Files(props: Labelled<Upload[]> & { accept?: string; multiple?: boolean }): ReactNode {
  const { value, onChange, accept, multiple, ...rest } = props;
  const [isUnread, setUnread] = useState(false);
  const pick = async (input: HTMLInputElement): Promise<void> => {
    const picked = await Promise.all([...(input.files ?? [])].map(uploadOf)).catch(() => null);
    input.value = "";
    setUnread(!picked);
    const others = multiple ? value.filter(({ name }) => !picked?.some((one) => one.name === name)) : [];
    if (picked?.length) onChange([...others, ...picked]);
  };
  return (
    <Field {...rest}>
      {(control) => (
        <>
          <span className="button picker">
            <input
              {...control}
              type="file"
              accept={accept}
              multiple={multiple}
              required={!rest.optional && value.length === 0}
              onChange={({ target }) => pick(target)}
            />
            <span aria-hidden="true">{multiple ? t("Choose files") : t("Choose a file")}</span>
          </span>
          {isUnread && <p className="error">{t("That file cannot be read.")}</p>}
          <ul className="plain" aria-live="polite">
            {value.map(({ name }) => (
              <li key={name} className="line">
                <bdi>{name}</bdi>
                <button
                  type="button"
                  className="link small"
                  onClick={() => onChange(value.filter((one) => one.name !== name))}
                >
                  {t("Remove")}
                  <span className="unseen">: {name}</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Field>
  );
}

export const TABLES = ".csv,.tsv,.txt,.xlsx,.json,.jsonl";
