import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Card } from "../../../src/rooms/shapes/seat.ts";
import { call } from "../../shared/api.ts";
import { keep } from "../../shared/kept.ts";
import { t } from "../../shared/language.ts";
import { draftKey } from "../../shared/outbox.ts";
import { Composer } from "../../shared/tasks/composer.tsx";
import { type Kind, whoHears } from "../../shared/tasks/offers.tsx";
import { Sent, settleFocus, useTaken } from "../../shared/tasks/sent.tsx";
import { Ballot, type CrowdProps, Statement } from "./card.tsx";

/** A new statement, checked first against those that are already there. */
export function Writing({ statement, ...props }: CrowdProps & { statement: Kind }): ReactNode {
  const { room, task, onSent } = props;
  const slot = { task: task.id, kind: statement.kind };
  const whole = useRef<HTMLDivElement>(null);
  const status = useRef<HTMLDivElement>(null);
  const warning = useRef<HTMLHeadingElement>(null);
  const turn = useRef(0);
  const [sheet, setSheet] = useState(0);
  const [state, setState] = useState<"checking" | "sent" | "voted">();
  const [alike, setAlike] = useState<{ cards: Card[]; send(): void }>();

  function afresh(outcome: "sent" | "voted"): void {
    settleFocus(status.current, whole.current);
    setSheet(sheet + 1);
    setAlike(undefined);
    setState(outcome);
  }

  const taken = useTaken(
    room,
    (other) => other.task === task.id && other.kind === statement.kind,
    () => {
      afresh("sent");
      onSent();
    },
  );

  async function check(text: unknown, send: () => void): Promise<void> {
    const mine = ++turn.current;
    setState("checking");
    const body = { task: task.id, text: String(text) };
    const asked = call("POST /api/rooms/{room}/similar", { params: { room }, body, patience: 15 });
    // The check is a courtesy. If it cannot be made, the statement goes all the same.
    const { cards } = await asked.catch(() => ({ cards: [] }));
    if (mine !== turn.current) return;
    setState(undefined);
    if (cards.length === 0) return send();
    flushSync(() => setAlike({ cards, send }));
    warning.current?.focus();
  }

  function edited(): void {
    turn.current++;
    setAlike(undefined);
    setState(undefined);
  }

  function voted(): void {
    keep(draftKey(room, slot), undefined);
    afresh("voted");
  }

  const mayPost = task.offers.some(({ kind, item }) => kind === statement.kind && item === undefined);
  return (
    <div ref={whole}>
      <Sent ref={status} taken={state === "sent" ? taken : undefined} />
      <div role="status">{state === "voted" && <p className="done">{t("You voted on that one instead.")}</p>}</div>
      {mayPost ? (
        <Composer
          key={sheet}
          room={room}
          slot={slot}
          form={statement.form}
          action={state === "checking" ? t("Checking…") : t("Post")}
          note={whoHears(statement)}
          before={statement.form.kind === "text" ? check : undefined}
          onEdit={edited}
        />
      ) : (
        <p>{t("You cannot add any more statements.")}</p>
      )}
      {alike && (
        <div className="alike">
          <h3 ref={warning} tabIndex={-1}>
            {t("Something like this has been said")}
          </h3>
          <p>{t("Yours is not posted yet. If one of these makes your point, vote on it instead.")}</p>
          {alike.cards.map((card) => (
            <div key={card.id} className="card">
              <Statement room={room} card={card} />
              <Ballot {...props} card={card} label={card.text} onVote={voted} />
            </div>
          ))}
          <button
            type="button"
            onClick={() => {
              alike.send();
              setAlike(undefined);
            }}
          >
            {t("Post mine anyway")}
          </button>
        </div>
      )}
    </div>
  );
}
