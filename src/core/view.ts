import { type Reading, readAnswer } from "./answers.ts";
import type { Post } from "./board.ts";
import { formOf, type Offer, postsSeenBy, stateOf, threadOf } from "./entries.ts";
import { countsAs, type Event, hears, idOf, type Part, pathOf, type Seat, type Source } from "./events.ts";
import type { Form } from "./forms.ts";
import type { RecordIndex } from "./record.ts";
import { excerpt, type Quote, type Spelled } from "./words.ts";

/** What a seat is asked. */
export interface Ask {
  step: string;
  key: string;
  form: Spelled<Form>;
  show: Spelled<Part>[];
  /** What this seat's proxy answered in its place. */
  estimate?: unknown;
  /** In a collection: the entry that is asked for. What it responds to is the last of `show`. */
  entry?: { kind: string; item: string };
}

export interface Told {
  type: "told";
  /** In a briefing: `background`, `private`, `opinion` or `fact`. Otherwise the key that the procedure gave. */
  topic: string;
  parts: Spelled<Part>[];
}

export interface Said {
  type: "said";
  /** Both are blank where a person's entry is anonymous. */
  speaker: { id: string; name: string };
  source: Source;
  /** The ask that this answered. */
  key: string;
  form: Spelled<Form>;
  value: unknown;
  reading: Reading;
  /** The event's id. */
  id: string;
  entry?: Pick<Post, "kind" | "item" | "about">;
  secret?: true;
}

/** All that a seat may know when it answers. */
export interface View {
  question: string;
  seat: Spelled<Seat>;
  /** What it was told outside any step: background, private facts, its own opinion. */
  briefing: Told[];
  /** What it has heard since, oldest first; or only the `latest` so many. */
  heard(latest?: number): (Told | Said)[];
}

export interface Sight {
  ask: Ask;
  view: View;
  /** Where in the record some text that this seat was shown stands, if it does. */
  sourceOf(text: string): Quote | undefined;
}

/** The asks and tellings in the first `count` things that a step heard, newest first. */
function* backwards(record: RecordIndex, step: string, count: number): Generator<Event<"asked" | "told">> {
  const ids = record.heardIn(step);
  for (let index = count - 1; index >= 0; index--) {
    const event = record.get(ids[index] ?? "");
    if (event?.type === "started") {
      const inner = pathOf(event.step, event.key);
      yield* backwards(record, inner, record.heardIn(inner).length);
    } else if (event?.type === "asked" || event?.type === "told") yield event;
  }
}

/** What came before an ask in its own step, then in each step around it. */
function* before(record: RecordIndex, asked: Event<"asked">): Generator<Event<"asked" | "told">> {
  let event: Event<"asked" | "started"> | undefined = asked;
  for (; event?.content; event = record.startOf(event.step)) {
    yield* backwards(record, event.step, event.content.heard.from + event.content.heard.ids.length);
  }
}

/** Reads events as one seat may, and notes where each text stands. */
class Reader {
  private readonly sources = new Map<string, { quote: Quote; position: number }>();

  constructor(
    private readonly record: RecordIndex,
    private readonly seat: Seat,
  ) {}

  /** Spells fields of an event's content. The earliest place of a text is kept. */
  open<Fields extends object>(event: Event, fields: Fields): Spelled<Fields> {
    const $quote = idOf(event);
    const position = this.record.positionOf(event);
    return this.record.spell(fields, (text, path) => {
      const known = this.sources.get(text);
      if (!known || position < known.position) this.sources.set(text, { quote: { $quote, path }, position });
    });
  }

  sourceOf(text: string): Quote | undefined {
    const whole = this.sources.get(text);
    if (whole) return whole.quote;
    for (const [longer, { quote }] of this.sources) {
      const from = longer.indexOf(text);
      if (from >= 0) return excerpt(quote, from, from + text.length);
    }
    return undefined;
  }

