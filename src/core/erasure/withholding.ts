import type { Act } from "../acts.ts";
import { takesPart } from "../entries.ts";
import { around, type Event, hears, idOf, pathOf, type Seat, type StoredEvent } from "../events.ts";
import { isObject } from "../json.ts";
import { RecordIndex } from "../record.ts";
import { answersSeenBy } from "../view.ts";
import { quotedIn } from "./borrowing.ts";
import { Asks, madeFrom } from "./erasing.ts";

// What a copy of a record leaves out for its reader. Headings cannot be left out.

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

function fromSeat(events: readonly StoredEvent[], id: string): (event: StoredEvent) => boolean {
  const record = new RecordIndex();
  for (const event of events) record.add({ ...event });
  const seat: Seat = record.seats.get(id) ?? { id, name: "", role: "", kind: "person" };
  const isOwn = (event: Event): boolean => event.seat === id || record.seats.get(event.seat ?? "")?.speaksFor === id;
  const standing = record.events.filter((event) => record.get(idOf(event)) === event) as StoredEvent[];
  const asks = new Asks();
  for (const event of standing) asks.see(event);

  const seen = new Set<StoredEvent>();
  const named = new Set<string | undefined>();
  const anonymous: StoredEvent[] = [];
  const unheard: Event[] = events.filter(
    (event) => event.type === "asked" && event.seats === undefined && hasCrowd(event),
  );
  for (const event of standing) {
    if (event.type === "answered") {
      const asked = asks.of(event);
      const [said] = asked ? answersSeenBy(record, asked, seat, [event]) : [];
      if (!said) unheard.push(event);
      else if (said.speaker.id === "") anonymous.push(event);
      else named.add(event.seat);
      if (said) seen.add(event);
    } else if (event.type === "asked") {
      if (event.audience === "all" || takesPart(event, seat)) seen.add(event);
    } else if (event.type === "told") {
      if (hears(event.audience, seat)) seen.add(event);
      else unheard.push(event);
    } else if (["started", "closed", "erased", "undone"].includes(event.type)) seen.add(event);
  }
  for (const event of seen)
    for (const quoted of quotedIn(event.content)) {
      const source = record.get(quoted);
      if (source?.type === "joined") named.add(source.seat);
    }
  // A heading names its seat, so a seat that is also known by name would give its anonymous posts away.
  for (const event of anonymous) if (named.has(event.seat)) seen.delete(event);
  const unnamed = new Set(anonymous.map((event) => event.seat));

  const isBriefed = unheard.some(({ step, seat: owner }) => step === "" && owner !== id);
  const closedOff = stepsOf(unheard.filter((event) => !isOwn(event)));
  const seenIds = new Set([...seen].map(idOf));
  for (const event of standing) {
    if (event.type === "joined") {
      const { kind, role, persona, speaksFor } = event.content ?? {};
      const isPerson = kind === "person" || kind === "respondent";
      const isKnown = role === "facilitator" || (named.has(event.seat) && !unnamed.has(event.seat));
      if (isPerson ? isKnown && persona === undefined : speaksFor === undefined) seen.add(event);
    } else if (event.type === "acted" && hears(event.audience, seat)) {
      const { detail } = (event.content ?? {}) as Partial<Act>;
      const about = isObject(detail) && "answer" in detail ? record.get(detail.answer) : undefined;
      if (!about || isOwn(about) || seenIds.has(idOf(about))) seen.add(event);
    } else if (event.type === "finished" && !isBriefed && !closedOff.has(pathOf(event.step, event.key)))
      seen.add(event);
  }
  const positions = new Set([...seen].map(({ position }) => position));
  return (event) => !positions.has(event.position) && !(isOwn(event) && event.type !== "derived");
}

function hasCrowd({ content }: Event<"asked">): boolean {
  return Object.values(content?.kinds ?? {}).some(({ crowd }) => crowd);
}

/** A test of what a seat may not read, or with no seat the facilitator. `events` need not include a crowd's. */
export function eventsWithheld(events: readonly StoredEvent[], seat?: string): (event: StoredEvent) => boolean {
  return seat === undefined ? fromFacilitator(events) : fromSeat(events, seat);
}
