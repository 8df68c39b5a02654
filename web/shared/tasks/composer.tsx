import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { answerOf, draftOf, type Form, faultsOf } from "../forms/draft.ts";
import { withNumbers } from "../forms/numbering.ts";
import { Value } from "../forms/value.tsx";
import { Widget } from "../forms/widget.tsx";
import { keep, read } from "../kept.ts";
import { t, worded } from "../language.ts";
import { draftKey, isUnsent, nameOf, outboxOf, type Slot, useSendings } from "../outbox.ts";

interface ComposerProps {
  room: string;
  slot: Slot;
  form: Form;
  /** The answer that this would change. */
  given?: unknown;
  /** What a proxy answered in the person's place. */
  estimate?: unknown;
  action?: string;
  /** What to know before sending. */
  note?: string;
  /** Takes over once the answer fits its form. It calls `send`, or does not. */
  before?(value: unknown, send: () => void): void;
  onEdit?(): void;
  onCancel?(): void;
}

export const hasDraft = (room: string, slot: Slot): boolean => read(draftKey(room, slot)) !== undefined;

/** A form being filled in. The draft is this device's alone, so nothing that the server sends can disturb it. */
export function Composer(props: ComposerProps): ReactNode {
  const { room, slot, form, given, estimate, action, note, before, onEdit, onCancel } = props;
  const element = useRef<HTMLFormElement>(null);
  const [draft, setDraft] = useState(() => read(draftKey(room, slot)) ?? draftOf(form, given));
  const [hasTried, setTried] = useState(false);
  const sending = useSendings(room).get(nameOf(slot));
  const isBusy = isUnsent(sending);

  function edit(next: unknown): void {
    setDraft(next);
    keep(draftKey(room, slot), next);
    onEdit?.();
  }

  function focusIn(place: string): void {
    const field = element.current?.querySelector(place);
    field?.querySelector<HTMLElement>("textarea, input, select")?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: "nearest" });
  }

  function submit(): void {
    if (isBusy) return;
    flushSync(() => setTried(true));
    const value = answerOf(form, draft);
    const send = (): void => {
      keep(draftKey(room, slot), draft);
      outboxOf(room).send(slot, value);
    };
    if (Object.keys(faultsOf(form, draft)).length > 0) focusIn(".faulty");
    else if (before) before(value, send);
    else send();
  }

  function cancel(): void {
    keep(draftKey(room, slot), undefined);
    if (sending?.state === "refused") outboxOf(room).dismiss(slot);
    onCancel?.();
  }

  return (
    <form
      ref={element}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {estimate !== null && estimate !== undefined && (
        <div className="guess">
          <p>
            <span className="tag">{t("A model's guess")}</span>{" "}
            {t("A model guessed what you would say. It is not your answer, and what you send replaces it.")}
          </p>
          <Value form={withNumbers(form, true)} value={estimate} />
          <button
            type="button"
            disabled={isBusy}
            onClick={() => {
              edit(draftOf(form, estimate));
              focusIn(".field");
            }}
          >
            {t("Start from this guess")}
          </button>
        </div>
      )}
      <fieldset disabled={isBusy}>
        <Widget
          form={withNumbers(form)}
          draft={draft}
          onChange={edit}
          faults={hasTried ? faultsOf(form, draft) : {}}
          path=""
        />
      </fieldset>
      {note && <p className="hint">{note}</p>}
      <div role="status">
        {sending?.state === "refused" && <p className="error">{worded(sending.failure.error)}</p>}
        {sending?.state === "waiting" && (
          <p className="notice">{t("Not sent yet. It is saved on this device, and will go as soon as it can.")}</p>
        )}
      </div>
      <div className="actions">
        <button type="submit" className="primary" aria-disabled={isBusy}>
          {isBusy ? t("Sending…") : (action ?? t("Send"))}
        </button>
        {onCancel && !isBusy && (
          <button type="button" className="link" onClick={cancel}>
            {t("Cancel")}
          </button>
        )}
      </div>
    </form>
  );
}
