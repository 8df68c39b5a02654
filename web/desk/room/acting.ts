import type { Desk, DeskAct } from "../../../src/rooms/shapes/desk.ts";
import { call } from "../../shared/api.ts";
import { announce } from "../page.tsx";
import type { Sender } from "../sending.tsx";

export interface DeskProps {
  desk: Desk;
  refresh(): Promise<void>;
}

export type Act = DeskAct extends infer One ? (One extends DeskAct ? Omit<One, "request"> : never) : never;

/** The most steps that the server takes in one act. */
const BATCH = 1000;

function inBatches(act: DeskAct): DeskAct[] {
  if (!("steps" in act)) return [act];
  return Array.from({ length: Math.ceil(act.steps.length / BATCH) }, (_, index) => ({
    ...act,
    request: `${act.request}-${index}`,
    steps: act.steps.slice(index * BATCH, (index + 1) * BATCH),
  }));
}

/** What a form needs to put an act on the record, and to say that it is done. */
export function acting({ desk, refresh }: DeskProps, body: Act, done: string): { body: Act; sender: Sender<Act> } {
  const sender: Sender<Act> = async (act) => {
    for (const body of inBatches(act))
      await call("POST /api/rooms/{room}/acts", { params: { room: desk.room.id }, body });
    await refresh();
    announce(done);
  };
  return { body, sender };
}

export const needsLook = ({ state, flags, ruled }: Desk["posts"][number]): boolean =>
  state === "waiting" || (state === "shown" && flags.length > 0 && !ruled);
