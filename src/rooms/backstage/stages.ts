import { isDeepStrictEqual } from "node:util";
import { Journal } from "../../core/journal.ts";
import type { Host } from "../../core/model.ts";
import { Encoders } from "../../run/instruments.ts";
import { Models } from "../../run/models.ts";
import { CONCURRENCY } from "../../run/outset.ts";
import type { Records } from "../../store/sql/records.ts";
import { THE_END } from "./job.ts";
import { IDLE, RETRY_MS, type Stock, type Word, type Work } from "./line.ts";
import { Stage, type Terms } from "./stage.ts";
import { type Shared, Supplies } from "./supplies.ts";
import { translateWith } from "./translate.ts";

/** Appends that follow one another within this are told to the server as one. */
const GATHER_MS = 5;
const LOOK_MS = 250;
/** A download that has said nothing for this long is taken to be over. */
const SILENT_MS = 10_000;
/** How long a room that is not being driven is kept open after it was needed. */
const LINGER_MS = 60_000;

/** Every room that is being driven, and the models that they share. */
export class Stages {
  private readonly stages = new Map<string, Stage>();
  private readonly resting = new Map<string, Promise<void>>();
  private readonly visited = new Map<string, Promise<Supplies>>();
  /** A finished room never runs again. */
  private readonly finished = new Set<string>();
  private readonly told = new Map<string, Work>();
  private readonly grown = new Set<string>();
  private readonly closing = new AbortController();
  private readonly shared: Shared;
  private readonly terms: Terms;
  /** Looks are counted, and not time, so that a long computation does not pass for a wait. */
  private readonly stayLooks: number;

  constructor(
    private readonly records: Records,
    given: Host,
    { retryMs = RETRY_MS, stayMs }: Pick<Stock, "retryMs" | "stayMs">,
    private readonly tell: (word: Word) => void,
  ) {
    this.terms = { retryMs, isJob: stayMs !== undefined };
    this.stayLooks = (stayMs ?? Number.POSITIVE_INFINITY) / LOOK_MS;
    let latest = { line: "", until: 0 };
    const progress: Host["progress"] = (task, done, total) => {
      const line = `${task}: ${Math.floor((100 * done) / (total || 1))}%`;
      latest = { line, until: done < total ? performance.now() + SILENT_MS : 0 };
    };
    const host = { ...given, progress, signal: this.closing.signal };
    const models = new Models(host, retryMs);
    models.limit(CONCURRENCY, null, 0);
    const fetching = (): string | null => (performance.now() < latest.until ? latest.line : null);
    this.shared = { host, models, encoders: new Encoders(host, retryMs), fetching };
    setInterval(() => this.look(), LOOK_MS).unref();
  }

  drive(room: string): void {
    const known = this.stages.get(room);
    if (known) known.catchUp();
    if (known || this.closing.signal.aborted) return;
    // It may have been erased from.
    this.visited.delete(room);
    if (this.finished.has(room)) this.report(room);
    else {
      const stage = new Stage(room, this.records, this.shared, () => this.grew(room), this.terms);
      this.stages.set(room, stage);
      void stage.ended.then((isFinished) => {
        const isCurrent = this.stages.get(room) === stage;
        // A job's stage stays until `rest`, so that no late `drive` takes the lease again.
        if (!this.terms.isJob && isFinished) this.finished.add(room);
        if (!this.terms.isJob && isCurrent) this.stages.delete(room);
        this.report(room);
        if (this.terms.isJob && isCurrent)
          this.tell({ word: "spent", room, reached: isFinished ? THE_END : stage.leftAt });
      });
    }
  }

  async rest(room: string): Promise<void> {
    const stage = this.stages.get(room);
    this.stages.delete(room);
    this.visited.delete(room);
    if (stage) {
      this.resting.set(
        room,
        stage.stop().then(() => void this.resting.delete(room)),
      );
    }
    await this.resting.get(room);
    if (!this.stages.has(room)) this.told.delete(room);
  }

  async embed(room: string, texts: readonly string[]): Promise<Float32Array[]> {
    const { encoders, isByWords } = await this.suppliesOf(room);
    // The server keeps the vectors that it is given, and has its own measure by letters.
    if (isByWords) throw new Error("This room has no embedder.");
    return encoders.embed(texts);
  }

  async translate(room: string, text: string, language: string): Promise<{ text: string; model: string }> {
    const model = await (await this.suppliesOf(room)).plainModel();
    return { text: await translateWith(model, text, language, this.closing.signal), model: model.info.spec };
  }

  async close(): Promise<void> {
    const rests = [...this.stages.keys()].map((room) => this.rest(room));
    this.closing.abort(new Error("The server is stopping."));
    await Promise.all(rests);
  }

  private async suppliesOf(room: string): Promise<Supplies> {
    const known = this.stages.get(room)?.supplies ?? this.visited.get(room);
    if (known) return known;
    const opening = Journal.open(this.records.open(room)).then(
      (journal) => new Supplies(journal, this.shared, this.closing.signal, { isNoted: false }),
    );
    this.visited.set(room, opening);
    const forget = (): boolean => this.visited.get(room) === opening && this.visited.delete(room);
    opening.then(() => setTimeout(forget, LINGER_MS).unref(), forget);
    return opening;
  }

  private grew(room: string): void {
    if (this.grown.size === 0) {
      setTimeout(() => {
        for (const one of this.grown) this.report(one);
      }, GATHER_MS);
    }
    this.grown.add(room);
  }

  private look(): void {
    for (const [room, stage] of this.stages) {
      this.report(room);
      if (stage.countWait() > this.stayLooks) stage.leave();
    }
  }

  /** Tells the server if the room has grown, or its work has changed. */
  private report(room: string): void {
    const work = this.stages.get(room)?.work ?? IDLE;
    const hasGrown = this.grown.delete(room);
    if (hasGrown || !isDeepStrictEqual(work, this.told.get(room))) this.tell({ word: "changed", room, work });
    this.told.set(room, work);
  }
}
