import type { Event } from "../events.ts";
import { hangsOn } from "./undoing.ts";

/** The asks that an index leaves out, with their answers, until a step that was set back comes to them again. */
export class Suspense {
  readonly events: Event[] = [];
  /** For each, how many of the index's events came before it. */
  private readonly places: number[] = [];

  hold(event: Event, place: number): void {
    this.events.push(event);
    this.places.push(place);
  }

  /** Whether an answer or a close was on its way when its ask was suspended. */
  awaits(event: Event): boolean {
    if (event.type !== "answered" && event.type !== "closed") return false;
    return this.events.some((held) => held.type === "asked" && hangsOn(event, held));
  }

  /** Puts all that is held back among the index's events, in the order of their arrival. */
  releaseInto(events: Event[]): Event[] {
    const places = this.places.splice(0);
    for (const [at, event] of this.events.splice(0).entries()) events.splice((places[at] as number) + at, 0, event);
    return events;
  }
}
