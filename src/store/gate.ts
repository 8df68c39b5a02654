import { type Heading, idOf } from "../core/events.ts";
import type { Receipt } from "../core/store.ts";

/** What an answer comes in by: its seat's place in an ask, or a collection as a whole. */
export function doorOf({ step, key, seat, item }: Heading): string {
  return idOf({ type: "answered", step, key, seat: item === undefined ? seat : undefined });
}

/** What an `asked` event opens, and its `closed` shuts. */
export function doorsOf({ step, key, seats }: Heading): string[] {
  return (seats ?? [undefined]).map((seat) => idOf({ type: "answered", step, key, seat }));
}

/** The rules on what may be appended, for a store that can keep its headings in memory. */
export class Gate {
  private readonly requests = new Set<string>();
  /** Whether the ask is still open, by each of its doors. */
  private readonly open = new Map<string, boolean>();

  /** Notes the event as appended, unless it returns a refusal. */
  admit(heading: Heading): Extract<Receipt, { refused: unknown }> | undefined {
    const id = idOf(heading);
    const request = heading.request === undefined ? id : JSON.stringify([id, heading.request]);
    if (this.requests.has(request)) return { refused: "repeat" };
    if (heading.type === "answered") {
      const door = doorOf(heading);
      if (!this.open.get(door)) return { refused: this.open.has(door) ? "closed" : "not-asked" };
    }
    this.requests.add(request);
    if (heading.type === "asked" || heading.type === "closed") {
      for (const door of doorsOf(heading)) this.open.set(door, heading.type === "asked");
    }
    return undefined;
  }
}
