import { actOf } from "../../core/acts.ts";
import { ModelError, messageOf } from "../../core/errors.ts";
import type { Journal } from "../../core/journal.ts";
import { BY_WORDS, type Host, type Model, type ModelSettings } from "../../core/model.ts";
import { refuseAboveLevel } from "../../report/level.ts";
import { callsIn } from "../../report/result.ts";
import { type Setup, setupOf } from "../../report/setup.ts";
import { type Encoders, type Taken, Workbench } from "../../run/instruments.ts";
import { type Models, modelsOf } from "../../run/models.ts";
import { changeSetup, type Means } from "../../run/sitting.ts";

/** What all rooms share. */
export interface Shared {
  host: Host;
  models: Models;
  encoders: Encoders;
  /** A download or a conversion that is under way, as a line. */
  fetching(): string | null;
}

/** Participants may read the record, and the cause can name this machine's files. The facilitator is told it. */
const DOWN = "The model was not available.";

const BY_WORDS_NOTE =
  "The embedder stopped answering, so from then on texts were compared by the words that they share. " +
  "Groups, sources and the checks of drafts are less reliable, and no more posts were flagged.";

/** The embedder failed, whether on opening or in a call. */
export class EmbedderDown extends Error {}

/** Does some work once, unless it fails. */
function untilDone(work: () => Promise<void>): () => Promise<void> {
  let done: Promise<void> | undefined;
  return () => {
    done ??= work().catch((error: unknown) => {
      done = undefined;
      throw error;
    });
    return done;
  };
}

/** One room's share of the models and encoders. Each is opened when first needed, and then noted on the record. */
export class Supplies {
  /** Why each model that is down is so, by its place in the setup. */
  readonly outages = new Map<number, string>();
  readonly encoders: Means["encoders"];
  /** Whether its vectors are of words, and not of meanings. */
  readonly isByWords: boolean;

  constructor(
    private readonly journal: Journal,
    private readonly shared: Shared,
    private readonly signal: AbortSignal,
    /** Only a room's driver changes its setup. */
    private readonly options = { isNoted: true },
  ) {
    const { embedder, entailer } = setupOf(journal.record);
    this.isByWords = embedder === BY_WORDS;
    const workbench = new Workbench({ embedder, entailer }, { ...shared.host, signal }, shared.encoders);
    const { embed, compare } = workbench.instruments(() => {});
    const haveEmbedder = untilDone(async () => this.note(await workbench.prepareEmbedder()));
    const haveEntailer = untilDone(async () => this.note(await workbench.prepareEntailer()));
    this.encoders = {
      async embed(texts) {
        try {
          return texts.length === 0 ? [] : await haveEmbedder().then(() => embed(texts));
        } catch (error) {
          throw new EmbedderDown(messageOf(error));
        }
      },
      compare: (pairs) => haveEntailer().then(() => compare(pairs)),
    };
  }

  /**
   * Has the room compare texts by their words from its next sitting on. This sitting must end, since all that holds
   * the old vectors goes with it, and so the two kinds never meet.
   */
  async giveUpEmbedder(cause: string): Promise<void> {
    this.shared.host.say(`The embedder is not available, so a room goes on by words alone. ${cause}`);
    const detail = { marker: "embedder-down", count: 1, of: 1 } as const;
    await this.journal.submit(actOf("human-wanted", detail, { key: detail.marker }));
    this.note({ embedder: BY_WORDS, notes: [BY_WORDS_NOTE] });
  }

  /** For what is no part of the deliberation, and so raises no alarm if it fails. */
  async plainModel(): Promise<Model> {
    refuseAboveLevel(this.journal.record);
    return this.shared.models.open(setupOf(this.journal.record).model);
  }

  /** For seats. Where a run would stop for want of the model, here only the answer fails. */
  forSeats(): Means["model"] {
    const known = modelsOf(setupOf(this.journal.record)).map((settings) => JSON.stringify(settings));
    const guarded = new Map<number, Model>();
    return async (settings) => {
      const place = known.indexOf(JSON.stringify(settings));
      const opened = await this.shared.models.open(settings).catch((error) => this.fail(place, settings.spec, error));
      if (!guarded.has(place)) {
        this.noteModel(settings, opened);
        guarded.set(place, this.guard(place, opened));
      }
      return guarded.get(place) as Model;
    };
  }

  private guard(place: number, model: Model): Model {
    const call = async <Reply>(sent: Promise<Reply>, signal?: AbortSignal): Promise<Reply> => {
      const reply = await sent.catch((error: unknown) => {
        if (signal?.aborted || (error instanceof ModelError && error.fault !== "unavailable")) throw error;
        return this.fail(place, model.info.spec, error);
      });
      this.outages.delete(place);
      return reply;
    };
    const { write, weigh } = model;
    return {
      ...model,
      write: (request, signal) => call(write(request, signal), signal),
      weigh: weigh && ((request, signal) => call(weigh(request, signal), signal)),
    };
  }

  private async fail(place: number, spec: string, error: unknown): Promise<never> {
    const isNew = !this.outages.has(place);
    this.outages.set(place, messageOf(error));
    if (isNew) {
      this.shared.host.say(`${spec} is not available, so rooms go on without it. ${messageOf(error)}`);
      // An outage is known by the replies before it, so a restart in the middle of one does not announce it again.
      const replies = callsIn(this.journal.record).filter(({ call }) => call.model === spec && !call.fault).length;
      const key = `model-down-${place}-${replies}`;
      await this.journal.submit(actOf("human-wanted", { marker: "model-down", count: 1, of: 1 }, { key }));
    }
    throw new ModelError("failed", DOWN);
  }

  private noteModel({ spec }: ModelSettings, { info }: Model): void {
    const { model, players } = setupOf(this.journal.record);
    const named = (settings: ModelSettings): ModelSettings =>
      settings.spec === spec ? { ...settings, spec: info.spec } : settings;
    const own = Object.entries(players).map(([id, one]) => [id, one.model ? { ...one, model: named(one.model) } : one]);
    this.note({ model: named(model), players: Object.fromEntries(own), recipient: info.recipient, notes: [] });
  }

  private note({ recipient, notes, ...settings }: Taken & Partial<Setup>): void {
    if (!this.options.isNoted || this.signal.aborted) return;
    const before = setupOf(this.journal.record);
    for (const note of notes) this.shared.host.say(note);
    changeSetup(this.journal, {
      ...settings,
      recipients: [...new Set([...before.recipients, ...(recipient ? [recipient] : [])])],
      notes: [...new Set([...before.notes, ...notes])],
    });
  }
}
