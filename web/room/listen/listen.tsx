import { type ReactNode, useState } from "react";
import { t } from "../../shared/language.ts";
import { useLive } from "../../shared/live.ts";
import { LiveMap } from "../../shared/map.tsx";
import { PostView } from "../../shared/post.tsx";
import { Board } from "../../shared/tasks/board.tsx";
import { hasDraft } from "../../shared/tasks/composer.tsx";
import type { BoardProps, BoardTask, Kind } from "../../shared/tasks/offers.tsx";
import { Voting } from "./voting.tsx";
import { Writing } from "./writing.tsx";

export const crowdOf = ({ kinds }: BoardTask): Kind | undefined => kinds.find(({ crowd }) => crowd);

export function YourStatements({ room, task }: Omit<BoardProps, "onSent">): ReactNode {
  const own = task.posts.filter(({ kind, mine }) => mine && kind === crowdOf(task)?.about);
  if (own.length === 0) return null;
  return (
    <>
      <h3>{t("Your statements")}</h3>
      <ul className="threads">
        {own.reverse().map((post) => (
          <li key={post.id}>
            <PostView room={room} post={post} />
          </li>
        ))}
      </ul>
    </>
  );
}

/** Tallies move with the map, of which the page as a whole is not told. */
function Tallied(props: BoardProps): ReactNode {
  useLive(props.room, async () => (props.task.posts.length > 0 ? props.onSent() : null), {
    topic: "map",
    spread: () => 3000,
  });
  return <YourStatements {...props} />;
}

/** A board with a crowd: cards to vote on, a statement to add, and the map. */
export function Listen(props: BoardProps): ReactNode {
  const { room, task } = props;
  const crowd = crowdOf(task);
  const statement = task.kinds.find(({ kind }) => kind === crowd?.about);
  const [view, setView] = useState(() => (hasDraft(room, { task: task.id, kind: statement?.kind }) ? "write" : "vote"));
  if (!crowd || !statement) return null;
  const isOther = ({ kind }: { kind?: string }): boolean => kind !== statement.kind && kind !== crowd.kind;
  const rest = { ...task, posts: task.posts.filter(isOther), offers: task.offers.filter(isOther) };
  const mayWrite = [...task.offers, ...task.posts].some(({ kind }) => kind === statement.kind);
  const views = { vote: t("Vote"), ...(mayWrite && { write: t("Write") }), map: t("Map") };
  return (
    <>
      <nav className="pills even" aria-label={t("Ways to take part")}>
        {Object.entries(views).map(([name, label]) => (
          <button key={name} type="button" aria-current={name === view} onClick={() => setView(name)}>
            {label}
          </button>
        ))}
      </nav>
      <div hidden={view !== "vote"}>
        <Voting {...props} crowd={crowd} />
      </div>
      <div hidden={view !== "write"}>
        <Writing {...props} crowd={crowd} statement={statement} />
      </div>
      {view === "write" && <Tallied {...props} />}
      {view === "map" && <LiveMap room={room} task={task.id} />}
      {rest.posts.length + rest.offers.length > 0 && <Board {...props} task={rest} />}
    </>
  );
}
