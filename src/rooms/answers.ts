import type { z } from "zod";
import { personsAnswer } from "../core/answering.ts";
import { Unfit } from "../core/answers.ts";
import { takesPart } from "../core/entries.ts";
import { type Event, idOf, type Seat } from "../core/events.ts";
import { formOf } from "../core/kinds.ts";
import type { Place } from "../core/store.ts";
import { withTexts } from "../core/texts.ts";
import { withoutContacts } from "../formats/contacts.ts";
import { taskIdOf } from "./pages/tasks.ts";
import type { Crowds } from "./ports.ts";
import { Refusal } from "./refusal.ts";
import { isParticipant, type Room } from "./room.ts";
import type { answer } from "./shapes/seat.ts";

type Sent = z.infer<typeof answer>;

const closed = (): Refusal => new Refusal("closed", "This step has closed.");
const notAsked = (): Refusal => new Refusal("missing", "Nothing by that name is asked of you.");

/** A text that was given to edit keeps its addresses, or the amendment would strike them out. */
function scrubbed(asked: Event<"asked">, event: Event<"answered">): Event<"answered"> {
  if (!asked.content || !event.content || !("value" in event.content)) return event;
  const value = withTexts(formOf(asked.content.form, event.kind), event.content.value, ({ text, initial }) =>
    initial === undefined ? withoutContacts(text) : text,
  );
  return { ...event, content: { value } };
}

async function submit(room: Room, event: Event<"answered">): Promise<Place> {
  if (room.leaving.has(event.seat ?? "")) throw new Refusal("signed-out", "This seat has been given up.");
  const [receipt] = await room.journal.submit(event);
  const place = receipt && ("refused" in receipt ? "first" in receipt && receipt.first : receipt);
  if (!place) throw closed();
  return { position: place.position, hash: place.hash };
}

/** The store knows a repeated vote, unless what it was about has since been removed. Only then is it looked for. */
async function vote(room: Room, asked: Event<"asked">, seat: Seat, sent: Sent): Promise<Place> {
  try {
    return await submit(room, personsAnswer(room.record, asked, seat, sent));
  } catch (error) {
    const above = error instanceof Unfit && room.record.boardOf(asked).posts.get(sent.about ?? "");
    if (!above || !room.record.standing.rulingOn(above.event)) throw error;
    for await (const { request, position, hash } of room.journal.crowd({ step: asked.step, seat: seat.id })) {
      if (request === sent.request) return { position, hash };
    }
    throw error;
  }
}

/**
 * Resolves once the answer is on disk. A repeated request gets the receipt that it got before. `charge` may refuse
 * anything but a vote, which costs the room more to keep.
 */
export async function takeAnswer(
  crowds: Crowds,
  room: Room,
  seat: Seat,
  sent: Sent,
  charge?: () => void,
): Promise<Place> {
  const asked = room.lookUp("asked", sent.task);
  if (!asked) throw notAsked();
  const kinds = asked.content?.kinds;
  if (kinds?.[sent.kind ?? ""]?.crowd) {
    const place = await vote(room, asked, seat, sent);
    crowds.stir(room, asked);
    return place;
  }
  if (!takesPart(asked, seat)) throw notAsked();
  // In turn, so that two posts sent together cannot both take a seat's last place.
  return room.inTurn(`seat ${seat.id}`, async () => {
    const first = room.receiptOf(asked, seat.id, sent.request);
    if (first) return first;
    if (!room.record.openAsks.has(idOf(asked))) throw closed();
    charge?.();
    const event = personsAnswer(room.record, asked, seat, sent);
    return submit(room, isParticipant(seat) ? scrubbed(asked, event) : event);
  });
}

/** The task's id says in which chair the facilitator answers. */
export function takeChairsAnswer(crowds: Crowds, room: Room, sent: Sent): Promise<Place> {
  const task = sent.task.replace(/#[\da-f]+$/, "");
  const asked = room.lookUp("asked", task);
  const seat = asked && room.chairs.find((chair) => takesPart(asked, chair) && taskIdOf(asked, chair) === sent.task);
  if (!seat) throw notAsked();
  return takeAnswer(crowds, room, seat, { ...sent, task });
}
