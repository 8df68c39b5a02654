import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, ModelError, messageOf } from "../../core/errors.ts";
import { WITHOUT_IMAGES } from "../../core/images.ts";
import type { Host } from "../../core/model.ts";
import { withAny } from "../../core/signals.ts";
import type { Connection } from "./connection.ts";
import { Failure } from "./failure.ts";

interface Budget {
  tries: number;
  /** No further try begins after this long, unless only one was made. */
  ms: number;
}

const CALL: Budget = { tries: 6, ms: 20_000 };
const PROBE: Budget = { tries: 3, ms: 5_000 };
const LAST_TRY: Budget = { tries: 1, ms: 0 };
const FIRST_BACK_OFF_MS = 500;
/** Without Retry-After these waits add up to two minutes, which outlasts a limit by the minute. */
const MOST_WAITS_WITHOUT_PROGRESS = 7;
const LONGEST_WAIT_MS = 300_000;
const QUIET_MS = 15_000;

type Attempt<Value> = (signal: AbortSignal) => Promise<Value>;

/** All calls to one model: they are retried, and hold off together when the server asks. */
export class Retrier {
  private readonly closing = new AbortController();
  private holdUntil = 0;
  private quietUntil = 0;
  private successes = 0;
  private probing: Promise<unknown> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly host: Host,
    private readonly timeoutSeconds: () => number,
    /** A tiny request that holds nobody's words. */
    private readonly probe: Attempt<unknown>,
  ) {}

  /** Rejects with a `ModelError`, an `InputError` for an image that is not taken, or with the signal's reason. */
  call<Value>(attempt: Attempt<Value>, given?: AbortSignal): Promise<Value> {
    return withAny([this.closing.signal, given], (signal) => this.carryOut(attempt, signal));
  }

  private async carryOut<Value>(attempt: Attempt<Value>, signal: AbortSignal): Promise<Value> {
    try {
      const first = await this.persist(attempt, CALL, signal);
      if (!(first instanceof Failure)) return first;
      if (!["broken", "silent", "rejected"].includes(first.kind)) throw this.errorFor(first);

      const probed = await Promise.race([this.probeOnce(), once(signal, "abort")]);
      if (probed instanceof Failure) throw this.connection.unavailable(probed);
      // An outage may have ended between the last try and the probe.
      const last = first.kind === "rejected" ? first : await this.persist(attempt, LAST_TRY, signal);
      if (last instanceof Failure) throw this.errorFor(last);
      return last;
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    }
  }

  close(): void {
    this.closing.abort(new ModelError("unavailable", "The model was closed."));
  }

  private async persist<Value>(attempt: Attempt<Value>, budget: Budget, signal: AbortSignal): Promise<Value | Failure> {
    let [tries, spentMs, waits, successes] = [0, 0, 0, this.successes];
    for (;;) {
      while (performance.now() < this.holdUntil) await sleep(this.holdUntil - performance.now(), undefined, { signal });
      const { spec, recipient } = this.connection;
      const leave = await this.host.pace?.admit({ spec, recipient }, signal);
      const began = performance.now();
      const result = await this.tryOnce(attempt, signal).catch((error: unknown) => {
        leave?.();
        throw error;
      });
      if (!(result instanceof Failure && result.kind === "busy")) leave?.();
      if (!(result instanceof Failure)) return result;

      if (result.kind === "busy") {
        // While other calls get through, the limit is only pacing us.
        waits = this.successes > successes ? 1 : waits + 1;
        successes = this.successes;
        const givesUp = waits > MOST_WAITS_WITHOUT_PROGRESS || (result.waitMs ?? 0) > LONGEST_WAIT_MS;
        const ms = result.waitMs === undefined ? 500 * 2 ** waits : Math.max(result.waitMs, 50 * 2 ** waits);
        leave?.(givesUp ? undefined : ms);
        if (givesUp) return result;
        this.holdUntil = Math.max(this.holdUntil, performance.now() + ms);
        this.tell(`${recipient} is limiting requests. Waiting ${Math.ceil(ms / 1000)} s.`);
        continue;
      }

      if (result.kind !== "broken" && result.kind !== "silent") return result;
      tries++;
      spentMs += performance.now() - began;
      if (tries >= budget.tries || (tries > 1 && spentMs > budget.ms)) return result;
      this.tell(`${this.connection.explain(result)} Trying again.`);
      // Chance keeps calls that failed together from coming back together.
      const ms = FIRST_BACK_OFF_MS * 2 ** (tries - 1) * (0.5 + Math.random() / 2);
      spentMs += ms;
      await sleep(ms, undefined, { signal });
    }
  }

  private async tryOnce<Value>(attempt: Attempt<Value>, signal: AbortSignal): Promise<Value | Failure> {
    signal.throwIfAborted();
    const seconds = this.timeoutSeconds();
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, Math.min(seconds * 1000, 2 ** 31 - 1));
    signal.addEventListener("abort", abort);
    try {
      const value = await attempt(stop.signal);
      this.successes++;
      return value;
    } catch (error) {
      signal.throwIfAborted();
      if (stop.signal.aborted) return new Failure("silent", `timed out after ${seconds} s`);
      return error instanceof Failure ? error : new Failure("rejected", messageOf(error));
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }

  /** Calls that fail together share one probe. */
  private probeOnce(): Promise<unknown> {
    this.probing ??= this.persist(this.probe, PROBE, this.closing.signal).finally(() => {
      this.probing = undefined;
    });
    return this.probing;
  }

  private errorFor(failure: Failure): ModelError | InputError {
    const { kind } = failure;
    if (kind === "image") {
      const cause = `${this.connection.spec} did not take the image that it was shown.`;
      return new InputError(`${cause} ${this.connection.explain(failure)}`, { fix: `Choose ${WITHOUT_IMAGES}` });
    }
    if (["denied", "missing", "spent", "busy"].includes(kind)) return this.connection.unavailable(failure);
    return new ModelError(
      kind === "refused" || kind === "too-long" ? kind : "failed",
      this.connection.explain(failure),
    );
  }

  private tell(message: string): void {
    if (performance.now() < this.quietUntil) return;
    this.quietUntil = performance.now() + QUIET_MS;
    this.host.say(message);
  }
}
