import { plain, readAnswer } from "../../core/answers.ts";
import { formOf, type State, stateOf } from "../../core/entries.ts";
import type { Event, Source, StoredEvent } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Cast } from "./ballots.ts";

// A collection with a crowd, read from its record while it is open or after.

/** The kind that a crowd posts, and the kind that it responds to. */
export function kindsIn({ content }: Event<"asked">): { vote: string; statement: string } | undefined {
  const [vote, rules] = Object.entries(content?.kinds ?? {}).find(([, { crowd }]) => crowd) ?? [];
  return vote === undefined || rules?.about === undefined ? undefined : { vote, statement: rules.about };
}

export interface Standing {
  index: number;
  item: string;
  seat: string;
  source: Source;
  value: string;
  state: State;
  event: Event<"answered">;
}

/** What is put to the crowd, but for what was erased. Rulings count up to a place in the index. */
export function statementsIn(record: RecordIndex, asked: Event<"asked">, before?: number): Standing[] {
  const kinds = kindsIn(asked);
  if (!kinds || !asked.content) return [];
  const form = record.spell(formOf(asked.content.form, kinds.statement));
  return record
    .boardOf(asked)
    .of(kinds.statement)
    .flatMap((post, index) => {
      const { item, seat, event } = post;
      const state = stateOf(record, asked, post, before);
      if (!state) return [];
      const { value } = event.content as { value: unknown };
      const text = typeof value === "string" ? value : plain(readAnswer(form, record.spell(value)));
      return [{ index, item, seat, source: event.source ?? "script", value: text, state, event }];
    });
}

/** The vote that an event holds, if it is one in this collection. */
export function castIn(event: Event, { step, key }: Pick<Event, "step" | "key">, kind: string): Cast | undefined {
  if (event.type !== "answered" || event.step !== step || event.key !== key || event.kind !== kind) return undefined;
  const { seat = "", source = "script", about = "", content } = event;
  return content && "value" in content ? { seat, source, about, value: content.value } : undefined;
}

export const timeOf = (event: Event): number | undefined => Date.parse((event as StoredEvent).time) || undefined;
