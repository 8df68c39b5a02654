import { groupBy, ranked } from "../../maths/lists.ts";
import { denies, wordsIn } from "../cues.ts";
import type { Sentences, Use } from "./pool.ts";
import type { Passage } from "./shape.ts";

/** A copy may change so many words of a sentence, and this share of them, and still only repeat it. */
const CHANGED = { words: 2, share: 0.25 };

/** Who says what. A campaign's text has one voice, and what a copy adds has its writer's. */
export class Voices {
  private readonly borrowed = new Map<Use, { campaign: string; remark: number }>();
  /** For a use of a campaign's very words, the first remark to have them. */
  private readonly verbatim = new Map<Use, number>();

  constructor(
    private readonly sentences: Sentences,
    campaigns: readonly { id: string; responses: readonly string[]; text: Passage }[],
  ) {
    const byResponse = groupBy(sentences.uses.flat(), (use) => sentences.answerOf(use).response);
    for (const { id, responses, text } of campaigns) {
      const uses = responses.flatMap((response) => byResponse.get(response) ?? []);
      const copies = groupBy(uses, ({ remark }) => remark);
      const isShared = (remark: number): boolean =>
        (copies.get(remark)?.length ?? 0) > Math.max(1, responses.length / 4);
      // The typical copy may have additions too, so its sentence is the campaign's only if others' resemble it.
      const typical = (byResponse.get(text.response) ?? []).map(({ remark }) => remark);
      const models = ranked(new Set([...[...copies.keys()].filter(isShared), ...typical]), (one) =>
        Number(isShared(one)),
      );
      const byModel = groupBy(copies.keys(), (remark) => models.find((model) => this.repeats(remark, model)));
      for (const [remark, variants] of byModel) {
        const same = variants.flatMap((variant) => copies.get(variant) ?? []);
        if (remark === undefined || same.length < 2) continue;
        for (const use of same) this.borrowed.set(use, { campaign: `\n${id}`, remark });
        for (const alike of groupBy(variants, (variant) => wordsIn(sentences.textOf(variant)).join(" ")).values()) {
          const own = alike.flatMap((variant) => copies.get(variant) ?? []);
          if (this.writersOf(own) > (alike.includes(remark) ? 1 : 2))
            for (const use of own) this.verbatim.set(use, alike[0] as number);
        }
      }
    }
  }

  of(use: Use): string {
    return this.borrowed.get(use)?.campaign ?? this.sentences.answerOf(use).response;
  }

  isCampaigns(use: Use): boolean {
    return this.borrowed.has(use);
  }

  /** The remark that stands for it: its own, or the campaign's sentence that it repeats. */
  remarkFor(use: Use): number {
    return this.borrowed.get(use)?.remark ?? use.remark;
  }

  /** Whether it is a campaign's sentence with no word changed. */
  isVerbatim(use: Use): boolean {
    return this.verbatim.has(use);
  }

  /** The remark that has its very words. One changed word may change the sense, so this is what must be read. */
  wordingOf(use: Use): number {
    return this.verbatim.get(use) ?? use.remark;
  }

  /** Whether what these uses have in common is more than one person's own. */
  isCommon(uses: readonly Use[]): boolean {
    return this.writersOf(uses) > 1 || uses.some((use) => this.isVerbatim(use));
  }

  count(uses: readonly Use[]): number {
    return new Set(uses.map((use) => this.of(use))).size;
  }

  /** What is said in answer to some questions, or to any: each remark with all its uses, in the order first written. */
  said(...questions: string[]): Map<number, Use[]> {
    const { uses, answers } = this.sentences;
    const own = uses.filter((_, at) => questions.length === 0 || questions.includes(answers[at]?.question ?? ""));
    return groupBy(own.flat(), (use) => this.remarkFor(use));
  }

  private writersOf(uses: readonly Use[]): number {
    return new Set(uses.map((use) => this.sentences.answerOf(use).response)).size;
  }

  private repeats(remark: number, model: number): boolean {
    if (remark === model) return true;
    const { sentences } = this;
    const [own = [], theirs = []] = [sentences.words[remark], sentences.words[model]];
    const changed = Math.max(own.length, theirs.length) - own.filter((word) => theirs.includes(word)).length;
    return (
      own.length > 0 &&
      changed <= Math.min(CHANGED.words, CHANGED.share * own.length) &&
      denies(sentences.textOf(remark)) === denies(sentences.textOf(model))
    );
  }
}
