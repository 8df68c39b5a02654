import type { RecordIndex } from "../../core/record.ts";
import { Batch } from "../../experiments/batch.ts";
import type { Ended, Episode } from "../../experiments/episode.ts";
import { count } from "../../report/phrases.ts";
import type { Spending } from "../../report/result.ts";
import type { Attendant } from "../../run/sitting.ts";
import { totalOf } from "../inquiries.ts";
import { type Played, playedIn } from "./results.ts";

const NOUNS = { whole: "an audit", doing: "Playing", one: "rerun" };

/** Of a whole run only its figures are kept, since the records may be too many to hold. */
interface Kept {
  usage: Spending;
  record?: RecordIndex;
  played?: Played;
}

const negated = ({ calls, input, output, cost }: Spending): Spending => ({
  calls: -calls,
  input: -input,
  output: -output,
  cost: cost && -cost,
});

/** Plays episodes in one folder under one limit on calls. What an earlier sitting played there costs nothing. */
export class Playing {
  /** Why some episodes did not finish. */
  failure: string | undefined;
  /** Those that finished, and those that ask again, whose answers count as far as they got. */
  private readonly usable = new Map<string, Kept>();
  private readonly spent: Spending[] = [];
  private calls = 0;

  constructor(
    private readonly folder: string,
    private readonly limits: { maxCalls: number; concurrency?: number },
    private readonly attendant: Attendant,
    private readonly back: (text: string) => string,
  ) {}

  get usage(): Spending {
    return { ...totalOf(this.spent), calls: this.calls };
  }

  recordOf = ({ id }: Episode): RecordIndex | undefined => this.usable.get(id)?.record;

  playedOf = ({ id }: Episode): Played | undefined => this.usable.get(id)?.played;

  async play(wanted: readonly Episode[]): Promise<void> {
    const episodes = wanted.filter(({ id }) => !this.usable.has(id));
    if (episodes.length === 0) return;
    const keep = ({ record, result: { usage } }: Ended, { scenario }: Episode): Kept =>
      scenario.sit ? { usage, record } : { usage, played: playedIn(record, this.back) };
    const isLocal = episodes.every(({ scenario }) => scenario.models.every(({ speed }) => speed));
    const { maxCalls, concurrency = isLocal ? 2 : undefined } = this.limits;
    // A ledger's cap counts every sitting, and this one's limit does not.
    const earlier = new Batch(this.folder, [], {}, keep).ledger.spent.calls;
    const cap = Math.min(earlier + maxCalls - this.calls, Number.MAX_SAFE_INTEGER);
    const batch = new Batch(
      this.folder,
      episodes,
      { maxCalls: cap, concurrency, withReports: false, nouns: NOUNS },
      keep,
    );
    const usages = (): Spending[] => [...batch.fates.values()].flatMap(({ kept }) => kept?.usage ?? []);
    const pending = await batch.survey(this.attendant.signal);
    this.spent.push(...usages().map(negated));
    const stopped = pending.length > 0 && !this.failure ? await batch.run(this.attendant, async (why) => why) : null;
    this.attendant.signal?.throwIfAborted();
    this.spent.push(...usages());
    this.calls += batch.ledger.spent.calls - earlier;
    if (stopped && this.calls >= maxCalls)
      this.failure = `The reruns stopped at their limit of ${count(maxCalls, "model call")}.`;
    this.failure ??= stopped ?? [...batch.fates.values()].find(({ reason }) => reason)?.reason ?? undefined;
    for (const [id, { status, kept }] of batch.fates)
      if (kept && (status === "finished" || kept.record)) this.usable.set(id, kept);
  }
}
