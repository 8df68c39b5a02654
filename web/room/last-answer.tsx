import { type ReactNode, useRef } from "react";
import type { Task } from "../../src/rooms/shapes/seat.ts";
import { t } from "../shared/language.ts";
import { headlineOf } from "../shared/news.tsx";
import { useSendings } from "../shared/outbox.ts";
import { titleOf } from "../shared/task.tsx";
import { ReceiptView } from "../shared/tasks/receipt.tsx";
import { sinceOwnStep } from "./lately.ts";
import type { RoomProps } from "./room.tsx";

/** What became of the answer to a step that has gone. It keeps quiet once a later answer is on its way. */
export function LastAnswer({ room, page }: RoomProps): ReactNode {
  const met = useRef(new Map<string, Task>());
  for (const task of page.tasks) met.current.set(task.id, task);
  const last = [...useSendings(room).values()].at(-1);

  const setAside = sinceOwnStep(page.news).filter((item) => item.type === "acted" && item.act === "set-aside");
  if (setAside.length > 0) {
    return setAside.map((item) => (
      <p key={item.position} className="notice">
        {headlineOf(item)}
      </p>
    ));
  }
  const task = last && met.current.get(last.answer.task);
  if (last?.state !== "sent" || !task || page.tasks.some(({ id, open }) => open && id === task.id)) return null;
  return (
    <div className="last">
      <p className="small">
        {t("Your answer in the earlier step “{title}” is on the record.", { title: titleOf(task) })}
      </p>
      <ReceiptView receipt={last.receipt} />
    </div>
  );
}
