const PATIENCE_MS = 3000;

/**
 * Makes a question to the database fit for probes and scrapes: it gives undefined where it fails or takes too long,
 * and however many ask, one is under way.
 */
export function patiently<T>(ask: () => Promise<T>): () => Promise<T | undefined> {
  let asking: Promise<T | undefined> | undefined;
  return () => {
    asking ??= ask()
      .catch(() => undefined)
      .finally(() => {
        asking = undefined;
      });
    const answer = asking;
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(undefined), PATIENCE_MS);
      void answer.then(resolve).finally(() => clearTimeout(timer));
    });
  };
}
