import { closing } from "../../core/answering.ts";
import { plain, readAnswer } from "../../core/answers.ts";
import type { Post } from "../../core/board.ts";
import { stateOf } from "../../core/entries.ts";
import type { Event, Source, StoredEvent } from "../../core/events.ts";
import { countsAs } from "../../core/events.ts";
import { formOf, type State } from "../../core/kinds.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Cast } from "./ballots.ts";

// A collection with a crowd, read from its record while it is open or after.

/** The kind that a crowd posts, and the kind that it responds to. */
export function kindsIn({ content }: Event<"asked">): { vote: string; statement: string } | undefined {
  const [vote, rules] = Object.entries(content?.kinds ?? {}).find(([, { crowd }]) => crowd) ?? [];
  return vote === undefined || rules?.about === undefined ? undefined : { vote, statement: rules.about };
}

/** What is put to the crowd, but for what was erased. Rulings count up to the close. */
export function statementsIn(record: RecordIndex, asked: Event<"asked">): (Post & { index: number; state: State })[] {
  const end = record.positionOf(closing(asked));
  return record
    .boardOf(asked)
    .of(kindsIn(asked)?.statement ?? "")
    .flatMap((post, index) => {
      const state = stateOf(record, asked, post, end < 0 ? undefined : end);
      return state ? [{ ...post, index, state }] : [];
    });
}

export function textOf(record: RecordIndex, { content }: Event<"asked">, { kind, event }: Post): string {
  if (!content || !event.content || !("value" in event.content)) return "";
  const value = record.spell(event.content.value);
  return typeof value === "string" ? value : plain(readAnswer(record.spell(formOf(content.form, kind)), value));
}

/** Whether a statement or a vote counts as a person's or an agent's. */
export const sourceOf = ({ seats }: RecordIndex, { seat = "", source = "script" }: Event): Source =>
  countsAs({ seat: seats.get(seat), source });

/** The vote that an event holds, if it is one in this collection. */
export function castIn(
  record: RecordIndex,
  event: Event,
  { step, key }: Pick<Event, "step" | "key">,
  kind: string,
): Cast | undefined {
  if (event.type !== "answered" || event.step !== step || event.key !== key || event.kind !== kind) return undefined;
  const { seat = "", about = "", content } = event;
  return content && "value" in content
    ? { seat, source: sourceOf(record, event), about, value: content.value }
    : undefined;
}

export const timeOf = (event: Event): number | undefined => Date.parse((event as StoredEvent).time) || undefined;
