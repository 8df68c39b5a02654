import { oneOf, seeded, shuffled } from "../src/maths/random.ts";

export const QUESTION = "What should change in the park?";

const THEMES = [
  ["plant more oak trees for shade", "plant more oak trees for shade in summer", "plant many more oak trees for shade"],
  [
    "repair broken playground swings",
    "repair broken playground swings quickly",
    "repair those broken playground swings",
  ],
  ["light dark footpaths at night", "light dark footpaths all night", "light dark footpaths at night for safety"],
  ["empty litter bins every day", "empty litter bins every single day", "empty overflowing litter bins every day"],
  ["open public toilets at weekends", "open clean public toilets at weekends", "open public toilets again at weekends"],
];
const SYLLABLES = ["ba", "do", "fi", "gu", "ka", "lo", "mi", "nu", "pe", "ra", "si", "to"];

/** Invented opinions. Each has two proposals on shared themes, and some sentences that nobody else wrote. */
export function inventedOpinions(count: number, ownSentences = 1): { id: string; text: string }[] {
  const random = seeded("opinions");
  const pick = <T>(items: readonly T[]): T => oneOf(items, random);
  const word = () => pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES);
  return Array.from({ length: count }, (_, index) => {
    const proposals = shuffled(THEMES, random)
      .slice(0, 2)
      .map((theme) => `The council should ${pick(theme)}.`);
    const own = Array.from({ length: ownSentences }, () => `My ${Array.from({ length: 12 }, word).join(" ")}.`);
    return { id: `p${index + 1}`, text: [...proposals, ...own].join(" ") };
  });
}

export function asCsv(opinions: readonly { id: string; text: string }[]): string {
  return `id,opinion\n${opinions.map(({ id, text }) => `${id},"${text.replaceAll('"', '""')}"`).join("\n")}\n`;
}

/** A draft that the invented opinions bear out, which differs with the seed. */
export function inventedDraft(seed: unknown): string {
  const themes = shuffled(THEMES, seeded(String(seed))).slice(0, 3);
  return themes.map(([wording]) => `The council should ${wording}.`).join(" ");
}
