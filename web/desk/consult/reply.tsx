import type { ReactNode } from "react";
import { t } from "../../shared/language.ts";
import { Text } from "../fields.tsx";
import { announce, refocus } from "../page.tsx";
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
  /** The one-off point that the theme was made of, where the reply is typed beside that. */
  beside?: string;
  hint?: string;
  /** Loads `saved` again, where the overview does not hold it. */
  refresh?(): Promise<void>;
}

export function Reply({ saver, to, about, saved, beside = to, hint, refresh }: ReplyProps): ReactNode {
  const draft = useDraft(saver.id, `reply/${beside}`, saved);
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
          hint={hint}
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

/** A draft that is shown away from its field, which may be gone. The children say what it is. */
export function Stray({ saver, name, children }: { saver: Saver; name: string; children: ReactNode }): ReactNode {
  const draft = useDraft<unknown>(saver.id, name, null);
  if (!draft.isUnsaved) return null;
  const { value } = draft;
  // Ticks have no words to show.
  const text = typeof value === "string" ? value : (value as { name?: string }).name;
  const discard = (): void => {
    draft.drop();
    refocus();
  };
  return (
    <div className="notice theirs">
      <p>{children}</p>
      {text && <blockquote dir="auto">{text}</blockquote>}
      <button type="button" className="link" onClick={discard}>
        {t("Discard it")}
      </button>
    </div>
  );
}

/** Replies that were typed and not saved, to themes that are gone. */
export function Strays({ saver, overview }: Reviewing): ReactNode {
  const isGone = (to: string): boolean => to.startsWith("t") && !overview.themes.some(({ id }) => id === to);
  const gone = draftsUnder(saver.id, "reply/").filter(isGone);
  return gone.map((to) => (
    <Stray key={to} saver={saver} name={`reply/${to}`}>
      {t("You typed this reply to a theme that has since been merged, split or removed. Copy what you need.")}
    </Stray>
  ));
}
