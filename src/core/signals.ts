import { setMaxListeners } from "node:events";

/**
 * Does some work with a signal that aborts when any of these does. `AbortSignal.any` would leave a trace of each call
 * on a signal that lives long, and on Node 20 would keep for ever any listener that was not removed.
 */
export async function withAny<T>(
  signals: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const sources = signals.filter((one) => one !== undefined);
  const any = new AbortController();
  const abort = (): void => any.abort(sources.find(({ aborted }) => aborted)?.reason);
  if (sources.some(({ aborted }) => aborted)) abort();
  setMaxListeners(0, any.signal, ...sources);
  for (const source of sources) source.addEventListener("abort", abort);
  try {
    return await work(any.signal);
  } finally {
    for (const source of sources) source.removeEventListener("abort", abort);
  }
}
