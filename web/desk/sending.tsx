import { type ReactNode, type SyntheticEvent, useEffect, useId, useRef, useState } from "react";
import { type Failure, failureOf, newRequest } from "../shared/api.ts";
import { t, worded } from "../shared/language.ts";

/** Sends one thing. `request` is the same if it is sent again unchanged, so that it counts once. */
export type Sender<Body> = (body: Body & { request: string }) => Promise<unknown>;

export interface Sending {
  isBusy: boolean;
  failure: Failure | undefined;
  send<Body extends object>(body: Body, sender: Sender<Body>): Promise<boolean>;
}

export function useSending(): Sending {
  const [state, setState] = useState<{ isBusy: boolean; failure?: Failure }>({ isBusy: false });
  const unsettled = useRef<{ text: string; request: string }>(undefined);
  const send: Sending["send"] = async (body, sender) => {
    if (state.isBusy) return false;
    const text = JSON.stringify(body);
    const request = unsettled.current?.text === text ? unsettled.current.request : newRequest();
    unsettled.current = { text, request };
    setState({ isBusy: true });
    const failure = await sender({ ...body, request }).then(() => undefined, failureOf);
    if (!failure?.isPassing) unsettled.current = undefined;
    setState({ isBusy: false, failure });
    return !failure;
  };
  return { isBusy: state.isBusy, failure: state.failure, send };
}

export function Trouble({ failure }: { failure: Failure | undefined }): ReactNode {
  return (
    failure && (
      <p className="trouble" role="alert" dir="auto">
        {worded(failure.error)}
      </p>
    )
  );
}

export interface FormProps<Body> {
  /** What the button says. */
  submit: string;
  body: Body;
  sender: Sender<Body>;
  look?: "primary" | "danger" | "link" | "";
  /** The server may take a while, so even a lone button says that it is working. */
  isSlow?: boolean;
  onDone?(): void;
  onCancel?(): void;
  children?: ReactNode;
}

/** Fields and a button. If the server refuses, its reason is shown by the button and the fields stay as they are. */
export function Form<Body extends object>(props: FormProps<Body>): ReactNode {
  const { submit, body, sender, look = "primary", isSlow, onDone, onCancel, children } = props;
  const { isBusy, failure, send } = useSending();
  const onSubmit = async (event: SyntheticEvent): Promise<void> => {
    event.preventDefault();
    if (await send(body, sender)) onDone?.();
  };
  // A browser cannot point at a field that is folded away.
  const unfold = ({ target }: SyntheticEvent): void => (target as Element).closest("details")?.setAttribute("open", "");
  return (
    <form onSubmit={onSubmit} onInvalid={unfold} className={children ? undefined : "lone"}>
      {children}
      <Trouble failure={failure} />
      <div className="actions">
        <button type="submit" className={look} aria-disabled={isBusy}>
          {submit}
        </button>
        {onCancel && (
          <button type="button" className="link" onClick={onCancel}>
            {t("Cancel")}
          </button>
        )}
        {isBusy && (children || isSlow) && <span role="status">{t("Working…")}</span>}
      </div>
    </form>
  );
}

function Modal({ title, onClose, children }: { title: string; onClose(): void; children: ReactNode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    dialog.current?.showModal();
    // With no field to fill, the focus starts on Cancel, so that a second Enter does nothing final.
    if (document.activeElement?.matches("button")) dialog.current?.querySelector<HTMLElement>(".link")?.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

interface AskingProps<Body> extends FormProps<Body> {
  /** What the button that opens it says, and what a screen reader adds to tell it from its like. */
  label: string;
  about?: string;
  opener?: string;
  title: string;
}

/** A button that asks before it acts. */
export function Asking<Body extends object>({ label, about, opener, title, ...form }: AskingProps<Body>): ReactNode {
  // Each opening has a dialog of its own, since the browser reports late that the last one closed.
  const [opening, setOpening] = useState(0);
  const button = useRef<HTMLButtonElement>(null);
  // Closed by the browser, which then gives the focus back.
  const close = (): void => (button.current?.nextElementSibling as HTMLDialogElement | null)?.close?.();
  const onDone = (): void => {
    close();
    form.onDone?.();
  };
  return (
    <>
      <button
        type="button"
        ref={button}
        className={opener}
        aria-haspopup="dialog"
        onClick={() => setOpening(opening + 1)}
      >
        {label}
        {about && <span className="unseen">: {about}</span>}
      </button>
      {opening > 0 && (
        <Modal key={opening} title={title} onClose={() => setOpening(0)}>
          <Form {...form} onDone={onDone} onCancel={close} />
        </Modal>
      )}
    </>
  );
}
