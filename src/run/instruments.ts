import pLimit from "p-limit";
import type { Entailer, Entailment } from "../core/entailment.ts";
import { messageOf } from "../core/errors.ts";
import type { Embedder, Host } from "../core/model.ts";
import type { Instruments } from "../core/procedure.ts";
import { openEmbedder } from "../models/open.ts";
import { isLocal } from "../models/spec.ts";
import type { Setup } from "../report/setup.ts";
import { Openings } from "./openings.ts";
import type { VectorCache } from "./vectors.ts";

const MULTILINGUAL = "local:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const BATCH = 256;

export type Choice = Pick<Setup, "embedder" | "entailer">;

/** Entailment is judged on this machine, in English. Someone who names a hosted embedder wants no model here. */
export function chooseInstruments(embedder: string | undefined, isEnglish: boolean): Choice {
  const spec = embedder ?? (isEnglish ? "local" : MULTILINGUAL);
  return { embedder: spec, entailer: isEnglish && isLocal(spec) ? "local" : null };
}

/** Works out each item once, and one request after another, so that two callers never pay for the same. */
function remembering<Item, Value>(
  keyOf: (item: Item) => string,
  work: (items: Item[]) => Promise<Value[]>,
  onDone: (count: number) => void,
): (items: readonly Item[]) => Promise<Value[]> {
  const known = new Map<string, Value>();
  const turn = pLimit(1);
  const unknown = (items: readonly Item[]): Item[] => [
    ...new Map(items.filter((item) => !known.has(keyOf(item))).map((item) => [keyOf(item), item])).values(),
  ];
  async function learn(items: readonly Item[]): Promise<void> {
    const missing = unknown(items);
    for (let from = 0; from < missing.length; from += BATCH) {
      const batch = missing.slice(from, from + BATCH);
      for (const [index, value] of (await work(batch)).entries()) known.set(keyOf(batch[index] as Item), value);
      onDone(batch.length);
    }
  }
  return async (items) => {
    if (items.some((item) => !known.has(keyOf(item)))) await turn(learn, items);
    return items.map((item) => known.get(keyOf(item)) as Value);
  };
}

/** Embedders and the entailment model, each opened when it is first needed. Several runs may share them. */
export class Encoders {
  private readonly embedders: Openings<Embedder>;
  private readonly entailers: Openings<Entailer>;

  constructor(
    private readonly host: Host,
    retryMs?: number,
  ) {
    this.embedders = new Openings(retryMs);
    this.entailers = new Openings(retryMs);
  }

  embedder(spec: string): Promise<Embedder> {
    const embedder: Promise<Embedder> = this.embedders.once(spec, async () => {
      const opened = await openEmbedder(spec, this.host);
      this.embedders.alias(opened.info.spec, embedder);
      return opened;
    });
    return embedder;
  }

  entailer(): Promise<Entailer> {
    return this.entailers.once("local", async () =>
      (await import("../models/local/encoder/entailer.ts")).openLocalEntailer(this.host),
    );
  }

  async close(): Promise<void> {
    await Promise.all([this.embedders.close(), this.entailers.close()]);
  }
}

/** What was taken when an encoder was opened. */
export type Taken = Partial<Choice> & { recipient?: string | null; notes: string[] };

/** One run's encoders, and what they have worked out for it. */
export class Workbench {
  constructor(
    private choice: Choice,
    private readonly host: Host,
    private readonly encoders = new Encoders(host),
  ) {}

  /** Opens both now, doing without what cannot be had, and says what was taken. */
  async prepare(): Promise<Choice & { recipient: string | null; notes: string[] }> {
    const { recipient = null, notes } = await this.prepareEmbedder();
    const entailer = await this.prepareEntailer();
    const { embedder } = this.choice;
    return { embedder, entailer: this.choice.entailer, recipient, notes: [...notes, ...entailer.notes] };
  }

  async prepareEmbedder(): Promise<Taken> {
    const notes: string[] = [];
    const { info } = await this.encoders.embedder(this.choice.embedder).catch((error: unknown) => {
      if (this.choice.embedder !== MULTILINGUAL) throw error;
      const effect = "An English one was used, so groups and sources are less reliable.";
      notes.push(this.lacking("multilingual embedder", error, effect));
      return this.encoders.embedder("local");
    });
    this.choice = { ...this.choice, embedder: info.spec };
    return { embedder: info.spec, recipient: info.recipient, notes };
  }

  async prepareEntailer(): Promise<Taken> {
    const notes: string[] = [];
    const opened = this.choice.entailer
      ? await this.encoders.entailer().catch((error: unknown) => {
          notes.push(this.lacking("entailment model", error, "Sources rest on likeness alone."));
        })
      : null;
    this.choice = { ...this.choice, entailer: opened?.info.spec ?? null };
    return { entailer: this.choice.entailer, notes };
  }

  instruments(onDone: (count: number) => void, cache?: VectorCache): Pick<Instruments, "embed" | "compare"> {
    const { signal } = this.host;
    const embed = async (texts: string[]): Promise<Float32Array[]> =>
      (await this.encoders.embedder(this.choice.embedder)).embed(texts, signal);
    const compare = remembering<readonly [string, string], Entailment>(
      (pair) => JSON.stringify(pair),
      async (pairs) => (await this.encoders.entailer()).compare(pairs, signal),
      onDone,
    );
    return {
      embed: remembering<string, Float32Array>(
        (text) => text,
        (texts) => cache?.through(this.choice.embedder, texts, embed) ?? embed(texts),
        onDone,
      ),
      compare: async (pairs) => (this.choice.entailer ? compare(pairs) : null),
    };
  }

  close(): Promise<void> {
    return this.encoders.close();
  }

  private lacking(what: string, error: unknown, effect: string): string {
    this.host.signal?.throwIfAborted();
    return `No ${what} could be had (${messageOf(error)}) ${effect}`;
  }
}
