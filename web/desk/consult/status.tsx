import type { ReactNode } from "react";
import { t, worded } from "../../shared/language.ts";
import { refocus } from "../page.tsx";
import type { Saver, SaverState } from "./saver.ts";

function said({ waiting, hindrance, latest, refused }: SaverState): string {
  if (hindrance)
    return `${t("Changes kept on this device until they can be saved: {n}.", { n: waiting })} ${worded(hindrance.error)}`;
  const n = latest?.recoded;
  const learnt = n ? t("Other answers that the model changed after learning: {n}.", { n }) : "";
  if (waiting > 0) return `${t("Saving…")} ${learnt}`;
  // A form says so itself, and may hold more that is not saved.
  return latest?.wasQueued && refused.length === 0 ? `${t("Saved.")} ${learnt}` : learnt;
}

interface StatusProps {
  saver: Saver;
  state: SaverState;
}

/** The first of the changes that the server would not take. */
function Refused({ saver, state: { refused } }: StatusProps): ReactNode {
  const [first] = refused;
  if (!first?.refusal) return null;
  const { request, refusal, changes } = first;
  const [response] = changes.flatMap((one) => ("response" in one ? one.response : []));
  const settle = (isKept: boolean): void => {
    saver.settle(request, isKept);
    refocus();
  };
  const isOvertaken = refusal.code === "changed";
  const [reason = "", ...theirs] = isOvertaken ? refusal.error.split("\n") : [refusal.error];
  return (
    <div key={request} className="trouble alert" role="alert">
      <div>
        <strong>{t("Changes that were refused: {n}.", { n: refused.length })}</strong>{" "}
        {response !== undefined && `${t("Response {id}", { id: response })}: `}
        <bdi>{worded(reason)}</bdi>
        {isOvertaken && (
          <p>
            {t("Their version:")} <bdi>{theirs.join(" ")}</bdi>
          </p>
        )}
      </div>
      <button type="button" onClick={() => settle(true)}>
        {isOvertaken ? t("Save mine over it") : t("Try again")}
      </button>
      <button type="button" className="link" onClick={() => settle(false)}>
        {isOvertaken ? t("Keep theirs") : t("Discard this change")}
      </button>
    </div>
  );
}

/** How the queue of changes stands. It stays in view, and keeps its height so that nothing moves under the pointer. */
export function Status({ saver, state }: StatusProps): ReactNode {
  return (
    <div className="saving">
      <p role="status" className={state.hindrance ? "notice" : "small"}>
        {said(state)}
      </p>
      <Refused saver={saver} state={state} />
    </div>
  );
}
