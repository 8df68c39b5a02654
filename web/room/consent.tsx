import { type ReactNode, useId, useState } from "react";
import { call } from "../shared/api.ts";
import { t } from "../shared/language.ts";
import { useAttempt } from "./attempt.tsx";
import type { RoomProps } from "./room.tsx";

export const sendConsent = (room: string, agreesToTraining: boolean): Promise<unknown> =>
  call("PATCH /api/rooms/{room}/me", { params: { room }, body: { agreesToTraining }, patience: 20 });

interface ConsentProps {
  trainer: string;
  agrees: boolean;
  onChange(agrees: boolean): void;
}

/** The terms and the box, in the same words wherever the choice is offered. */
export function Consent({ trainer, agrees, onChange }: ConsentProps): ReactNode {
  const id = useId();
  return (
    <>
      <div id={id}>
        <p>
          {t(
            "{name} would like to train AI models on what you write, rate, rank and vote for in this room. The models draft joint statements, and guess how a person would answer.",
            { name: trainer },
          )}
        </p>
        <ul>
          <li>{t("Your choice changes nothing about taking part. The room shows it to nobody else.")}</li>
          <li>{t("Your name, and answers marked secret or confidential, are left out.")}</li>
          <li>{t("You can change your mind under “Your data”, even after the room has ended.")}</li>
          <li>{t("A model that is already trained cannot unlearn your words, and may repeat them.")}</li>
        </ul>
      </div>
      <label className="option">
        <input type="checkbox" checked={agrees} aria-describedby={id} onChange={() => onChange(!agrees)} />
        <span>{t("I agree that my answers may be used to train these models")}</span>
      </label>
    </>
  );
}

/** The box shows what the server holds, so a change that did not get through never looks made. */
export function OwnConsent({ room, page, refresh }: RoomProps): ReactNode {
  const [attempt, error] = useAttempt();
  const [isSaved, setSaved] = useState(false);
  const { trainer } = page.room;
  const agrees = page.me.agreesToTraining;
  if (trainer === null) return null;

  async function change(to: boolean): Promise<void> {
    setSaved(false);
    await sendConsent(room, to);
    await refresh();
    setSaved(true);
  }

  return (
    <>
      <h3>{t("Training AI models")}</h3>
      <Consent trainer={trainer} agrees={agrees} onChange={(to) => attempt(() => change(to))} />
      <p role="status">{isSaved && (agrees ? t("You have agreed.") : t("You have withdrawn your agreement."))}</p>
      {error}
    </>
  );
}
