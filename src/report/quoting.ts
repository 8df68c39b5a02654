/** On one line, and no longer than `most` characters. */
export function clipped(text: string, most = 240): string {
  const letters = [
    ...text
      .slice(0, 8 * most)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}

export const quoting = (text: string, most?: number): string => `“${clipped(text, most)}”`;
