import { type ReactNode, useEffect, useRef, useState } from "react";
import { t } from "../shared/language.ts";
import { Link } from "./address.tsx";

interface PageProps {
  title: string;
  back?: { to: string; label: string };
  /** Beside the heading. */
  action?: ReactNode;
  narrow?: boolean;
  children?: ReactNode;
}

/** No page is loaded when a link is followed, so the focus and the title are moved here. */
export function Page({ title, back, action, narrow, children }: PageProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    document.title = `${title} – Folkmoot`;
  }, [title]);
  return (
    <div className={narrow ? "narrow" : undefined}>
      {back && (
        <Link to={back.to} className="back">
          {back.label}
        </Link>
      )}
      <div className="spread">
        <h1 ref={heading} tabIndex={-1}>
          <bdi>{title}</bdi>
        </h1>
        {action}
      </div>
      {children}
    </div>
  );
}

const SHOWN_MS = 6000;
let show = (_: { text: string }): void => undefined;

/** Call when a control may be about to go. If the focus goes with it, it is put on the nearest heading. */
export function refocus(): void {
  setTimeout(() => {
    const headings = document.querySelectorAll<HTMLElement>("h1, h2[tabindex]");
    if (document.activeElement === document.body) (headings[1] ?? headings[0])?.focus({ preventScroll: true });
  }, 50);
}

/** Says that something was done, and sees that the focus is not lost. */
export function announce(text: string): void {
  show({ text });
}

export function Announcements(): ReactNode {
  const [latest, setLatest] = useState<{ text: string }>();
  useEffect(() => {
    show = setLatest;
    if (!latest) return;
    refocus();
    const hide = setTimeout(() => setLatest(undefined), SHOWN_MS);
    return () => clearTimeout(hide);
  }, [latest]);
  return (
    <div role="status" className="announcements">
      {latest && <p className="done">{latest.text}</p>}
    </div>
  );
}

export function More({ left, onClick }: { left: number; onClick(): void }): ReactNode {
  return (
    <div className="actions">
      <button type="button" onClick={onClick}>
        {t("Show more ({n} left)", { n: left })}
      </button>
    </div>
  );
}

/** The first of a list that may run to thousands, and a button for more. */
export function useFirst<Item>(items: readonly Item[], step: number): [Item[], ReactNode] {
  const [count, setCount] = useState(step);
  const more = items.length > count && <More left={items.length - count} onClick={() => setCount(count + 4 * step)} />;
  return [items.slice(0, count), more];
}
