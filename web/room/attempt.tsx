import { type ReactNode, useRef, useState } from "react";
import { failureOf } from "../shared/api.ts";
import { worded } from "../shared/language.ts";

/** Runs one request at a time, and gives its error to be placed beside the control. */
export function useAttempt(): [attempt: (work: () => Promise<unknown>) => Promise<void>, error: ReactNode] {
  const [error, setError] = useState<string>();
  const isBusy = useRef(false);

  async function attempt(work: () => Promise<unknown>): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    setError(undefined);
    await work().catch((thrown: unknown) => setError(failureOf(thrown).error));
    isBusy.current = false;
  }

  const shown = error && (
    <p className="error" role="alert">
      {worded(error)}
    </p>
  );
  return [attempt, shown];
}
