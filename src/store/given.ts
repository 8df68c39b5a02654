import { plain, readAnswer } from "../core/answers.ts";
import { valueAsSent } from "../core/erasure/editing.ts";
import { type Event, idOf, type Part, pathOf, type Seat, type StoredEvent } from "../core/events.ts";
import type { Form } from "../core/forms.ts";
import { formOf } from "../core/kinds.ts";
import { RecordIndex } from "../core/record.ts";
import { answersSeenBy } from "../core/seeing.ts";
import type { Place, Store } from "../core/store.ts";
import type { Spelled } from "../core/words.ts";

interface GivenAnswer {
  step: string;
  /** Both are null if the ask was undone. */
  title: string | null;
  question: string | null;
  /** The post that it responds to, if they can still see that. */
  about: string | null;
  answer: string;
  value: unknown;
  /** False if they changed it later, or its ask was undone. */
  stands: boolean;
  time: string;
  receipt: Place;
}

/** All that a record holds from one person. */
export interface Given {
  question: string;
  seat: string;
  name: string;
  /** What came with them, such as an uploaded opinion or their row of a roster. */
  brought: { topic: string; parts: Spelled<Part>[] }[];
  answers: GivenAnswer[];
  /** What a model answered in their place. */
  estimates: GivenAnswer[];
}

function promptOf(form: Spelled<Form>): string {
  return form.kind === "fields" ? Object.values(form.fields).map(promptOf).join(" ") : form.prompt;
}

/** Pass the record's index if it is at hand, so that only the seat's own events are read. */
export async function givenBy(store: Pick<Store, "read">, id: string, index?: RecordIndex): Promise<Given> {
  const record = index ?? (await RecordIndex.of(store.read({ crowd: false })));
  const seat = record.seats.get(id) as Seat;
  const counted = new Set(record.events.map((event) => (event as StoredEvent).position));

  async function answersOf(owner: string): Promise<GivenAnswer[]> {
    const sent: (Event<"answered"> & StoredEvent)[] = [];
    for await (const event of store.read({ seat: owner })) if (event.type === "answered") sent.push(event);
    const latest = new Map(sent.map((event) => [idOf(event), event]));
    return sent.flatMap((event) => {
      const { content, step, key, kind, about, time, position, hash } = event;
      if (!content || !("value" in content)) return [];
      const asked = event.crowd || counted.has(position) ? record.askOf(event) : undefined;
      const form = asked?.content && record.spell(formOf(asked.content.form, kind));
      const above = about === undefined ? undefined : record.boardOf(event).posts.get(about)?.event;
      const [said] = asked && above ? answersSeenBy(record, asked, seat, [above]) : [];
      const value = valueAsSent(record, event, content.value);
      return {
        step: pathOf(step, key),
        title: record.spell(asked?.content?.kinds?.[kind ?? ""]?.title ?? asked?.content?.title ?? null),
        question: form ? promptOf(form) : null,
        about: said ? (typeof said.value === "string" ? said.value : plain(said.reading)) : null,
        answer: typeof value === "string" ? value : form ? plain(readAnswer(form, value)) : JSON.stringify(value),
        value,
        stands: asked !== undefined && latest.get(idOf(event)) === event,
        time,
        receipt: { position, hash },
      };
    });
  }

  const proxies = [...record.seats.values()].filter(({ speaksFor }) => speaksFor === id);
  return {
    question: record.opening.question,
    seat: id,
    name: seat.name,
    brought: record.all("told").flatMap((told) => (told.seat === id && told.content ? record.spell(told.content) : [])),
    answers: await answersOf(id),
    estimates: (await Promise.all(proxies.map((proxy) => answersOf(proxy.id)))).flat(),
  };
}
