import type { ReactNode } from "react";
import { t } from "../../shared/language.ts";
import { Text } from "../fields.tsx";
import { announce } from "../page.tsx";
import { Form } from "../sending.tsx";
import { useDraft } from "./drafts.ts";
import type { Saver } from "./saver.ts";

interface ReplyProps {
  saver: Saver;
  /** A theme or a one-off point, and what it is called. */
  to: string;
  about: string;
  saved: string;
  onSaved?(text: string): void;
}

export function Reply({ saver, to, about, saved, onSaved }: ReplyProps): ReactNode {
  const draft = useDraft(saver.id, `reply/${to}`, saved);
  const onDone = (): void => {
    onSaved?.(draft.value.trim());
    draft.drop();
    announce(t("The reply is saved."));
  };
  return (
    <div className={draft.isUnsaved ? "reply unsaved" : "reply"}>
      <Form
        submit={t("Save the reply")}
        look={draft.isUnsaved ? "primary" : ""}
        body={{ changes: [{ kind: "reply" as const, to, text: draft.value }] }}
        sender={saver.save}
        onDone={onDone}
      >
        <Text
          label={t("Your reply in the report")}
          about={about}
          rows={3}
          maxLength={20_000}
          value={draft.value}
          onChange={draft.set}
        />
        {draft.isUnsaved && <p className="small">{t("Not saved yet. This device keeps what you typed.")}</p>}
      </Form>
    </div>
  );
}
