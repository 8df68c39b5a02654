import type { Drawing } from "../choice/sortition/shape.ts";
import { count, list, people } from "./phrases.ts";

/** Small chances keep two figures, so that none looks like no chance. */
export function chanceInWords(chance: number): string {
  const points = 100 * chance;
  return `${Number(points < 1 ? points.toPrecision(2) : points.toFixed(1))}%`;
}

/** The chances of those who took part, which leaves out whoever kept a seat, left or was barred. */
export function chancesInDraw({ chances, replacement }: Drawing): number[] {
  const out = new Set(replacement ? [...replacement.kept, ...replacement.left, ...replacement.barred] : []);
  return Object.entries(chances).flatMap(([id, chance]) => (out.has(id) ? [] : [chance]));
}

const evenChance = (drawing: Drawing): number =>
  (drawing.replacement?.added ?? drawing.panel).length / chancesInDraw(drawing).length;

export function drawnInWords(drawing: Drawing): string {
  const { panel, replacement, quotas, households } = drawing;
  const drawn = (replacement?.added ?? panel).length;
  return [
    replacement && `${people(replacement.kept.length)} stayed and ${replacement.left.length} left.`,
    `${people(drawn)} ${drawn === 1 ? "was" : "were"} drawn by lot from ${chancesInDraw(drawing).length.toLocaleString("en")}.`,
    quotas.length > 0 && "The panel meets every quota.",
    households.shared > 0 && "No two of its members share a household.",
    replacement?.barred.length &&
      `The draw left out ${people(replacement.barred.length)} from the households of those who stayed.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function fairnessInWords(drawing: Drawing): string {
  const { proven, lowest, bound, highest } = drawing.fairness;
  const others = drawing.impossible.length > 0 ? "Among those who can be drawn, " : "";
  const sentence = (text: string): string => (others ? others + text : text.charAt(0).toUpperCase() + text.slice(1));
  if (highest - lowest < 1e-6) return sentence(`everyone had the same chance, ${chanceInWords(lowest)}.`);
  const range = sentence(
    `chances ran from ${chanceInWords(lowest)} to ${chanceInWords(highest)}; a plain lottery would give everyone ${chanceInWords(evenChance(drawing))}.`,
  );
  const proof = {
    leximin:
      "It is proven that no lottery under these rules has a higher lowest chance, and that nobody's chance can rise without lowering one that is no higher.",
    maximin:
      "It is proven that no lottery under these rules has a higher lowest chance. The chances above it are the most even that were found, and are not proven the best.",
    bound: `This is the fairest lottery that was found, and is not proven the best. Its lowest chance is at least ${Math.floor((1000 * lowest) / bound) / 10}% of the best possible, which cannot pass ${chanceInWords(bound)}.`,
  };
  return `${range} ${proof[proven]}`;
}

export function impossibleInWords({ impossible }: Drawing, name = (id: string) => id): string[] {
  if (impossible.length === 0) return [];
  return [
    `${people(impossible.length)} had no chance, since no panel that meets the quotas can include them: ${list(impossible.map(name), 12)}.`,
  ];
}

export function whyInWords(drawing: Drawing): string[] {
  const { quotas, households, fairness } = drawing;
  if (drawing.replacement)
    return ["Those who stayed already fill part of each quota, so the chances went to people who fit the gaps."];
  if (fairness.highest - fairness.lowest < 1e-6) return [];
  const held = quotas.filter(({ chance }) => chance).sort((a, b) => (a.chance as number) - (b.chance as number));
  const [least, most] = [held[0], held.at(-1)];
  const group = ({ feature, value, pool, min, max, chance }: Drawing["quotas"][number]): string =>
    `${feature} “${value}”, with ${count(pool, "volunteer")} for ${min === max ? "" : `${min} to `}${count(max, "seat")} (${chanceInWords(chance as number)} on average)`;
  return [
    ...(least && most && (most.chance as number) - (least.chance as number) > 1e-6
      ? [
          `Where few people of a kind volunteered for the seats set aside for them, each has a higher chance. Chances were highest for ${group(most)}, and lowest for ${group(least)}.`,
        ]
      : []),
    ...(households.shared > 0
      ? [
          `${people(households.people)} live in ${count(households.shared, "household")} with another volunteer. A household has one seat at most, so its chances cannot add up to more than 100%.`,
        ]
      : []),
  ];
}

export function seedInWords({ seed, isSeedDefault }: { seed: number; isSeedDefault: boolean }): string {
  const source =
    "publish the fingerprint first, name a public number that is still to come, such as next Saturday's lottery balls written in a row, and give that as --seed.";
  return isSeedDefault
    ? `This draw used the default seed, ${seed}, so whoever holds the files could foresee the panel. Treat it as a rehearsal. For a real draw, ${source}`
    : `The seed was ${seed}. The draw is fair only if nobody could choose or foresee it. To show that, ${source}`;
}

/** For the terminal. `name` turns an id into what to call its person. */
export function panelInWords(drawing: Drawing, name = (id: string) => id): string[] {
  const { panel, replacement } = drawing;
  return [
    drawnInWords(drawing),
    `\nPanel: ${panel.map(name).join(", ")}`,
    ...(replacement ? [`New: ${replacement.added.map(name).join(", ")}`] : []),
    `\n${fairnessInWords(drawing)}`,
    ...impossibleInWords(drawing, name),
  ];
}
