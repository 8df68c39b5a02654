import type { ReactNode } from "react";
import { t, worded } from "../../shared/language.ts";
import type { Saver, SaverState } from "./saver.ts";

function said({ waiting, hindrance, recoded, refused }: SaverState): string {
  if (hindrance)
    return `${t("Changes kept on this device until they can be saved: {n}.", { n: waiting })} ${worded(hindrance.error)}`;
  const learnt = recoded ? t("Other answers that the model changed after learning: {n}.", { n: recoded }) : "";
  if (waiting > 0) return `${t("Saving…")} ${learnt}`;
  return recoded === undefined || refused.length > 0 ? "" : `${t("Saved.")} ${learnt}`;
}

/** How the queue of changes stands. It stays in view, and keeps its height so that nothing moves under the pointer. */
export function Status({ saver, state }: { saver: Saver; state: SaverState }): ReactNode {
  return (
    <div className="saving">
      <p role="status" className={state.hindrance ? "notice" : "small"}>
        {said(state)}
      </p>
      {state.refused.slice(0, 1).map(({ request, refusal = "" }) => (
        <div key={request} className="trouble alert" role="alert">
          <div>
            <strong>{t("Changes that were refused: {n}.", { n: state.refused.length })}</strong>{" "}
            <bdi>{worded(refusal)}</bdi>
          </div>
          <button type="button" onClick={() => saver.settle(request, true)}>
            {t("Try again")}
          </button>
          <button type="button" className="link" onClick={() => saver.settle(request, false)}>
            {t("Discard this change")}
          </button>
        </div>
      ))}
    </div>
  );
}
