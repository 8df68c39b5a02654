import { ModelError } from "../core/errors.ts";
import { differenceOf, figureOf } from "../experiments/figures.ts";
import type { General } from "../report/training/shape.ts";
import { Models } from "../run/models.ts";
import { QUESTIONS } from "./questions.ts";
import type { Shop } from "./shop.ts";

// A check that a tuned model still answers ordinary questions.

/** A model that keeps less than this share of its base's right answers has collapsed. */
const KEPT = 0.75;

function repliesOf(shop: Shop, spec: string, who: string): Promise<string[]> {
  return shop.once(`general-${who}`, async () => {
    const [models, replies] = [new Models(shop.attendant), [] as string[]];
    const advance = shop.begin(`Asking the ${who} model general questions`, QUESTIONS.length);
    try {
      const model = await models.open({ spec, temperature: 0, cachedPrompts: 1 });
      for (const [content] of QUESTIONS) {
        const request = { messages: [{ role: "user", content } as const], maxTokens: 48, maxSentences: 1, seed: 1 };
        const { text } = await model.write(request, shop.attendant.signal).catch((error: unknown) => {
          if (error instanceof ModelError && error.fault !== "unavailable") return { text: "" };
          throw error;
        });
        advance(replies.push(text));
      }
      return replies;
    } finally {
      await models.close();
    }
  });
}

export function generalOf(before: readonly string[], after: readonly string[]): General {
  const marked = (replies: readonly string[]): number[] =>
    QUESTIONS.map(([, right], at) => Number(right.test(replies[at] ?? "")));
  const [was, is] = [marked(before), marked(after)];
  const figures = { before: figureOf(was, true), after: figureOf(is, true), change: differenceOf(is, was, true) };
  return {
    ...figures,
    collapsed: (figures.after.mean ?? 0) < KEPT * (figures.before.mean ?? 0),
    lost: QUESTIONS.flatMap(([question], at) =>
      was[at] && !is[at] ? [{ question, before: before[at] ?? "", after: after[at] ?? "" }] : [],
    ),
  };
}

export async function checkGeneral(shop: Shop): Promise<General> {
  const before = await repliesOf(shop, shop.means.base.spec, "base");
  return generalOf(before, await repliesOf(shop, `local:${shop.model}`, "tuned"));
}
