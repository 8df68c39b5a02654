import { existsSync } from "node:fs";
import { resolve } from "node:path";
import pLimit from "p-limit";
import { InputError, ModelError, RunStopped } from "../core/errors.ts";
import { allows } from "../core/level.ts";
import type { Host, Model, ModelSettings, Usage, WeighRequest, WriteRequest } from "../core/model.ts";
import { describeModel, openModel } from "../models/open.ts";
import { isLocal, parseSpec } from "../models/spec.ts";
import type { Setup } from "../report/setup.ts";
import { Openings } from "./openings.ts";

const SECRET = /"[\w-]*(?:api[_-]?key|authorization|password|secret|access[_-]?token)"\s*:/i;

/** Settings as they go on the record: with a local path made absolute, and with no key in them. */
export function modelSettings(
  given: string | ModelSettings,
  folder: string,
  fault: (cause: string, fix?: string) => InputError,
): ModelSettings {
  const settings = typeof given === "string" ? { spec: given } : given;
  if (SECRET.test(JSON.stringify(settings.options ?? {}))) {
    throw fault("The model's options hold a key, which would go on the record.", "Put it in the provider's variable.");
  }
  if (isLocal(settings.spec)) {
    const name = settings.spec.slice("local:".length);
    return name && existsSync(resolve(folder, name))
      ? { ...settings, spec: `local:${resolve(folder, name)}` }
      : settings;
  }
  try {
    parseSpec(settings.spec);
    return settings;
  } catch (error) {
    throw error instanceof InputError ? fault(error.message) : error;
  }
}

/** The run's own model first. */
export const modelsOf = ({ model, players }: Setup): ModelSettings[] => [
  model,
  ...Object.values(players).flatMap((player) => player.model ?? []),
];

/** The services that would receive people's words. It needs no key, and calls nobody. */
export async function recipientsOf(setup: Setup, host: Host): Promise<string[]> {
  if (!allows(setup.level, "assist")) return [];
  const hosted = [...modelsOf(setup), { spec: setup.embedder }].filter(({ spec }) => !isLocal(spec));
  const infos = await Promise.all(hosted.map((settings) => describeModel(settings, host)));
  return [...new Set(infos.flatMap(({ recipient }) => recipient ?? []))];
}

/** Stands between the models and their callers, to count what is spent. It may hold a call back, or refuse it. */
export interface Meter {
  pass<Reply extends { usage: Usage }>(
    model: Model,
    request: WriteRequest | WeighRequest,
    send: () => Promise<Reply>,
    signal?: AbortSignal,
  ): Promise<Reply>;
}

/** Models that are each opened once, and share one limit on calls at a time and one on calls in all. */
export class Models {
  private readonly opened: Openings<Model>;
  private readonly gate = pLimit(1);
  private most: number | null = null;
  private calls = 0;
  private readonly outage = { error: undefined as unknown, until: 0 };

  /**
   * Once a model is unavailable, calls fail at once. With `retryMs` that holds for so long and for that model alone.
   * Without, the run is stopping, and it holds for all.
   */
  constructor(
    private readonly host: Host,
    private readonly retryMs?: number,
    private readonly meter?: Meter,
  ) {
    this.opened = new Openings(retryMs);
  }

  /** `spent` is the calls that the record already holds. */
  limit(concurrency: number, maxCalls: number | null, spent: number): void {
    this.gate.concurrency = concurrency;
    this.most = maxCalls;
    this.calls = spent;
  }

  open(settings: ModelSettings): Promise<Model> {
    const model: Promise<Model> = this.opened.once(JSON.stringify(settings), async () => {
      const inner = await openModel(settings, this.host);
      // Bare `local` goes on the record under the name of the model that it chose.
      this.opened.alias(JSON.stringify({ ...settings, spec: inner.info.spec }), model);
      return this.limited(inner);
    });
    return model;
  }

  close(): Promise<void> {
    return this.opened.close();
  }

  private limited(model: Model): Model {
    const outage = this.retryMs === undefined ? this.outage : { ...this.outage };
    const call = async <T>(send: () => Promise<T>, signal?: AbortSignal): Promise<T> => {
      signal?.throwIfAborted();
      if (performance.now() < outage.until) throw outage.error;
      if (this.most !== null && this.calls >= this.most) {
        throw new RunStopped(`The run has made its ${this.most} model calls. To go on, give a higher --max-calls.`);
      }
      this.calls++;
      return send().catch((error: unknown) => {
        if (error instanceof ModelError && error.fault === "unavailable") {
          Object.assign(outage, { error, until: performance.now() + (this.retryMs ?? Number.POSITIVE_INFINITY) });
        }
        throw error;
      });
    };
    // A model in this process has its own queue, which orders calls by what they share.
    const queued = <T extends { usage: Usage }>(
      request: WriteRequest | WeighRequest,
      send: () => Promise<T>,
      signal?: AbortSignal,
    ): Promise<T> => {
      const metered = (): Promise<T> => this.meter?.pass(model, request, send, signal) ?? send();
      return model.info.recipient === null ? call(metered, signal) : this.gate(() => call(metered, signal));
    };
    const weigh = model.weigh?.bind(model);
    return {
      info: model.info,
      countTokens: (text) => model.countTokens(text),
      write: (request, signal) => queued(request, () => model.write(request, signal), signal),
      weigh: weigh && ((request, signal) => queued(request, () => weigh(request, signal), signal)),
      close: () => model.close(),
    };
  }
}

export const inModelFlag = (cause: string, fix?: string): InputError => new InputError(`--model: ${cause}`, { fix });
