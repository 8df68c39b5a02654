import { around, type Event, pathOf, type StoredEvent } from "../events.ts";
import { Asks, madeFrom } from "./erasing.ts";

// What a copy of a record leaves out for its reader.

/** The steps that some events are in, and those around them. */
function stepsOf(events: Iterable<Event>): Set<string> {
  const steps = new Set<string>();
  for (const event of events) for (let step = event.step; step !== ""; step = around(step)) steps.add(step);
  return steps;
}

/** Secret answers, what was made from them, and the outcomes of inner steps, which may list them one by one. */
function fromFacilitator(events: readonly StoredEvent[]): (event: StoredEvent) => boolean {
  const own = new Set(
    events.flatMap((one) => (one.type === "joined" && one.content?.role === "facilitator" ? one.seat : [])),
  );
  const isSecret = ({ secret, seat }: Event): boolean => secret === true && !own.has(seat);
  const secrets = new Set(events.filter(isSecret));
  const asks = new Asks();
  const steps = stepsOf(secrets);
  const made = secrets.size > 0 ? madeFrom(events, secrets) : [];
  const positions = new Set(made.map(({ position }) => position));
  for (const event of events) {
    asks.see(event);
    // An agent's reply is its answer, and comes before it.
    const asked =
      event.type === "derived" && event.seat ? asks.of({ ...event, key: event.key.split("#")[0] as string }) : null;
    const isInner = event.type === "finished" && event.step !== "" && steps.has(pathOf(event.step, event.key));
    if (asked?.content?.secret || isInner) positions.add(event.position);
  }
  return (event) => isSecret(event) || positions.has(event.position);
}

/** What a copy leaves out of an event: its content, or its heading too. */
export type Withholding = (event: StoredEvent) => "content" | "all" | null;

/** For a seat, or with no seat the facilitator. `events` need not include a crowd's. */
export function withholdingFrom(events: readonly StoredEvent[], seat?: string): Withholding {
  if (seat === undefined) {
    const isSecret = fromFacilitator(events);
    const isWish = (event: Event): boolean =>
      event.type === "acted" && ["demanded", "consented"].includes(event.content?.act ?? "");
    return (event) => (isWish(event) ? "all" : isSecret(event) ? "content" : null);
  }
  // Even a heading says who confided, demanded or wrote, so a participant gets nothing of anyone else's.
  const proxies = events.flatMap((one) => (one.type === "joined" && one.content?.speaksFor === seat ? one.seat : []));
  const own = new Set([seat, ...proxies]);
  return (event) => (own.has(event.seat) && event.type !== "derived" ? null : "all");
}
