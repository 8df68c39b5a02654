import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { t } from "../language.ts";
import { type Sending, type Slot, useSendings } from "../outbox.ts";
import { ReceiptView } from "./receipt.tsx";

type Taken = Sending & { state: "sent" };

/** The latest answer of some slots that the server has taken. `onTaken` hears of each one that follows. */
export function useTaken(
  room: string,
  isMeant: (slot: Slot) => boolean,
  onTaken?: (taken: Taken) => void,
): Taken | undefined {
  const all = [...useSendings(room).values()];
  const taken = all.findLast((one): one is Taken => one.state === "sent" && isMeant(one.answer));
  const known = useRef(new WeakSet(all));
  useEffect(() => {
    if (!taken || known.current.has(taken)) return;
    known.current.add(taken);
    onTaken?.(taken);
  });
  return taken;
}

/** Moves the focus, unless the person has gone on to something outside `within`. */
export function settleFocus(target: HTMLElement | null, within: HTMLElement | null): void {
  if (document.activeElement === document.body || within?.contains(document.activeElement)) target?.focus();
}

/** Stands where a form stood, and takes the focus that the form had. */
export function Sent({ taken, ref }: { taken?: Taken; ref: RefObject<HTMLDivElement | null> }): ReactNode {
  return (
    <div ref={ref} tabIndex={-1}>
      <div role="status">{taken && <p className="done">{t("Sent. It is on the record.")}</p>}</div>
      {taken && <ReceiptView receipt={taken.receipt} />}
    </div>
  );
}
