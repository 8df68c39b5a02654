import type { ReactNode } from "react";
import { t, worded } from "../../shared/language.ts";
import { Duration, Select, Text, Tick } from "../fields.tsx";
import type { Setting } from "./settings.ts";

interface SettingProps {
  setting: Setting;
  value: string;
  onChange(value: string): void;
}

export function SettingField({ setting, ...typed }: SettingProps): ReactNode {
  const { kind, required, initial, least, most, maxLength } = setting;
  const [label, hint] = [worded(setting.title), setting.description && worded(setting.description)];
  const field = { label, hint, optional: !required && initial === "", ...typed };
  const range = { type: "number", min: least, max: most, step: setting.whole ? 1 : "any", required };
  switch (kind) {
    case "switch":
      return (
        <Tick label={label} hint={hint} value={typed.value === "true"} onChange={(on) => typed.onChange(`${on}`)} />
      );
    case "choice": {
      const options = setting.options.map(({ value, label }): [string, string] => [String(value), worded(label)]);
      return <Select {...field} options={initial === "" ? [["", t("Not set")], ...options] : options} />;
    }
    case "duration":
      return <Duration {...field} required={required} />;
    case "share":
      return <Text {...field} {...range} label={`${label} (%)`} />;
    case "number":
      return <Text {...field} {...range} />;
    case "lines":
      return <Text {...field} hint={`${hint ?? ""} ${t("Write one on each line.")}`} rows={4} required={required} />;
    default:
      return <Text {...field} rows={kind === "text" ? 6 : undefined} required={required} maxLength={maxLength} />;
  }
}
