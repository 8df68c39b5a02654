import type { Seat } from "../core/events.ts";
import { allows } from "../core/level.ts";
import type { Host, Model, ModelSettings } from "../core/model.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Setup } from "../report/setup.ts";
import { type Estimate, estimateOf, type Outlook } from "./estimate.ts";
import { type Encoders, Workbench } from "./instruments.ts";
import { Models } from "./models.ts";

/** Whether a seat that has no model of its own is expected to be asked, and so to need the run's. */
export function asksOwnModel(record: RecordIndex, { players, level }: Setup, { work, unplanned }: Estimate): boolean {
  if (!allows(level, "assist")) return false;
  const isAsked = ({ role }: Seat): boolean =>
    work.some((one) => "answers" in one && one.answers > 0 && (one.role ?? role) === role) ||
    (role === "member" && unplanned.length > 0);
  return [...record.seats.values()].some(
    (seat) => ["model", "respondent"].includes(seat.kind) && isAsked(seat) && !players[seat.id]?.model,
  );
}

/** What a run is sure to need, besides its seats' own models. */
export interface Needs {
  model: boolean;
  encoders: "both" | "embedder" | null;
}

export function needsOf(record: RecordIndex, setup: Setup, outlook: Outlook): Needs {
  const estimate = estimateOf(setup.agenda, outlook);
  const { work } = estimate;
  const compares = work.some((one) => "derivations" in one || (one.judges !== undefined && outlook.models[0]?.small));
  return {
    model: asksOwnModel(record, setup, estimate),
    encoders: compares ? "both" : work.some(({ searches }) => searches) ? "embedder" : null,
  };
}

/** What runs that go on together have in common. Whoever made it sets its limits, and closes it. */
export interface Shared {
  models: Models;
  encoders: Encoders;
}

/** The models and instruments of one run, from their opening to their closing. */
export class Equipment {
  readonly models: Models;
  readonly workbench: Workbench;

  constructor(
    setup: Setup,
    private readonly host: Host,
    private readonly shared?: Shared,
  ) {
    this.models = shared?.models ?? new Models(host);
    this.workbench = new Workbench(setup, host, shared?.encoders);
  }

  /** `spent` is the calls that the record already holds. */
  limit({ concurrency, maxCalls }: Setup, spent: number): void {
    if (!this.shared) this.models.limit(concurrency, maxCalls, spent);
  }

  /** Coding a consultation never goes back to an earlier prompt, and spare contexts would take a gigabyte. */
  model(settings: ModelSettings, { agenda }: Setup): Promise<Model> {
    const isCoding = agenda.length === 1 && agenda[0]?.procedure === "consult";
    return this.models.open(isCoding ? { ...settings, cachedPrompts: 1 } : settings);
  }

  /**
   * Opens what the run is sure to need, so that a missing key or model is found before a record is made. Gives the
   * setup as it turned out.
   */
  prepare(record: RecordIndex, setup: Setup, outlook: Outlook): Promise<Setup> {
    return this.provide(setup, needsOf(record, setup, outlook));
  }

  /** As `prepare`, for a run whose record is elsewhere. */
  async provide(setup: Setup, needs: Needs): Promise<Setup> {
    const recipients = new Set(setup.recipients);
    const open = async (settings: ModelSettings): Promise<ModelSettings> => {
      const { info } = await this.model(settings, setup);
      if (info.recipient) recipients.add(info.recipient);
      return { ...settings, spec: info.spec };
    };
    const ready = { ...setup, players: { ...setup.players } };
    if (needs.model) ready.model = await open(setup.model);
    for (const [id, player] of Object.entries(setup.players)) {
      if (player.model && allows(setup.level, "assist"))
        ready.players[id] = { ...player, model: await open(player.model) };
    }
    if (needs.encoders) {
      const { recipient, notes, ...choice } = await (needs.encoders === "both"
        ? this.workbench.prepare()
        : this.workbench.prepareEmbedder());
      if (recipient) recipients.add(recipient);
      for (const note of notes) this.host.say(note);
      Object.assign(ready, choice, { notes: [...new Set([...setup.notes, ...notes])] });
    }
    return { ...ready, recipients: [...recipients] };
  }

  async close(): Promise<void> {
    if (!this.shared) await Promise.all([this.models.close(), this.workbench.close()]);
  }
}
