import { type ReactNode, useEffect, useState } from "react";
import { t } from "../shared/language.ts";
import { LiveMap } from "../shared/map.tsx";
import { NewsList } from "../shared/news.tsx";
import { TaskView, titleOf } from "../shared/task.tsx";
import type { BoardTask } from "../shared/tasks/offers.tsx";
import { crowdOf, YourStatements } from "./listen/listen.tsx";
import type { RoomProps } from "./room.tsx";

/** Drawn only once it is opened: a board may be long, and a map must be fetched. */
function ClosedBoard({ room, task, refresh }: Omit<RoomProps, "page"> & { task: BoardTask }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="closed" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{titleOf(task)}</summary>
      {isOpen && (
        <TaskView room={room} task={task} onSent={refresh} level={3}>
          {crowdOf(task) && (
            <>
              <LiveMap room={room} task={task.id} />
              <YourStatements room={room} task={task} />
            </>
          )}
        </TaskView>
      )}
    </details>
  );
}

export function SoFar(props: RoomProps & { seen: number; onRead(position: number): void }): ReactNode {
  const { room, page, refresh, onRead } = props;
  const [seen] = useState(props.seen);
  useEffect(() => onRead(page.position), [onRead, page.position]);
  const closed = page.tasks.filter((task): task is BoardTask => !task.open && task.mode === "board");
  return (
    <section>
      <h2 tabIndex={-1}>{t("What has happened so far")}</h2>
      {closed.length > 0 && <h3>{t("Earlier steps")}</h3>}
      {closed.map((task) => (
        <ClosedBoard key={task.id} room={room} task={task} refresh={refresh} />
      ))}
      {closed.length > 0 && <h3>{t("Events")}</h3>}
      <NewsList room={room} news={page.news} seen={seen} />
    </section>
  );
}
