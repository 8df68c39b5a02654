import { useCallback, useEffect, useRef, useState } from "react";
import { type Failure, failureOf, pathOf } from "./api.ts";

type Topic = "news" | "map";
type Listener = (topic: Topic | "all") => void;

const POLL_MS = 30_000;
/** Pages spread their requests by the size of the room, but few of a very large one are open at once. */
const LONGEST_SPREAD_MS = 120_000;
const RETRY_MS = 3000;
const streams = new Map<string, { listeners: Set<Listener>; close(): void }>();

function connect(room: string, tell: Listener): () => void {
  let source: EventSource | undefined;
  let timer: number | undefined;
  let failures = 0;
  const close = (): void => {
    source?.close();
    clearTimeout(timer);
  };
  // A browser allows six connections to a server, so a tab that nobody is looking at gives its stream up.
  const open = (): void => {
    close();
    if (document.hidden) return;
    source = new EventSource(pathOf("GET /api/rooms/{room}/live", { params: { room } }));
    source.addEventListener("news", () => tell("news"));
    source.addEventListener("map", () => tell("map"));
    source.onopen = () => {
      failures = 0;
      tell("all");
    };
    // A browser gives up for good on a reply such as a proxy's 502, so reconnecting is done here.
    source.onerror = () => {
      close();
      if (failures === 0) tell("news");
      timer = window.setTimeout(open, Math.min(1000 * 2 ** failures++, POLL_MS) * (0.5 + Math.random()));
    };
  };
  open();
  document.addEventListener("visibilitychange", open);
  window.addEventListener("online", open);
  return () => {
    close();
    document.removeEventListener("visibilitychange", open);
    window.removeEventListener("online", open);
  };
}

/** Hears a room's events, over one stream however many listen. Returns a function that stops it. */
function follow(room: string, listener: Listener): () => void {
  const listeners = streams.get(room)?.listeners ?? new Set<Listener>();
  const tell: Listener = (topic) => {
    for (const one of listeners) one(topic);
  };
  const stream = streams.get(room) ?? { listeners, close: connect(room, tell) };
  streams.set(room, stream);
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    stream.close();
    streams.delete(room);
  };
}

export interface Live<Data> {
  /** The latest that came. It stays through a failure. */
  data: Data | undefined;
  failure: Failure | undefined;
  refresh(): Promise<void>;
}

/**
 * Keeps what `load` gives up to date. `spread` is the most milliseconds that it waits after an event, so that a full
 * room does not ask all at once. To load something else, give the component another key.
 */
export function useLive<Data>(
  room: string,
  load: () => Promise<Data>,
  { topic = "news", spread = () => 400 }: { topic?: Topic | "all"; spread?: (data: Data) => number } = {},
): Live<Data> {
  const [state, setState] = useState<{ data?: Data; failure?: Failure }>({});
  const latest = useRef({ load, spread, state });
  latest.current = { load, spread, state };
  const turns = useRef({ begun: 0, shown: 0 });

  const timer = useRef<number>(undefined);

  const refresh = useCallback(async (): Promise<void> => {
    clearTimeout(timer.current);
    timer.current = undefined;
    const turn = ++turns.current.begun;
    const next = await latest.current.load().then(
      (data) => ({ data, failure: undefined }),
      (error: unknown) => ({ failure: failureOf(error) }),
    );
    if (turn < turns.current.shown) return;
    turns.current.shown = turn;
    setState((before) => ({ ...before, ...next }));
  }, []);

  useEffect(() => {
    const soon = (): void => {
      const { spread, state } = latest.current;
      const wait =
        50 + Math.random() * (state.data === undefined ? 0 : Math.min(spread(state.data), LONGEST_SPREAD_MS));
      timer.current ??= window.setTimeout(refresh, wait);
    };
    const ifSeen = (): void => void (document.hidden || soon());
    const stop = follow(room, (heard) => (heard === "all" || topic === "all" || heard === topic) && soon());
    const poll = setInterval(ifSeen, POLL_MS);
    const wakers = ["focus", "online", "offline"];
    for (const name of wakers) window.addEventListener(name, ifSeen);
    void refresh();
    return () => {
      stop();
      clearTimeout(timer.current);
      clearInterval(poll);
      for (const name of wakers) window.removeEventListener(name, ifSeen);
    };
  }, [room, topic, refresh]);

  useEffect(() => {
    if (!state.failure?.isPassing) return;
    const retry = setTimeout(refresh, RETRY_MS * (1 + Math.random()));
    return () => clearTimeout(retry);
  }, [state.failure, refresh]);

  return { data: state.data, failure: state.failure, refresh };
}
