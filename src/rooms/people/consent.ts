import { actOf } from "../../core/acts.ts";
import type { Seat } from "../../core/events.ts";
import { Refusal } from "../refusal.ts";
import type { Room } from "../room.ts";
import { relinkingOf } from "./joining.ts";
import { type Grant, linkOf } from "./tokens.ts";

/** Records whether a person lets models be trained on what they gave. They may change it after the room has ended. */
export function takeConsent(room: Room, { id }: Seat, grant: Grant, agrees: boolean): Promise<void> {
  return room.inTurn("acts", async () => {
    if (room.leaving.has(id) || !room.person(id)) throw new Refusal("signed-out", "This seat has been given up.");
    if (room.record.standing.consents.has(id) === agrees) return;
    if (!room.rules.trainer) throw new Refusal("unfit", "This room does not ask about training.");
    // The facilitator holds such a link too, and could make one for anybody who had declined.
    if (agrees && room.record.find("acted", "", relinkingOf(linkOf(grant)), id)) {
      throw new Refusal("forbidden", "You cannot agree by a link that replaced your own. Use your first link.");
    }
    // The key is like a demand's, so the heading that an erasure leaves does not say which it was.
    const place = { key: `wish-${room.position}`, seat: id, audience: [id], source: "person" } as const;
    await room.journal.submit(actOf("consented", { agrees }, place));
  });
}
