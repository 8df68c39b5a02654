const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Whether every word that is sought is in one of the texts, whatever the case and accents. */
export function matches(sought: string, texts: readonly (string | null | undefined)[]): boolean {
  if (sought === "") return true;
  const all = folded(texts.join(" "));
  return folded(sought)
    .split(/\s+/)
    .every((word) => all.includes(word));
}
