import { type ReactNode, useEffect, useRef, useState } from "react";
import { call } from "../shared/api.ts";
import { listOf, t } from "../shared/language.ts";
import { NewsList } from "../shared/news.tsx";
import { titleOf } from "../shared/task.tsx";
import type { RoomProps } from "./room.tsx";

/** A tab that was hidden for longer than this has been away. */
const AWAY_MS = 60_000;
const SETTLE_MS = 1500;
const MOST_SHOWN = 5;

/** Tells the server what has been seen, and tells someone who comes back what has not. */
export function Returning({ room, page }: RoomProps): ReactNode {
  const latest = page.news.at(-1)?.position ?? 0;
  const { seen } = page.me;
  const [missed, setMissed] = useState(seen > 0 ? { from: seen, to: page.position } : null);
  const panel = useRef<HTMLElement>(null);
  const now = useRef(page.position);
  now.current = page.position;

  const isBehind = seen === 0 || latest > seen;
  useEffect(() => {
    if (!isBehind) return;
    const mark = (): void => {
      const body = { seen: Math.max(latest, now.current) };
      if (!document.hidden) call("PATCH /api/rooms/{room}/me", { params: { room }, body }).catch(() => {});
    };
    const timer = setTimeout(mark, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [room, latest, isBehind]);

  useEffect(() => {
    let left = { at: Date.now(), position: now.current };
    const onChange = (): void => {
      if (document.hidden) left = { at: Date.now(), position: now.current };
      else if (Date.now() - left.at > AWAY_MS) setMissed({ from: left.position, to: Number.POSITIVE_INFINITY });
    };
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, []);
  // The first page to come after a return marks the end of what was missed.
  const [known, setKnown] = useState(page);
  if (known !== page) {
    setKnown(page);
    if (missed && missed.to > page.position) setMissed({ ...missed, to: page.position });
  }

  const news = page.news.filter(({ position }) => missed && position > missed.from && position <= missed.to);
  if (news.length === 0) return null;
  const owed = page.tasks.filter((task) => task.open && task.owed).map(titleOf);

  function dismiss(): void {
    panel.current?.nextElementSibling?.querySelector<HTMLElement>("h2")?.focus();
    setMissed(null);
  }

  return (
    <section ref={panel} className="card returning">
      <h2 className="minor" tabIndex={-1}>
        {t("Since you were last here")}
      </h2>
      <p className="lead">
        {owed.length > 0 ? t("Waiting for you: {titles}", { titles: listOf(owed) }) : t("You owe nothing just now.")}
      </p>
      <NewsList room={room} news={news.slice(-MOST_SHOWN)} />
      <div className="actions">
        <button type="button" onClick={dismiss}>
          {t("Got it")}
        </button>
        {news.length > MOST_SHOWN && <a href="#so-far">{t("See all that has happened")}</a>}
      </div>
    </section>
  );
}
