import { type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from "react";
import type { Erasure, News, Page } from "../../src/rooms/shapes/seat.ts";
import { call } from "../shared/api.ts";
import { keepFor } from "../shared/kept.ts";
import { numeral, startLanguage, t } from "../shared/language.ts";
import { RoomLevel } from "../shared/level.tsx";
import { useLive } from "../shared/live.ts";
import { About } from "./about.tsx";
import { Banners } from "./banners.tsx";
import { WhoseLink } from "./door.tsx";
import { Masthead, Plain, Shut, Unreachable } from "./frame.tsx";
import { Now } from "./now.tsx";
import { Returning } from "./returning.tsx";
import { SoFar } from "./so-far.tsx";
import { YourData } from "./your-data.tsx";

export interface RoomProps {
  room: string;
  page: Page;
  refresh(): Promise<void>;
}

interface Leaving {
  onLeave(erasure?: Erasure): void;
}

const TABS = ["now", "so-far", "about", "your-data"] as const;

/** What the first tab shows plainly enough, or is of no note, and so is not counted as unread. */
const isRoutine = (news: News): boolean =>
  news.type === "acted"
    ? news.act === "began" || (news.act === "accepted" && !news.reason)
    : news.type === "opened" || news.type === "closed";

function onHash(listener: () => void): () => void {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

interface Arriving {
  /** The seat's name, if a personal link has led straight in because the seat was in use. */
  linkFor?: string | null;
}

function Inside({
  linkFor,
  onLeave,
  isOffline,
  ...props
}: RoomProps & Arriving & Leaving & { isOffline: boolean }): ReactNode {
  const { page } = props;
  const hash = useSyncExternalStore(onHash, () => location.hash.slice(1));
  const tab = TABS.find((name) => name === hash) ?? "now";
  const main = useRef<HTMLElement>(null);
  const latest = page.news.at(-1)?.position ?? 0;
  const [read, setRead] = useState(page.me.seen || latest);
  const labels = { now: t("Now"), "so-far": t("So far"), about: t("About"), "your-data": t("Your data") };
  const unread = page.news.filter(
    (item) => item.position > read && !isRoutine(item) && !(page.game && item.type === "told"),
  );
  const owed = page.tasks.filter((task) => task.open && task.owed).length;
  const counts: Record<string, [number, string]> = { now: [owed, t("To do")], "so-far": [unread.length, t("New")] };

  const shown = useRef(tab);
  useEffect(() => {
    if (shown.current !== tab) main.current?.querySelector<HTMLElement>(":scope > :not([hidden]) h2")?.focus();
    shown.current = tab;
  }, [tab]);
  useEffect(() => {
    document.title = `${owed > 0 ? `(${owed}) ` : ""}${page.room.question}`;
  }, [owed, page.room.question]);

  return (
    <>
      <Masthead>
        <h1 className="question">
          <bdi>{page.room.question}</bdi>
        </h1>
        <nav className="tabs" aria-label={t("Sections")}>
          {TABS.map((name) => {
            const [count = 0, meaning] = counts[name] ?? [];
            return (
              <a key={name} href={`#${name}`} aria-current={name === tab ? "page" : undefined}>
                {labels[name]}
                {count > 0 && (
                  <span className="count">
                    <span className="unseen">{`, ${meaning}: `}</span>
                    {numeral(count)}
                  </span>
                )}
              </a>
            );
          })}
        </nav>
      </Masthead>
      <main ref={main}>
        <Banners {...props} isOffline={isOffline} />
        <div hidden={tab !== "now"}>
          {linkFor && <WhoseLink name={linkFor} />}
          <Returning {...props} />
          <Now {...props} />
        </div>
        {tab === "so-far" && <SoFar {...props} seen={read} onRead={setRead} />}
        {tab === "about" && <About {...props} />}
        {tab === "your-data" && <YourData {...props} onLeave={onLeave} />}
      </main>
    </>
  );
}

export function Room({ room, linkFor, onLeave }: { room: string } & Leaving & Arriving): ReactNode {
  const hasLoaded = useRef(false);
  async function load(): Promise<Page> {
    const page = await call("GET /api/rooms/{room}/page", { params: { room }, patience: 20 });
    if (hasLoaded.current) return page;
    keepFor(page.me.name);
    await startLanguage(page.room.language);
    hasLoaded.current = true;
    return page;
  }
  const { data: page, failure, refresh } = useLive(room, load, { spread: ({ room }) => 300 + room.people * 5 });

  if (failure && !failure.isPassing) return <Shut />;
  if (!page) return failure ? <Unreachable onRetry={refresh} /> : <Plain title={t("Loading…")} />;
  return (
    <RoomLevel value={page.room.level ?? undefined}>
      <Inside
        linkFor={linkFor}
        room={room}
        page={page}
        refresh={refresh}
        onLeave={onLeave}
        isOffline={failure?.code === "offline"}
      />
    </RoomLevel>
  );
}
