import { type ReactNode, useId } from "react";
import { t, worded } from "../language.ts";
import type { Faults, Form } from "./draft.ts";

export interface WidgetProps<F = Form, Draft = unknown> {
  form: F;
  draft: Draft;
  onChange(draft: Draft): void;
  faults: Faults;
  path: string;
  /** It may be left blank. */
  optional?: boolean;
}

export function Prompt({ text, optional }: { text: string; optional?: boolean }): ReactNode {
  return (
    <>
      <bdi>{worded(text)}</bdi>
      {optional && <span className="aside"> {t("(optional)")}</span>}
    </>
  );
}

export function Fault({ id, children }: { id?: string; children?: string }): ReactNode {
  return (
    children && (
      <p className="error" id={id}>
        {children}
      </p>
    )
  );
}

interface GroupProps {
  prompt: string;
  optional?: boolean;
  hint?: string;
  fault?: string;
  className?: string;
  children: ReactNode;
}

/** Controls that answer one question. */
export function Group({ prompt, optional, hint, fault, className = "", children }: GroupProps): ReactNode {
  const id = useId();
  return (
    <fieldset className={`field ${className} ${fault ? "faulty" : ""}`} aria-describedby={id}>
      <legend>
        <Prompt text={prompt} optional={optional} />
      </legend>
      <div id={id}>
        {hint && <p className="hint">{hint}</p>}
        <Fault>{fault}</Fault>
      </div>
      {children}
    </fieldset>
  );
}
