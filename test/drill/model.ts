import { setTimeout as sleep } from "node:timers/promises";
import { type ChatBody, completion, defaultContent, type HttpReply, promptOf } from "../endpoint.ts";

// A model that can be made to misbehave. When well, its reply depends only on what it was asked.

/** Every run's question holds its name in this form, by which its calls are known. */
export const tagOf = (run: string): string => `(Run ${run}.)`;
const TAG = /\(Run ([\w-]+)\.\)/g;
/** What Folkmoot adds to a prompt after a reply that it could not use. */
const ADDED = /\s*(?:Your last reply could not be used|Reply with one JSON object that fits).*/s;

const UNREADABLE = {
  html: () => ({ body: "<html><title>Welcome</title></html>" }),
  torn: (body) => ({ body: JSON.stringify(completion(body, "Yes.")).slice(0, 90) }),
  shapeless: () => ({ body: { choices: [7], usage: "\u0000" } }),
  gateway: () => ({ status: 502, body: "Bad gateway" }),
} satisfies Record<string, (body: ChatBody) => HttpReply>;

const NONSENSE = "Colourless {green} ideas \u0000 sleep.";
/** Sound replies that are no answer, and how often a prompt gets each in one fault. `babble` goes beyond the budget on purpose. */
const USELESS = {
  nonsense: { text: NONSENSE, most: 2 },
  empty: { text: "", most: 1 },
  babble: { text: NONSENSE, most: Number.POSITIVE_INFINITY },
};

export const RUBBISH = Object.keys({ ...UNREADABLE, ...USELESS }) as Mood[];
export type Mood = keyof typeof UNREADABLE | keyof typeof USELESS | "stall" | "stall-and-drop" | "429" | "bare-429";

/** The retry budget of docs/faults.md. The drill's throttling never comes near its own. */
const BUDGET = { tries: 6, ms: 20_000, nonsense: 3 };

export class FaultyModel {
  thinkingMs = 0;
  /** How many requests have met a fault. */
  spoilt = 0;
  /** By run, why each call that was spoilt beyond the budget was so. It is judged here, and not by what Folkmoot says. */
  readonly overspent = new Map<string, string[]>();
  /** With how often it has spoilt each prompt. An audit sends one prompt many times at once, so this is never reset. */
  private mood?: { is: Mood; over: Promise<unknown>; met: Map<string, number> };
  /** The calls that have had no reply that could be read, by seed and prompt. */
  private readonly calls = new Map<string, { since: number; unreadable: number }>();
  /** By prompt alone, since an ask's next try has another seed. */
  private readonly nonsense = new Map<string, number>();

  async behave(is: Mood, over: Promise<unknown>): Promise<void> {
    this.mood = { is, over, met: new Map() };
    await over;
    this.mood = undefined;
  }

  readonly reply = async (body: ChatBody): Promise<string | HttpReply> => {
    const asked = promptOf(body).replace(ADDED, "");
    const run = [...asked.matchAll(TAG)][0]?.[1] ?? "";
    const key = `${body.seed} ${asked}`;
    const call = this.calls.get(key) ?? { since: performance.now(), unreadable: 0 };
    const forget = (): unknown => [this.calls.delete(key), this.nonsense.delete(asked)];
    const overspend = (why: string): void => {
      forget();
      if (!this.overspent.get(run)?.push(why)) this.overspent.set(run, [why]);
    };
    const { mood } = this;
    const useless = mood && USELESS[mood.is as keyof typeof USELESS];
    const met = mood?.met.get(asked) ?? 0;
    if (mood && !(useless && met >= useless.most)) {
      const { is, over } = mood;
      this.spoilt++;
      if (is === "429") return { status: 429, headers: { "retry-after": "1" }, body: { error: "Slow down" } };
      if (is === "bare-429") return { status: 429 };
      if (useless) {
        const count = (this.nonsense.get(asked) ?? 0) + 1;
        mood.met.set(asked, met + 1);
        this.nonsense.set(asked, count);
        if (count === BUDGET.nonsense) overspend("three replies of nonsense in a row");
        return useless.text;
      }
      this.calls.set(key, call);
      if (is === "stall" || is === "stall-and-drop") await over;
      if (is !== "stall") {
        const isLate = ++call.unreadable > 1 && performance.now() - call.since > BUDGET.ms;
        if (call.unreadable === BUDGET.tries || isLate) overspend(`${call.unreadable} unreadable replies in a row`);
        return is === "stall-and-drop" ? { drop: true } : UNREADABLE[is as keyof typeof UNREADABLE](body);
      }
    }
    forget();
    await sleep(this.thinkingMs);
    return defaultContent({ ...body, seed: 0, messages: [{ role: "user", content: asked.replace(TAG, "") }] });
  };
}
