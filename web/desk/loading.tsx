import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { type Failure, failureOf } from "../shared/api.ts";
import { t } from "../shared/language.ts";
import type { Live } from "../shared/live.ts";
import { Link } from "./address.tsx";
import { Trouble } from "./sending.tsx";

/** Loads once, and again whenever `version` changes. */
export function useLoaded<Data>(load: () => Promise<Data>, version?: unknown): Live<Data> {
  const [state, setState] = useState<{ data?: Data; failure?: Failure }>({});
  const latest = useRef({ load, turn: 0 });
  latest.current.load = load;
  const refresh = useCallback(async (): Promise<void> => {
    const turn = ++latest.current.turn;
    const next = await latest.current.load().then(
      (data) => ({ data, failure: undefined }),
      (error: unknown) => ({ failure: failureOf(error) }),
    );
    if (turn === latest.current.turn) setState((before) => ({ ...before, ...next }));
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version is the reason to load again
  useEffect(() => void refresh(), [refresh, version]);
  return { data: state.data, failure: state.failure, refresh };
}

/** Loads again every so many milliseconds, for what no stream tells of. */
export function useAgain(refresh: () => unknown, every: number | false): void {
  useEffect(() => {
    if (every === false) return;
    const timer = setInterval(() => document.hidden || refresh(), every);
    return () => clearInterval(timer);
  }, [refresh, every]);
}

/** In place of what has not come. */
export function Pending({ failure, refresh }: Omit<Live<unknown>, "data">): ReactNode {
  if (!failure) return <p role="status">{t("Loading…")}</p>;
  return (
    <>
      <Trouble failure={failure} />
      <div className="actions">
        <button type="button" onClick={refresh}>
          {t("Try again")}
        </button>
        <Link to="/desk">{t("All rooms")}</Link>
      </div>
    </>
  );
}
