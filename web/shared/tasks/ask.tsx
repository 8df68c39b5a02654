import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Task } from "../../../src/rooms/shapes/seat.ts";
import { withNumbers } from "../forms/numbering.ts";
import { Value } from "../forms/value.tsx";
import { read } from "../kept.ts";
import { t } from "../language.ts";
import { type Receipt, receiptKey } from "../outbox.ts";
import { Composer, hasDraft } from "./composer.tsx";
import { ReceiptView } from "./receipt.tsx";
import { Sent, settleFocus, useTaken } from "./sent.tsx";

interface AskProps {
  room: string;
  task: Task & { mode: "ask" };
  onSent(): unknown;
}

export function Ask({ room, task, onSent }: AskProps): ReactNode {
  const slot = { task: task.id };
  const whole = useRef<HTMLDivElement>(null);
  const status = useRef<HTMLDivElement>(null);
  const [isChanging, setChanging] = useState(() => task.given !== null && hasDraft(room, slot));
  // What was just sent stands in until the page has caught up with it.
  const [fresh, setFresh] = useState<unknown>(null);
  const taken = useTaken(
    room,
    (other) => other.task === task.id,
    async ({ answer }) => {
      settleFocus(status.current, whole.current);
      setChanging(false);
      setFresh(answer.value);
      await onSent();
    },
  );
  const [shown, setShown] = useState(JSON.stringify(task.given));
  if (shown !== JSON.stringify(task.given)) {
    setShown(JSON.stringify(task.given));
    setFresh(null);
  }
  const given = fresh ?? task.given ?? null;
  const receipt = read<Receipt>(receiptKey(room, slot));
  const isWriting = task.open && (given === null || isChanging);

  function change(to: boolean): void {
    flushSync(() => setChanging(to));
    whole.current?.querySelector<HTMLElement>(to ? "textarea, input, select" : "button")?.focus();
  }

  return (
    <div ref={whole}>
      <Sent ref={status} taken={isWriting ? undefined : taken} />
      {isWriting && (
        <Composer
          room={room}
          slot={slot}
          form={task.form}
          given={given}
          estimate={task.estimate}
          note={t("You can change your answer while this step is open.")}
          onCancel={given === null ? undefined : () => change(false)}
        />
      )}
      {!isWriting && given !== null && (
        <div className="card">
          <p className="label">{t("Your answer")}</p>
          <Value form={withNumbers(task.form)} value={given} />
          {task.open && (
            <button type="button" onClick={() => change(true)}>
              {t("Change my answer")}
            </button>
          )}
          {!taken && receipt && <ReceiptView receipt={receipt} />}
        </div>
      )}
    </div>
  );
}
