import { type ReactNode, useEffect, useRef } from "react";
import type { Answer } from "../../../src/rooms/shapes/consultations.ts";
import { call } from "../../shared/api.ts";
import { t } from "../../shared/language.ts";
import { Text } from "../fields.tsx";
import { announce } from "../page.tsx";
import { Asking } from "../sending.tsx";
import { useDraft } from "./drafts.ts";
import type { Reviewing } from "./saver.ts";

/** What holds for a whole response, whichever of its answers is shown. */
export type Standing = Pick<Answer, "isWithheld" | "excluded">;

interface AsideProps extends Reviewing {
  answer: Answer;
  onChange(now: Standing): void;
  onErased(): void;
}

export function SettingAside({ saver, answer, onChange, onErased }: AsideProps): ReactNode {
  const { response, isWithheld, excluded } = answer;
  const reason = useDraft(saver.id, `exclude/${response}`, "");
  const actions = useRef<HTMLDivElement>(null);
  const wasPressed = useRef(false);
  // Each of the two buttons gives way to the other, which takes the focus.
  useEffect(() => {
    if (wasPressed.current) actions.current?.querySelector<HTMLElement>(".exclusion")?.focus();
    wasPressed.current = false;
  });
  const exclude = (reason: string | null): void => {
    wasPressed.current = true;
    saver.queue({ kind: "exclude", response, reason, was: excluded });
    onChange({ isWithheld, excluded: reason });
  };
  const withhold = (): void => {
    saver.queue({ kind: "withhold", response, isWithheld: !isWithheld });
    onChange({ isWithheld: !isWithheld, excluded });
  };
  const erase = async (): Promise<void> => {
    await saver.drain();
    await call("POST /api/consultations/{consultation}/erasures", { params: saver.params, body: { response } });
    await saver.load();
    announce(t("The response is erased."));
  };
  return (
    <div ref={actions} className="actions">
      {answer.mayPublish && (
        <button type="button" className="link small" onClick={withhold}>
          {isWithheld ? t("Let it be quoted") : t("Never quote this response")}
        </button>
      )}
      {excluded === null ? (
        <Asking
          label={t("Exclude this response")}
          opener="link small exclusion"
          title={t("Exclude this response?")}
          submit={t("Exclude")}
          body={{}}
          sender={async () => {
            reason.drop();
            exclude(reason.value);
          }}
        >
          <p>{t("None of its answers is counted or quoted. The report gives your reason. You can undo this.")}</p>
          <Text
            label={t("Your reason")}
            required
            pattern=".*\S.*"
            maxLength={200}
            value={reason.value}
            onChange={reason.set}
          />
        </Asking>
      ) : (
        <button type="button" className="link small exclusion" onClick={() => exclude(null)}>
          {t("Count it again")}
        </button>
      )}
      <Asking
        label={t("Erase")}
        opener="link small"
        title={t("Erase response {id}?", { id: response })}
        submit={t("Erase for good")}
        look="danger"
        body={{}}
        sender={erase}
        onDone={onErased}
      >
        <p>
          {t("Do this when its writer asks. All their answers leave the record and the report. This cannot be undone.")}
        </p>
        <p>{t("It does not reach your own table, or files that have been downloaded.")}</p>
      </Asking>
    </div>
  );
}
