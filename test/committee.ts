import type { Event, Seat } from "../src/core/events.ts";
import { adopt } from "../src/procedures/adopt/adopt.ts";
import type { Settings } from "../src/procedures/adopt/settings.ts";
import { joining, traitsOf } from "../src/run/briefing.ts";
import { floor } from "./floor.ts";
import { entryOf, memoryStore, type Setup } from "./table.ts";

export const PROPOSAL = "The group meets monthly. The fee is 10 euros. Minutes are public.";

/** A person who votes, unless it says otherwise. */
export interface Listed extends Partial<Seat> {
  id: string;
  traits?: Record<string, string>;
}

export const CHAIR: Listed = { id: "facilitator", name: "Facilitator", role: "facilitator" };
export const MEDIATOR: Listed = { id: "mediator", name: "Mediator", role: "mediator", kind: "model" };

/** A record that has opened and seated a roster. */
export function seated(roster: readonly (string | Listed)[], question = "Shall we adopt the charter?") {
  const opened: Event = {
    type: "opened",
    step: "",
    key: "record",
    audience: "all",
    content: {
      question,
      seed: 1,
      setup: {
        agenda: [{ key: "adopt", procedure: "adopt", settings: {} }],
        notes: [],
        embedder: "none",
        recipients: [],
      },
    },
  };
  const seats = roster.flatMap((given) => {
    const { traits, ...seat }: Listed = typeof given === "string" ? { id: given } : given;
    const joined = joining({ name: seat.id, role: "member", kind: "person", ...seat });
    return traits ? [joined, traitsOf(seat.id, Object.entries(traits))] : [joined];
  });
  return memoryStore([opened, ...seats].map(entryOf));
}

/** A room that runs `adopt`, with a word for each thing that its people do. */
export async function committee(
  roster: readonly (string | Listed)[],
  settings: Partial<Settings> = {},
  setup: Setup = {},
) {
  const store = setup.store ?? seated(roster, setup.question);
  const room = await floor(adopt, { ...setup, store, settings: { proposal: PROPOSAL, ...settings } });
  const post = async (seat: string, kind: string, value: unknown, about?: string) =>
    (await room.answer(seat, "review", value, { kind, about })).item;
  return {
    ...room,
    post,
    stand: (seat: string, stand: string, reason = "It costs too much.") => post(seat, "position", { stand, reason }),
    async agree(...seats: string[]) {
      for (const seat of seats) await post(seat, "position", { stand: "agree" });
    },
    amend: (seat: string, text: string, reason = "It is better.") => post(seat, "amendment", { text, reason }),
    minute: (member: string, stand: string, reason = "Said at the meeting.") =>
      post("facilitator", "minute", { member, stand, reason }),
    /** Casts ballots on `vote` or `amendment-1`, and closes the vote on anyone who is left. */
    async vote(step: string, ballots: Record<string, string>) {
      const { seats = [] } = await room.open(`${step}/ballot`);
      for (const [seat, vote] of Object.entries(ballots)) await room.answer(seat, `${step}/ballot`, vote);
      if (seats.some((seat) => !(seat in ballots))) await room.close(`${step}/ballot`);
    },
    async outcome() {
      const { outcome, record } = await room.done;
      return record.spell(outcome);
    },
  };
}
