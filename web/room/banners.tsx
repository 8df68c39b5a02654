import { type ReactNode, useRef } from "react";
import { plural, t, worded } from "../shared/language.ts";
import { headlineOf, markerWords } from "../shared/news.tsx";
import { isUnsent, nameOf, outboxOf, type Slot, useSendings } from "../shared/outbox.ts";
import { toAnnounce } from "./lately.ts";
import type { RoomProps } from "./room.tsx";

/** With its form gone, an answer's own words are those of its strings that are not an option's id. */
function writtenIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  const inner = typeof value === "object" && value !== null ? Object.values(value).flatMap(writtenIn) : [];
  return inner.filter((text) => /\s|\P{ASCII}/u.test(text));
}

/** What holds for the whole room, and answers that have not got through. */
export function Banners({ room, page, isOffline }: RoomProps & { isOffline: boolean }): ReactNode {
  const { paused, markers, mediator, phase } = page.room;
  const sendings = [...useSendings(room).values()];
  const isWaiting = sendings.some(({ state }) => state === "waiting");
  const unsent = sendings.filter(isUnsent).length;
  const hasForm = ({ task, kind, about, item }: Slot): boolean => {
    const open = page.tasks.find(({ id, open }) => open && id === task);
    if (open?.mode !== "board") return open !== undefined;
    const isCrowds = open.kinds.some((one) => one.kind === kind && one.crowd);
    return isCrowds || open.offers.some((one) => one.kind === kind && one.about === about && one.item === item);
  };
  const start = useRef(page.position);
  const latest = toAnnounce(page.news, start.current).map(headlineOf).join(". ");

  return (
    <div role="status">
      {latest && <p className="unseen">{latest}</p>}
      {(isOffline || isWaiting) && (
        <p className="notice">
          <strong>{t("No connection.")}</strong> {t("You can go on. What you write is saved on this device.")}{" "}
          {unsent > 0 && plural(unsent, "{n} answer is waiting to be sent.", "{n} answers are waiting to be sent.")}
        </p>
      )}
      {phase === "open" && paused && <p className="notice">{t("The facilitator paused the agents.")}</p>}
      {phase === "open" && (mediator === "person" || markers.length > 0) && (
        <p className="notice">
          <strong>
            {mediator === "person" ? t("A person is mediating.") : t("The room asks for a human mediator.")}
          </strong>{" "}
          {[...new Set(markers.map(({ marker }) => markerWords(marker)))].join(" ")}
        </p>
      )}
      {sendings.map(
        (one) =>
          one.state === "refused" &&
          !hasForm(one.answer) && (
            <div key={nameOf(one.answer)} className="notice">
              <p>
                <strong>{t("An answer of yours was not counted.")}</strong> {worded(one.failure.error)}
              </p>
              <p className="words" dir="auto">
                {writtenIn(one.answer.value).join("\n")}
              </p>
              <button type="button" onClick={() => outboxOf(room).dismiss(one.answer)}>
                {t("Got it")}
              </button>
            </div>
          ),
      )}
    </div>
  );
}
