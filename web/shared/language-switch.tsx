import type { ReactNode } from "react";
import { chooseLanguage, LANGUAGES, t, useLanguage } from "./language.ts";

export function LanguageSwitch(): ReactNode {
  return (
    <select
      className="languages"
      aria-label={t("Language")}
      value={useLanguage()}
      onChange={(event) => void chooseLanguage(event.target.value)}
    >
      {Object.entries(LANGUAGES).map(([tag, { name }]) => (
        <option key={tag} value={tag} lang={tag}>
          {name}
        </option>
      ))}
    </select>
  );
}
