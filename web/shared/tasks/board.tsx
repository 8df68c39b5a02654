import { type ReactNode, useRef } from "react";
import type { Post } from "../../../src/rooms/shapes/seat.ts";
import { plural, t } from "../language.ts";
import { PostView } from "../post.tsx";
import { type BoardProps, Offers } from "./offers.tsx";

type Below = ReadonlyMap<string | undefined, Post[]>;

function Thread({ post, below, ...board }: BoardProps & { post: Post; below: Below }): ReactNode {
  const responses = (post.item !== undefined && below.get(post.item)) || [];
  return (
    <li>
      <PostView room={board.room} post={post} title={board.task.kinds.find(({ kind }) => kind === post.kind)?.title} />
      <Offers {...board} post={post} />
      {responses.length > 0 && (
        <ol className="thread">
          {responses.map((response) => (
            <Thread key={response.id} {...board} post={response} below={below} />
          ))}
        </ol>
      )}
    </li>
  );
}

export function Board(board: BoardProps): ReactNode {
  const { posts, offers, kinds, open, omitted } = board.task;
  const items = new Set(posts.map(({ item }) => item));
  const below = new Map<string | undefined, Post[]>();
  for (const post of posts) {
    const above = items.has(post.about) ? post.about : undefined;
    below.set(above, [...(below.get(above) ?? []), post]);
  }
  const owed = offers.filter((offer) => offer.owed && open);
  const holdsOwed = ({ item }: Post): boolean =>
    item !== undefined && (owed.some(({ about }) => about === item) || (below.get(item) ?? []).some(holdsOwed));

  // What is owed comes first. After that nothing changes place, or it would move from under someone's finger.
  const first = useRef<{ threads: Set<string>; kinds: string[] }>(null);
  const threads = below.get(undefined) ?? [];
  first.current ??= {
    threads: new Set(threads.filter(holdsOwed).map(({ id }) => id)),
    kinds: owed.filter(({ about }) => about === undefined).map(({ kind }) => kind),
  };
  const early = first.current;
  const ordered = [...threads].sort((a, b) => Number(early.threads.has(b.id)) - Number(early.threads.has(a.id)));
  // What the whole room hears can make a long board, so its offers stay above. Talk among a few goes on below.
  const above = kinds.flatMap(({ kind, heardBy }) => (heardBy === "all" || early.kinds.includes(kind) ? kind : []));
  const others = kinds.map(({ kind }) => kind).filter((kind) => !above.includes(kind));

  const whole = useRef<HTMLDivElement>(null);
  function goToOwed(): void {
    const offer = whole.current?.querySelector(".offer.owed");
    offer?.querySelector<HTMLElement>("textarea, input, select")?.focus({ preventScroll: true });
    offer?.closest("li")?.scrollIntoView();
  }

  return (
    <div ref={whole}>
      <p className="small" role="status">
        {owed.length > 0 &&
          plural(owed.length, "{n} thing here needs your answer.", "{n} things here need your answer.")}
        {open && owed.length === 0 && t("Nothing here needs your answer now.")}
      </p>
      {owed.length > 0 && owed.every(({ about }) => about !== undefined) && (
        <button type="button" className="link" onClick={goToOwed}>
          {t("Go to what needs my answer")}
        </button>
      )}
      <Offers {...board} kinds={above} />
      {omitted !== undefined && <p className="small">{t("Older posts that are not shown: {n}.", { n: omitted })}</p>}
      {ordered.length > 0 && (
        <ol className="threads">
          {ordered.map((post) => (
            <Thread key={post.id} {...board} post={post} below={below} />
          ))}
        </ol>
      )}
      <Offers {...board} kinds={others} />
    </div>
  );
}
