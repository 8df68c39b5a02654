import type { ReactNode } from "react";
import type { Post } from "../../src/rooms/shapes/seat.ts";
import { textsIn, Value } from "./forms/value.tsx";
import { t, worded } from "./language.ts";
import { numbered } from "./parts.tsx";
import { Translatable } from "./translatable.tsx";

/** Says so whenever words are not a person's. */
export function SourceTag({ source }: { source: Post["source"] }): ReactNode {
  return source !== "person" && <span className="tag">{source === "model" ? t("AI agent") : t("Scripted agent")}</span>;
}

function doubtOf(flag: Post["flags"][number]["flag"]): string {
  if (flag === "off-topic") return t("This may be off the topic.");
  if (flag === "contradicted") return t("The background documents seem to say otherwise.");
  return t("The background documents do not seem to support this.");
}

export function Flags({ flags }: { flags: Post["flags"] }): ReactNode {
  return numbered(flags).map(([index, { flag, claim, passage }]) => (
    <div key={index} className="guess doubt">
      <p>
        <span className="tag">{t("A model's doubt")}</span> {doubtOf(flag)}
      </p>
      {flag !== "off-topic" && claim && <p>{t("The claim: “{claim}”", { claim })}</p>}
      {passage && (
        <blockquote dir="auto">
          {passage.text}
          <cite>{passage.title}</cite>
        </blockquote>
      )}
    </div>
  ));
}

function authorOf({ name, seed }: Post): string {
  if (seed) return t("Given by the facilitator at the start");
  return name === null ? t("Anonymous") : seatName(name);
}

interface PostProps {
  room: string;
  post: Post;
  /** What its kind is called. */
  title?: string | null;
  /** What can be done about it. */
  children?: ReactNode;
}

export function PostView({ room, post, title, children }: PostProps): ReactNode {
  const { form, value, state, reason, tally } = post;
  const texts = textsIn(value, form);
  // A title such as "Your case" speaks to the writer, and would mislead on another's post.
  const isApt = post.mine || !/\byour\b/i.test(title ?? "");
  const said = <Value form={form} value={value} />;
  return (
    <article className={`post ${post.source === "person" ? "" : "agent"} ${state}`}>
      <p className="byline">
        <strong>{post.mine ? t("You") : <bdi>{authorOf(post)}</bdi>}</strong>
        <SourceTag source={post.source} />
        {title && isApt && <bdi className="aside">{worded(title)}</bdi>}
        {state === "waiting" && <span className="badge">{t("Waiting for the moderator")}</span>}
        {state === "removed" && <span className="badge bad">{t("Removed by the moderator")}</span>}
      </p>
      {texts.length > 0 && !post.mine ? (
        <Translatable key={texts.join()} room={room} post={post.id}>
          {said}
        </Translatable>
      ) : (
        said
      )}
      {reason && <p className="small">{t("The moderator's reason: {reason}", { reason })}</p>}
      <Flags flags={post.flags} />
      {tally && state === "shown" && (
        <p className="small">{t("Agree: {agree} · Disagree: {disagree} · Pass: {pass}", tally)}</p>
      )}
      {children}
    </article>
  );
}

/** A chair's name is translated, and a person's is not. */
export function seatName(name: string): string {
  return ["Facilitator", "Mediator", "Interviewer"].includes(name) ? worded(name) : name;
}
