import type { ReactNode } from "react";
import type { News } from "../../src/rooms/shapes/seat.ts";
import { dateOf, listOf, plural, t, worded } from "./language.ts";
import { Parts } from "./parts.tsx";
import { PostView } from "./post.tsx";

/** Why a room asks for a human mediator. */
export function markerWords(marker: string): string {
  const reasons: Record<string, string> = {
    demand: t("Enough participants have asked for one."),
    "left-behind": t("One group is being left behind."),
    corrections: t("People often correct the model's guesses."),
    "no-progress": t("Agreement is not growing."),
    participation: t("Fewer people are taking part."),
    "unequal-voice": t("A few people are doing most of the talking."),
    "few-reasons": t("Few reasons are being given."),
    "talking-past": t("The sides are not answering each other."),
    "further-apart": t("People have moved further apart."),
    "reason-index": t("People's preferences do not follow from shared reasons."),
    "model-down": t("The model is not answering."),
    "embedder-down": t(
      "The model that compares texts is not answering, so they are compared by their words alone. Groups and drafts may be rougher.",
    ),
  };
  return reasons[marker] ?? marker;
}

function actWords({ act, subject, at, steps = [], times = 1 }: News & { type: "acted" }): string {
  const title = worded(subject ?? "");
  switch (act) {
    case "began":
      return t("The facilitator opened the room.");
    case "paused":
      return t("The facilitator paused the agents.");
    case "unpaused":
      return t("The facilitator let the agents go on.");
    case "took-chair":
      return t("The facilitator took over from an agent: {title}.", { title });
    case "left-chair":
      return t("The facilitator handed back to an agent: {title}.", { title });
    case "deadline":
      if (at === null) return t("The facilitator lifted the deadline of “{title}”.", { title });
      return t("The deadline of “{title}” is now {time}.", { title, time: dateOf(at) });
    case "overdue":
      return t("The deadline of “{title}” passed while the server was down. It stays open for now.", { title });
    case "closed":
      return t("The facilitator closed “{title}”.", { title });
    case "removed":
      return t("The moderator removed a post.");
    case "accepted":
      return times > 1
        ? t("Posts that the moderator accepted: {n}.", { n: times })
        : t("The moderator accepted a post.");
    case "seated-agent":
      return t("The facilitator seated an AI agent: {name}.", { name: subject ?? "" });
    case "human-wanted":
      return `${t("The room asks for a human mediator.")} ${markerWords(subject ?? "")}`;
    case "erased":
      return t("A participant's answers were erased at their request.");
    case "set-aside":
      return t(
        "Someone's words were erased, and some steps had drawn on them. So the answers given there are set aside, and you may be asked again: {titles}",
        { titles: listOf(steps.map(worded)) },
      );
  }
}

export function headlineOf(news: News): string {
  switch (news.type) {
    case "acted":
      return actWords(news);
    case "opened":
      return t("Opened: {title}", { title: worded(news.title) });
    case "closed":
      return t("Closed: {title}", { title: worded(news.title) });
    case "finished":
      return t("Outcome");
    case "told":
      return t("Announcement");
  }
}

interface NewsProps {
  room: string;
  /** Oldest first. They are shown newest first. */
  news: readonly News[];
  /** What comes after this position is marked as new. */
  seen?: number;
}

export function NewsList({ room, news, seen = Number.POSITIVE_INFINITY }: NewsProps): ReactNode {
  if (news.length === 0) return <p className="aside">{t("Nothing has happened yet.")}</p>;
  return (
    <ol className="news">
      {[...news].reverse().map((item) => (
        <li key={`${item.position} ${item.type}`}>
          <p className="small">
            <time dateTime={item.time}>{dateOf(item.time)}</time>{" "}
            {item.position > seen && <span className="badge">{t("New")}</span>}
          </p>
          <p className="lead">{headlineOf(item)}</p>
          {"parts" in item && <Parts parts={item.parts} />}
          {item.type === "acted" && item.reason && <p>{t("Reason: {reason}", { reason: item.reason })}</p>}
          {item.type === "closed" && item.posts.length > 0 && (
            <details>
              <summary>{plural(item.posts.length, "{n} answer", "{n} answers")}</summary>
              {item.posts.map((post) => (
                <PostView key={post.id} room={room} post={post} />
              ))}
            </details>
          )}
        </li>
      ))}
    </ol>
  );
}
