import type { Tools } from "../core/participant.ts";
import type { Ask } from "../core/view.ts";
import { ranked } from "../maths/lists.ts";
import { dot, type Vector } from "../maths/vectors.ts";
import { sentenceTexts } from "../opinion/sentences.ts";

const FOLLOWS = 0.8;

/**
 * A small model garbles what it sums up, in words so like its sources that no later check can tell. So it keeps only
 * the sentences that follow from the nearest one that it was shown. Shown nothing, it keeps all.
 */
export async function borneOut(text: string, { show }: Ask, tools: Tools): Promise<string> {
  const shown = show.flatMap((part) => (part.kind === "text" ? sentenceTexts(part.text) : []));
  const written = sentenceTexts(text);
  if (shown.length === 0) return text;
  const follows = await tools.derive("grounding", async ({ embed, compare }) => {
    const vectors = await embed([...shown, ...written]);
    const pairs = written.map((sentence, at) => {
      const [nearest = 0] = ranked(shown.keys(), (i) =>
        dot(vectors[i] as Vector, vectors[shown.length + at] as Vector),
      );
      return [shown[nearest] as string, sentence] as const;
    });
    const inferences = await compare(pairs);
    return pairs.map(([source, sentence], at) => source === sentence || (inferences?.[at]?.entails ?? 0) >= FOLLOWS);
  });
  const kept = written.filter((_, at) => follows[at]);
  if (kept.length === 0) throw new Error("The small model wrote nothing that follows from what it was shown.");
  return kept.join(" ");
}
