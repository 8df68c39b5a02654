import type { ReactNode } from "react";
import type { News, Task } from "../../src/rooms/shapes/seat.ts";
import type { Form } from "../shared/forms/draft.ts";
import { textsIn } from "../shared/forms/value.tsx";
import { t, worded } from "../shared/language.ts";
import { PostView } from "../shared/post.tsx";
import { exchangesIn } from "./lately.ts";

const MOST_EXCHANGES = 4;
const MOST_POSTS = 20;
/** More bare choices than this, such as named ballots, start folded away. */
const FEW = 4;

const takesWords = (form: Form): boolean =>
  form.kind === "text" || (form.kind === "fields" && Object.values(form.fields).some(takesWords));

/** What others have just said, for someone who is about to answer or is waiting their turn. */
export function Heard({ room, news, task }: { room: string; news: readonly News[]; task?: Task }): ReactNode {
  const { exchanges, isFresh } = exchangesIn(news);
  const all = exchanges.flatMap(({ posts }) => posts);
  if (all.length === 0) return null;
  const shown = exchanges.slice(-MOST_EXCHANGES).map((one) => ({ ...one, posts: one.posts.slice(-MOST_POSTS) }));
  const isWritten = all.some(({ value, form }) => textsIn(value, form).length > 0);
  const isOpen = isWritten ? isFresh || (task?.mode === "ask" && takesWords(task.form)) : isFresh && all.length <= FEW;
  return (
    <details className="heard" open={isOpen}>
      <summary>{t("What was said before this")}</summary>
      {shown.map(({ position, title, posts }) => (
        <div key={position}>
          <p className="label" dir="auto">
            {worded(title)}
          </p>
          {posts.map((post) => (
            <PostView key={post.id} room={room} post={post} />
          ))}
        </div>
      ))}
      {shown.flatMap(({ posts }) => posts).length < all.length && (
        <a href="#so-far">{t("See all that has happened")}</a>
      )}
    </details>
  );
}