  told(event: Event<"told">): Told[] {
    if (!event.content || !hears(event.audience, this.seat)) return [];
    return [{ type: "told", topic: event.content.topic, ...this.open(event, { parts: event.content.parts }) }];
  }

  /** What the seat hears of the answers to an ask that has closed, or of the entries in a collection. */
  answersTo(asked: Event<"asked">): Said[] {
    const { record, seat } = this;
    if (asked.content?.kinds) {
      const posts = postsSeenBy(record, asked, seat).filter(({ state }) => state === "shown");
      return this.said(
        asked,
        posts.map(({ event }) => event),
      );
    }
    const audible = hears(asked.audience, seat) ? asked.seats : asked.seats?.filter((id) => hears([id], seat));
    const answers = (audible ?? []).flatMap((id) => record.find("answered", asked.step, asked.key, id) ?? []);
    return this.said(
      asked,
      answers.filter((event) => hears(event.audience, seat) && record.standing.rulingOn(event)?.state !== "removed"),
    );
  }

  said(asked: Event<"asked">, answers: readonly Event<"answered">[]): Said[] {
    const { content } = asked;
    let whole: Spelled<Form> | undefined;
    return answers.flatMap((event): Said[] => {
      const { kind, item, about, seat: id = "" } = event;
      const source = event.source && countsAs({ seat: this.record.seats.get(id), source: event.source });
      if (!content || !event.content || !source || !("value" in event.content)) return [];
      whole ??= this.open(asked, { form: content.form }).form;
      const form = formOf(whole, kind);
      const isUnnamed = content.kinds?.[kind ?? ""]?.anonymous && source === "person" && id !== this.seat.id;
      const speaker = isUnnamed ? { id: "", name: "" } : { id, name: this.nameOf(id) };
      const { value } = this.open(event, event.content);
      const entry = kind !== undefined && item !== undefined && { entry: { kind, item, about } };
      const reading = readAnswer(form, value);
      return [
        {
          type: "said",
          speaker,
          source,
          key: asked.key,
          form,
          value,
          reading,
          id: idOf(event),
          ...entry,
          ...(event.secret && { secret: true }),
        },
      ];
    });
  }

  private nameOf(id: string): string {
    const joining = this.record.find("joined", "", "seat", id);
    return joining?.content ? this.open(joining, { name: joining.content.name }).name : id;
  }
}

function estimateFor(record: RecordIndex, { step, content }: Event<"asked">, seat: Seat): { estimate?: unknown } {
  const key = content?.estimate;
  if (key === undefined) return {};
  const proxies = record.movesIn(step).flatMap((id) => (record.get(id)?.key === key && record.get(id)?.seats) || []);
  const proxy = proxies.find((id) => record.seats.get(id)?.speaksFor === seat.id);
  const answer = proxy === undefined ? undefined : record.find("answered", step, key, proxy)?.content;
  return answer && "value" in answer ? { estimate: record.spell(answer.value) } : {};
}

/** An entry as a part, for a seat that is to respond to it. */
function partsOf({ speaker, reading }: Said): Spelled<Part>[] {
  return reading
    .filter((piece) => typeof piece !== "string")
    .map(({ quoted }) => ({ kind: "text", ...(speaker.name && { title: speaker.name }), text: quoted }));
}

/**
 * The one function that decides what a seat sees when it is asked. It needs the record alone, not the procedure. In a
 * collection, `offer` narrows the ask to one entry.
 */
