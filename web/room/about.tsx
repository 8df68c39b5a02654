import type { ReactNode } from "react";
import { call } from "../shared/api.ts";
import { plural, t } from "../shared/language.ts";
import { LevelLine } from "../shared/level.tsx";
import { markerWords } from "../shared/news.tsx";
import { numbered, Parts } from "../shared/parts.tsx";
import { useAttempt } from "./attempt.tsx";
import { Recipients } from "./door.tsx";
import type { RoomProps } from "./room.tsx";

function Mediator({ room, page, refresh }: RoomProps): ReactNode {
  const { mediator, demands, markers, phase } = page.room;
  const [attempt, error] = useAttempt();
  const body = { demands: !page.me.demands };
  const toggle = (): Promise<void> => call("PATCH /api/rooms/{room}/me", { params: { room }, body }).then(refresh);
  return (
    <>
      <h3>{t("The mediator")}</h3>
      <p>{mediator === "person" ? t("A person is mediating.") : t("An AI model is mediating. People decide.")}</p>
      {mediator === "model" && phase !== "finished" && (
        <>
          <p role="status">
            {page.me.demands && `${t("You have asked for a human mediator.")} `}
            {t("Requests for a human mediator: {n}. Needed: {m}.", { n: demands.count, m: demands.needed })}
          </p>
          <button type="button" onClick={() => attempt(toggle)}>
            {page.me.demands ? t("Withdraw my request") : t("Ask for a human mediator")}
          </button>
          {error}
        </>
      )}
      {markers.length > 0 && (
        <>
          <p>{t("The room asks for a human mediator.")}</p>
          <ul>
            {numbered(markers).map(([index, { marker }]) => (
              <li key={index}>{markerWords(marker)}</li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

/** What one seat alone was told, such as its part in a game. It belongs beside every task. */
export function OwnBriefing({ page: { me, briefing } }: Pick<RoomProps, "page">): ReactNode {
  const parts = briefing.filter(({ topic }) => topic !== "background").flatMap(({ parts }) => parts);
  if (parts.length === 0 && !me.persona) return null;
  return (
    <details className="fresh">
      <summary>{t("Your briefing")}</summary>
      <Parts parts={me.persona ? [{ kind: "text", text: me.persona }, ...parts] : parts} />
    </details>
  );
}

export function About(props: RoomProps): ReactNode {
  const { room, briefing } = props.page;
  const documents = briefing.filter(({ topic }) => topic === "background").flatMap(({ parts }) => parts);
  return (
    <section>
      <h2 tabIndex={-1}>{t("About this room")}</h2>
      {room.notice && (
        <p className="notice lines" dir="auto">
          {room.notice}
        </p>
      )}
      <h3>{t("Who is here")}</h3>
      <p>{plural(room.people, "{n} person has a seat.", "{n} people have a seat.")}</p>
      {room.agents.length > 0 && (
        <p>{t("Agents sit beside them. They are not people, and all that they say is labelled.")}</p>
      )}
      {room.agents.length > 0 && (
        <ul>
          {numbered(room.agents).map(([index, name]) => (
            <li key={index}>
              <bdi>{name}</bdi> <span className="tag">{t("AI agent")}</span>
            </li>
          ))}
        </ul>
      )}
      {room.level && <h3>{t("How far AI may take part")}</h3>}
      {room.level && <LevelLine level={room.level} />}
      {room.mediator && <Mediator {...props} />}
      {documents.length > 0 && <h3>{t("Background documents")}</h3>}
      {numbered(documents).map(([index, part]) => (
        <details key={index}>
          <summary>
            <bdi>{part.title ?? t("Item {n}", { n: index + 1 })}</bdi>
          </summary>
          <Parts parts={[{ ...part, title: undefined }]} />
        </details>
      ))}
      <h3>{t("Who receives your words")}</h3>
      <Recipients recipients={room.recipients} />
    </section>
  );
}
