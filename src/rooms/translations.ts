import { InputError } from "../core/errors.ts";
import type { Said } from "../core/reader.ts";
import { textsIn } from "../core/texts.ts";
import type { Backstage } from "./ports.ts";
import { Refusal } from "./refusal.ts";

const MOST_KEPT = 5000;
/** Translations wait for the model that also writes drafts, so only a few may queue. */
const MOST_WAITING = 50;

type Translation = Awaited<ReturnType<Backstage["translate"]>>;

/** Machine translations. They are never on the record, and are kept only in memory. */
export class Translations {
  private readonly kept = new Map<string, { room: string; translation: Promise<Translation> }>();
  private waiting = 0;

  constructor(private readonly backstage: Pick<Backstage, "translate">) {}

  async of(room: string, post: Said, language: string): Promise<Translation> {
    const text = textsIn(post.form, post.value)
      .map(({ text }) => text)
      .join("\n\n");
    if (!text) throw new Refusal("unfit", "That post has no text to translate.");
    const key = JSON.stringify([room, language, text]);
    const entry = this.kept.get(key) ?? { room, translation: this.make(room, text, language) };
    this.kept.delete(key);
    this.kept.set(key, entry);
    if (this.kept.size > MOST_KEPT) this.kept.delete(this.kept.keys().next().value as string);
    return entry.translation.catch((error: unknown) => {
      this.kept.delete(key);
      if (error instanceof InputError) throw new Refusal("unfit", error.message);
      throw error instanceof Refusal ? error : new Refusal("failed", "No translation can be made now. Try later.");
    });
  }

  forget(room: string): void {
    for (const [key, entry] of this.kept) if (entry.room === room) this.kept.delete(key);
  }

  private async make(room: string, text: string, language: string): Promise<Translation> {
    if (this.waiting >= MOST_WAITING) throw new Refusal("too-fast", "Many translations are waiting. Try again soon.");
    this.waiting++;
    try {
      return await this.backstage.translate(room, text, language);
    } finally {
      this.waiting--;
    }
  }
}