export function sightOf(record: RecordIndex, asked: Event<"asked">, seat: Seat, offer?: Offer): Sight {
  const reader = new Reader(record, seat);

  function heard(latest = Number.POSITIVE_INFINITY): (Told | Said)[] {
    // Entries of one kind are given side by side, as answers are. A response is shown its thread instead.
    const others = offer && !offer.about ? reader.answersTo(asked) : [];
    const found: (Told | Said)[] = others.filter(({ entry }) => entry?.kind !== offer?.kind).reverse();
    for (const event of before(record, asked)) {
      if (found.length >= latest) break;
      const items = event.type === "asked" ? reader.answersTo(event) : reader.told(event);
      for (const item of items.reverse()) found.push(item);
    }
    return found.slice(0, latest).reverse();
  }

  const joining = record.find("joined", "", "seat", seat.id);
  // Someone who joins an open collection is briefed after it was asked.
  const isLate = joining !== undefined && record.positionOf(joining) > record.positionOf(asked);
  const briefing = record
    .briefingOf(seat)
    .filter((event) => isLate || record.positionOf(event) < record.positionOf(asked))
    .flatMap((event) => reader.told(event));
  const content = asked.content as NonNullable<typeof asked.content>;
  const { form, show } = reader.open(asked, { form: content.form, show: content.show });
  const self = joining?.content ? reader.open(joining, joining.content) : record.spell(seat);
  const ask: Ask = { step: asked.step, key: asked.key, form, show, ...estimateFor(record, asked, seat) };
  if (offer) {
    const thread = threadOf(record.boardOf(asked), offer.about).flatMap(({ event }) =>
      hears(event.audience, seat) ? [event] : [],
    );
    ask.entry = { kind: offer.kind, item: offer.item };
    ask.form = formOf(form, offer.kind);
    ask.show = [...show, ...reader.said(asked, thread).flatMap(partsOf)];
  }
  return {
    ask,
    view: { question: record.opening.question, seat: self, briefing, heard },
    sourceOf: (text) => reader.sourceOf(text),
  };
}

/** What one event lets a seat hear: a telling, or the answers that a close reveals. Pages show it between asks. */
export function heardAt(record: RecordIndex, event: Event, seat: Seat): (Told | Said)[] {
  const reader = new Reader(record, seat);
  if (event.type === "told") return reader.told(event);
  const asked = event.type === "closed" ? record.get(idOf({ ...event, type: "asked" })) : undefined;
  return asked?.type === "asked" ? reader.answersTo(asked) : [];
}

/** The entries of a collection that a seat sees now. Its own are among them, whatever was ruled on them. */
export function entriesSeenBy(record: RecordIndex, asked: Event<"asked">, seat: Seat): Said[] {
  return new Reader(record, seat).said(
    asked,
    postsSeenBy(record, asked, seat).map(({ event }) => event),
  );
}

/** Which of some answers to an ask a seat sees now. Its own are among them, and the cost is only of those given. */
export function answersSeenBy(
  record: RecordIndex,
  asked: Event<"asked">,
  seat: Seat,
  answers: readonly Event<"answered">[],
): Said[] {
  const isSeen = (answer: Event<"answered">): boolean => {
    if (!hears(answer.audience, seat)) return false;
    const isOwn = answer.seat === seat.id;
    if (answer.item === undefined) {
      return isOwn || (!record.openAsks.has(idOf(asked)) && record.standing.rulingOn(answer)?.state !== "removed");
    }
    const post = record.boardOf(asked).posts.get(answer.item);
    const state = post && stateOf(record, asked, post);
    return state === "shown" || (isOwn && Boolean(state));
  };
  return new Reader(record, seat).said(asked, answers.filter(isSeen));
}

/**
 * Which of some answers a moderator sees, whatever was ruled on them: those that the moderator or another member hears
 * or will hear. What was said to another chair in confidence is not among them, and nor is anything secret.
 */
export function answersModeratedBy(
  record: RecordIndex,
  asked: Event<"asked">,
  moderator: Seat,
  answers: readonly Event<"answered">[],
): Said[] {
  const isAloud = ({ audience, seat, secret }: Event<"answered">): boolean =>
    !secret &&
    (audience === "all" ||
      audience.some((id) => id !== seat && (id === moderator.id || record.seats.get(id)?.role === "member")));
  return new Reader(record, moderator).said(asked, answers.filter(isAloud));
}
