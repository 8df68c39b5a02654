import { type ReactNode, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { ReplyOf } from "../../src/server/routes.ts";
import { call } from "../shared/api.ts";
import { Fault } from "../shared/forms/field.tsx";
import { listOf, t } from "../shared/language.ts";
import { LevelLine } from "../shared/level.tsx";
import { useAttempt } from "./attempt.tsx";
import { Consent, sendConsent } from "./consent.tsx";
import { Plain } from "./frame.tsx";

export type Door = ReplyOf<"POST /api/rooms/{room}/door">;

/** A link's token, and the id of the request that joins by it, so that joining twice seats once. */
export interface Held {
  token: string;
  request: string;
}

export const isAddress = (text: string): boolean => /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(text);

export function Recipients({ recipients }: { recipients: readonly string[] }): ReactNode {
  return (
    <ul>
      <li>{t("What you send goes on this room's record, which the facilitator keeps.")}</li>
      <li>
        {t(
          "The facilitator can export a record that shows who gave each answer, even one shown without a name. Only answers marked secret or confidential are left out.",
        )}
      </li>
      <li>
        {recipients.length > 0
          ? t("Your words may be sent to an outside AI service: {names}.", { names: listOf(recipients) })
          : t("Your words are not sent to any outside AI service.")}
      </li>
      <li>{t("You can download or erase what you gave at any time.")}</li>
    </ul>
  );
}

/** So that a link that went to the wrong person is noticed. */
export function WhoseLink({ name }: { name: string }): ReactNode {
  return (
    <p className="card">
      <strong>{t("This link is for {name}.", { name })}</strong>{" "}
      {t("If that is not you, answer nothing, and ask the facilitator for your own link.")}
    </p>
  );
}

interface LineProps {
  kind: "name" | "email";
  label: string;
  hint: string;
  value: string;
  fault?: string | false;
  onChange(value: string): void;
}

export function Line({ kind, label, hint, value, fault, onChange }: LineProps): ReactNode {
  const id = useId();
  return (
    <div className={fault ? "field faulty" : "field"}>
      <label htmlFor={id}>{label}</label>
      <div id={`${id}notes`}>
        <p className="hint">{hint}</p>
        <Fault>{fault || undefined}</Fault>
      </div>
      <input
        id={id}
        type={kind === "email" ? "email" : "text"}
        dir={kind === "email" ? "ltr" : value ? "auto" : undefined}
        autoComplete={kind}
        maxLength={kind === "email" ? 254 : 80}
        value={value}
        aria-invalid={Boolean(fault)}
        aria-describedby={`${id}notes`}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

interface DoorProps {
  room: string;
  door: Door;
  held: Held;
  onEnter(): void;
}

export function DoorView({ room, door, held, onEnter }: DoorProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const [name, setName] = useState("");
  const [email, setEmail] = useState("");
  const [agrees, setAgrees] = useState(false);
  const [hasTried, setTried] = useState(false);
  const [attempt, error] = useAttempt();
  const isOpen = door.link === "open";
  const lacksName = isOpen && door.asksName && name.trim() === "";
  const isMistyped = email.trim() !== "" && !isAddress(email.trim());

  async function join(): Promise<void> {
    flushSync(() => setTried(true));
    if (lacksName || isMistyped) return form.current?.querySelector<HTMLElement>(".faulty input")?.focus();
    const body = { ...held, name: name.trim() || undefined, email: email.trim() || undefined };
    if (isOpen) await call("POST /api/rooms/{room}/join", { params: { room }, body, patience: 20 });
    if (door.trainer !== null) await sendConsent(room, agrees);
    onEnter();
  }

  return (
    <Plain title={door.question}>
      <p className="lead">{t("You are invited to take part. You need no account.")}</p>
      {door.name !== null && <WhoseLink name={door.name} />}
      {door.notice && (
        <p className="notice lines" dir="auto">
          {door.notice}
        </p>
      )}
      {door.level && <h2 className="minor">{t("How far AI may take part")}</h2>}
      {door.level && <LevelLine level={door.level} />}
      <h2 className="minor">{t("Who receives your words")}</h2>
      <Recipients recipients={door.recipients} />
      <form
        ref={form}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(join);
        }}
      >
        {isOpen && door.asksName && (
          <Line
            kind="name"
            label={t("Your name")}
            hint={t("Others in the room will see it.")}
            value={name}
            fault={hasTried && lacksName && t("Write something here.")}
            onChange={setName}
          />
        )}
        {isOpen && door.canBeMailed && (
          <Line
            kind="email"
            label={`${t("E-mail address")} ${t("(optional)")}`}
            hint={t("Only for notices about this room. It is not put on the record.")}
            value={email}
            fault={hasTried && isMistyped && t("Give an address such as name@example.org.")}
            onChange={setEmail}
          />
        )}
        {door.trainer !== null && (
          <>
            <h2 className="minor">{`${t("Training AI models")} ${t("(optional)")}`}</h2>
            <Consent trainer={door.trainer} agrees={agrees} onChange={setAgrees} />
          </>
        )}
        {error}
        <div className="actions">
          <button type="submit" className="primary wide">
            {t("Take part")}
          </button>
        </div>
      </form>
    </Plain>
  );
}
