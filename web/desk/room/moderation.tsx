import { type ReactNode, useState } from "react";
import { matches } from "../../../src/core/matching.ts";
import type { Post } from "../../../src/rooms/shapes/seat.ts";
import { textsIn } from "../../shared/forms/value.tsx";
import { t } from "../../shared/language.ts";
import { PostView } from "../../shared/post.tsx";
import { Text } from "../fields.tsx";
import { useFirst } from "../page.tsx";
import { Asking, Form } from "../sending.tsx";
import { acting, type DeskProps, needsLook } from "./acting.ts";

function Ruling({ post, ...props }: DeskProps & { post: Post }): ReactNode {
  const [reason, setReason] = useState("");
  const words = textsIn(post.value, post.form).join(" ");
  const ruling = (state: "shown" | "removed", reason: string, done: string) =>
    acting(props, { act: "moderate", post: post.id, state, reason }, done);
  const show = ruling("shown", "", t("The post is shown."));
  return (
    <div className="actions">
      {post.state === "removed" && <Form submit={t("Restore")} look="link" {...show} />}
      {needsLook(post) && <Form submit={post.state === "waiting" ? t("Accept") : t("Let it stand")} {...show} />}
      {post.state !== "removed" && (
        <Asking
          label={t("Remove")}
          about={words.slice(0, 60)}
          opener={needsLook(post) ? "danger" : "link"}
          title={t("Remove this post?")}
          submit={t("Remove it")}
          look="danger"
          {...ruling("removed", reason, t("The post is removed."))}
        >
          <blockquote className="words" dir="auto">
            {words}
          </blockquote>
          <p className="hint">
            {t(
              "If its step has closed, its words show as [removed] wherever they are quoted, and stay out of later drafts. Counts and groups do not change. Check drafts that reword it.",
            )}
          </p>
          <Text
            label={t("Your reason")}
            hint={t("Participants will see it. You can restore the post later.")}
            required
            rows={2}
            maxLength={500}
            value={reason}
            onChange={setReason}
          />
        </Asking>
      )}
    </div>
  );
}

function Posts({ title, posts, ...props }: DeskProps & { title: string; posts: Post[] }): ReactNode {
  const [shown, more] = useFirst(posts, 20);
  if (posts.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul className="threads">
        {shown.map((post) => (
          <li key={post.id} className={needsLook(post) ? undefined : "settled"}>
            <PostView room={props.desk.room.id} post={post}>
              <Ruling {...props} post={post} />
            </PostView>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

export function Moderation(props: DeskProps): ReactNode {
  const [sought, setSought] = useState("");
  const all = props.desk.posts;
  if (all.length === 0) return <p className="card">{t("Nobody has posted yet.")}</p>;
  const found = all.filter((post) => matches(sought, [post.name, ...textsIn(post.value, post.form)]));
  // Oldest first, so that new posts do not move the button that is about to be pressed.
  const urgent = found.filter(needsLook).toReversed();
  const rest = found.filter((post) => !needsLook(post));
  return (
    <div className="narrow">
      <p className="aside">{t("A model may flag a post. Only you can remove one, and you must say why.")}</p>
      <search className="finding">
        <Text type="search" label={t("Search")} value={sought} onChange={setSought} />
      </search>
      <div role="status">{found.length === 0 && <p>{t("Nothing matches.")}</p>}</div>
      <Posts {...props} title={t("Waiting for you")} posts={urgent.filter(({ state }) => state === "waiting")} />
      <Posts {...props} title={t("Flagged by a model")} posts={urgent.filter(({ state }) => state !== "waiting")} />
      <Posts {...props} title={t("Shown")} posts={rest.filter(({ state }) => state === "shown")} />
      <Posts {...props} title={t("Removed")} posts={rest.filter(({ state }) => state === "removed")} />
    </div>
  );
}
