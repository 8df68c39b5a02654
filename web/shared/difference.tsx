import { diffArrays } from "diff";
import { type ReactNode, useMemo } from "react";
import { t } from "./language.ts";

export interface Change {
  kind: "same" | "removed" | "added";
  text: string;
}

/** The segmenter knows where words end in scripts that have no spaces. */
function wordsOf(text: string): string[] {
  if (!Intl.Segmenter) return text.match(/[\p{sc=Latin}\p{N}]+|./gsu) ?? [];
  return Array.from(new Intl.Segmenter(undefined, { granularity: "word" }).segment(text), ({ segment }) => segment);
}

/** Changes with only a space between them are joined, so that a reworded phrase reads as one. */
export function changesOf(before: string, after: string): Change[] {
  const runs = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: 1000 }) ?? [
    { value: [before], removed: true, added: false },
    { value: [after], removed: false, added: true },
  ];
  const changes: Change[] = [];
  let open = { removed: "", added: "" };
  const close = (): void => {
    changes.push({ kind: "removed", text: open.removed }, { kind: "added", text: open.added });
    open = { removed: "", added: "" };
  };
  for (const [index, { value, added, removed }] of runs.entries()) {
    const text = value.join("");
    const isGap = !added && !removed && text === " " && index > 0 && index < runs.length - 1;
    if (removed || isGap) open.removed += text;
    if (added || isGap) open.added += text;
    if (added || removed || isGap) continue;
    close();
    changes.push({ kind: "same", text });
  }
  close();
  return changes.filter(({ text }) => text !== "");
}

export function Difference({ before, after }: { before: string; after: string }): ReactNode {
  const changes = useMemo(() => changesOf(before, after), [before, after]);
  // Few screen readers speak `ins` and `del`, so the stylesheet adds these words, unseen and never copied.
  const pieces = changes.map(({ kind, text }, index) => {
    const key = `${index} ${kind}`;
    if (kind === "same") return text;
    return kind === "added" ? (
      <ins key={key} data-start={t("Added:")} data-end={t("End of change.")}>
        {text}
      </ins>
    ) : (
      <del key={key} data-start={t("Removed:")} data-end={t("End of change.")}>
        {text}
      </del>
    );
  });
  return (
    <>
      <p className="words difference" dir="auto">
        {pieces}
      </p>
      <p className="small">
        {before === after ? t("Nothing is changed.") : t("Removed words are struck out. Added words are underlined.")}
      </p>
    </>
  );
}
