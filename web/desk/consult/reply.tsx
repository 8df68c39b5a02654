import type { ReactNode } from "react";
import { t } from "../../shared/language.ts";
import { Text } from "../fields.tsx";
import { announce } from "../page.tsx";
import { Form } from "../sending.tsx";
import { draftsUnder, useDraft } from "./drafts.ts";
import type { Reviewing, Saver } from "./saver.ts";
import { Unsaved } from "./unsaved.tsx";

interface ReplyProps {
  saver: Saver;
  /** A theme or a one-off point, and what it is called. */
  to: string;
  about: string;
  saved: string;
  /** Loads `saved` again, where the overview does not hold it. */
  refresh?(): Promise<void>;
}

export function Reply({ saver, to, about, saved, refresh }: ReplyProps): ReactNode {
  const draft = useDraft(saver.id, `reply/${to}`, saved);
  const onDone = (): void => {
    draft.drop();
    announce(t("The reply is saved."));
  };
  return (
    <div className={draft.isUnsaved ? "reply unsaved" : "reply"}>
      <Form
        submit={t("Save the reply")}
        look={draft.isUnsaved ? "primary" : ""}
        body={{ changes: [{ kind: "reply" as const, to, text: draft.value, was: saved }] }}
        sender={(body) => saver.save(body).finally(refresh)}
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
        <Unsaved draft={draft} saved={saved} theirs={saved} />
      </Form>
    </div>
  );
}

function Stray({ saver, to }: Pick<ReplyProps, "saver" | "to">): ReactNode {
  const draft = useDraft(saver.id, `reply/${to}`, "");
  if (!draft.isUnsaved) return null;
  return (
    <div className="notice theirs">
      <p>{t("You typed this reply to a theme that has since been merged, split or removed. Copy what you need.")}</p>
      <blockquote dir="auto">{draft.value}</blockquote>
      <button type="button" className="link" onClick={draft.drop}>
        {t("Discard it")}
      </button>
    </div>
  );
}

/** Replies that were typed and not saved, to themes that are gone. */
export function Strays({ saver, overview }: Reviewing): ReactNode {
  const isGone = (to: string): boolean => to.startsWith("t") && !overview.themes.some(({ id }) => id === to);
  const gone = draftsUnder(saver.id, "reply/").filter(isGone);
  return gone.map((to) => <Stray key={to} saver={saver} to={to} />);
}
