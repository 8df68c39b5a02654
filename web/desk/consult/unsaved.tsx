import type { ReactNode } from "react";
import { t } from "../../shared/language.ts";
import { refocus } from "../page.tsx";
import type { Draft } from "./drafts.ts";

interface UnsavedProps<Value> {
  draft: Draft<Value>;
  saved: Value;
  /** The saved value in words. */
  theirs: string;
}

/** Beneath a field: that it is not saved, and what a colleague has saved in its place meanwhile. */
export function Unsaved<Value>({ draft, saved, theirs }: UnsavedProps<Value>): ReactNode {
  if (!draft.isUnsaved) return null;
  if (!draft.isOvertaken) return <p className="small">{t("Not saved yet. This device keeps what you typed.")}</p>;
  const giveUp = (): void => {
    draft.set(saved);
    refocus();
  };
  return (
    <div className="notice theirs">
      <p>{t("This was saved while you were typing. If you save yours, it replaces this.")}</p>
      <blockquote dir="auto">{theirs || "–"}</blockquote>
      <button type="button" className="link" onClick={giveUp}>
        {t("Keep theirs")}
      </button>
    </div>
  );
}
