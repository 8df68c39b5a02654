import { type ReactNode, useCallback, useEffect, useState } from "react";
import type { Erasure } from "../../src/rooms/shapes/seat.ts";
import { call, failureOf, newRequest, takeToken } from "../shared/api.ts";
import { startLanguage, t, useLanguage } from "../shared/language.ts";
import { outboxOf } from "../shared/outbox.ts";
import { type Door, DoorView, type Held } from "./door.tsx";
import { Ended, Plain, Shut, Unreachable } from "./frame.tsx";
import { Room } from "./room.tsx";
import { Remains } from "./your-data.tsx";

type Stage =
  | { at: "looking" | "unreachable" | "shut" | "left" }
  | { at: "in"; linkFor?: string | null }
  | { at: "door"; door: Door; held: Held }
  | { at: "ended"; why: string }
  | { at: "erased"; erasure: Erasure };

let held: Held | null = null;

/** Until it has been used, a link's token stays with the tab, so that a reload at the door does not lose it. */
export function holdToken(room: string): void {
  const token = takeToken();
  if (token !== null) held = { token, request: newRequest() };
  try {
    const before = JSON.parse(sessionStorage.getItem(room) ?? "null") as Held | null;
    if (!held || before?.token === held.token) held = before;
    if (held) sessionStorage.setItem(room, JSON.stringify(held));
  } catch {
    // Storage is refused, so the token lasts as long as the page.
  }
}

function dropToken(room: string): void {
  held = null;
  try {
    sessionStorage.removeItem(room);
  } catch {
    // Then it was never stored.
  }
}

function unlessRefused(error: unknown): null {
  if (failureOf(error).isPassing) throw error;
  return null;
}

/** Someone who already has a seat goes to it, whatever link they came by. */
async function arrive(room: string): Promise<Stage> {
  if (!held) return { at: "in" };
  const params = { room };
  const body = { token: held.token };
  let why: string | undefined;
  const door = await call("POST /api/rooms/{room}/door", { params, body, patience: 20 }).catch((error: unknown) => {
    if (failureOf(error).code === "closed") why = failureOf(error).error;
    return unlessRefused(error);
  });
  const page = await call("GET /api/rooms/{room}/page", { params, patience: 20 }).catch(unlessRefused);
  if (door && (!page || (door.link === "personal" && page.me.seen === 0))) {
    await startLanguage(door.language);
    return { at: "door", door, held };
  }
  if (why && !page) return { at: "ended", why };
  dropToken(room);
  return page ? { at: "in", linkFor: door?.name } : { at: "shut" };
}

export function Entrance({ room }: { room: string }): ReactNode {
  useLanguage();
  const [stage, setStage] = useState<Stage>({ at: "looking" });
  const look = useCallback(() => void arrive(room).then(setStage, () => setStage({ at: "unreachable" })), [room]);
  useEffect(look, [look]);

  function enter(): void {
    dropToken(room);
    setStage({ at: "in" });
  }

  function leave(erasure?: Erasure): void {
    outboxOf(room).forget();
    history.replaceState(null, "", location.pathname);
    setStage(erasure ? { at: "erased", erasure } : { at: "left" });
  }

  switch (stage.at) {
    case "looking":
      return <Plain title={t("Loading…")} />;
    case "unreachable":
      return <Unreachable onRetry={look} />;
    case "shut":
      return <Shut />;
    case "ended":
      return <Ended why={stage.why} />;
    case "door":
      return <DoorView room={room} door={stage.door} held={stage.held} onEnter={enter} />;
    case "in":
      return <Room room={room} linkFor={stage.linkFor} onLeave={leave} />;
    case "left":
      return (
        <Plain title={t("You are signed out")}>
          <p>{t("Your answers still count. Your own link will bring you back to them.")}</p>
        </Plain>
      );
    case "erased":
      return (
        <Plain title={t("Your answers are erased")}>
          <p>{t("What you gave has been blanked on the record, and you no longer have a seat here.")}</p>
          <Remains remains={stage.erasure.remains} />
        </Plain>
      );
  }
}
