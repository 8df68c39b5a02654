import { type ReactNode, useEffect, useRef } from "react";
import { t, worded } from "../shared/language.ts";
import { LanguageSwitch } from "../shared/language-switch.tsx";

export function Masthead({ children }: { children?: ReactNode }): ReactNode {
  return (
    <header>
      <div className="masthead">
        <p className="kicker">Folkmoot</p>
        <LanguageSwitch />
      </div>
      {children}
    </header>
  );
}

/** A screen outside the room. */
export function Plain({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title;
    heading.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <>
      <Masthead />
      <main>
        <h1 ref={heading} tabIndex={-1}>
          <bdi>{title}</bdi>
        </h1>
        {children}
      </main>
    </>
  );
}

export function Unreachable({ onRetry }: { onRetry(): void }): ReactNode {
  return (
    <Plain title={t("The room cannot be reached")}>
      <p>{t("Check your connection. Whatever you were writing is saved on this device.")}</p>
      <button type="button" className="primary" onClick={onRetry}>
        {t("Try again")}
      </button>
    </Plain>
  );
}

/** For a sound link to a room that seats nobody new. */
export function Ended({ why }: { why: string }): ReactNode {
  return (
    <Plain title={worded(why)}>
      <p>{t("Your link is fine, but nobody new can join. If you already have a seat, open your own link.")}</p>
    </Plain>
  );
}

export function Shut(): ReactNode {
  return (
    <Plain title={t("You need a link to come in")}>
      <p>{t("The link that you used is incomplete or has been withdrawn, or you are signed out on this device.")}</p>
      <p>{t("Open your link again, or ask the facilitator for a new one.")}</p>
    </Plain>
  );
}
