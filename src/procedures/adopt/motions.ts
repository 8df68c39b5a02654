import type { Table } from "../../core/procedure.ts";
import { within } from "../../core/words.ts";
import { ranked } from "../../maths/lists.ts";
import type { Amendment } from "./outcome.ts";
import { givenBy, type Heard, passageFor, suggestedIn, takingsIn } from "./positions.ts";
import type { Draft } from "./review.ts";
import { isPersons } from "./roster.ts";
import type { Rules } from "./settings.ts";
import {
  addAtOnePoint,
  amended,
  type Edit,
  editsBetween,
  lengthOf,
  measured,
  overlap,
  plainly,
  quoted,
  type Wording,
  wordsOf,
} from "./wording.ts";

/** An amendment that has yet to be decided. Other motions are named by their place in the list. */
export interface Motion extends Pick<Amendment, "seat" | "reason" | "suggestedBy"> {
  edits: Edit[];
  /** The earlier motions that must be decided first. */
  rivals: number[];
  /** Those of them that it cannot be carried beside. */
  clashes: number[];
  /** The first earlier motion that would give the very same text. */
  repeats: number | null;
}

type Moved = Pick<Motion, "seat" | "reason" | "suggestedBy"> & { sent: number; wanted: Wording };

function movedIn(table: Table, heard: Heard, draft: Draft): Moved[] {
  const withdrawn = new Set(givenBy(heard, "withdrawal").map(({ about, value }) => value[0] === "withdraw" && about));
  const own = heard
    .entries("amendment")
    .filter((entry) => isPersons(entry) && !withdrawn.has(entry.item))
    .map(({ seat, sent, quote, value }) => ({
      seat: seat.id,
      reason: within(quote, "reason"),
      suggestedBy: null,
      sent,
      wanted: quoted(within(quote, "text"), value.text),
    }));
  const takings = takingsIn(heard);
  const end = lengthOf(draft.wording);
  const taken = suggestedIn(heard).flatMap((suggestion) => {
    const first = takings.find(({ about }) => about === suggestion.item);
    if (!first) return [];
    const span = passageFor(suggestion, draft);
    const put = quoted(within(suggestion.quote, "wording"), suggestion.value.wording);
    const gap = table.spell(wordsOf(draft.wording)).includes("\n") ? "\n" : " ";
    const edit: Edit = span ? { span, put } : { span: [end, end], put: [...plainly(gap), ...put] };
    const wanted = measured(table, amended(draft.wording, [edit]));
    return { seat: first.seat.id, reason: null, suggestedBy: suggestion.source, sent: first.sent, wanted };
  });
  return [...own, ...taken].sort((a, b) => a.sent - b.sent);
}

/** The amendments that change something, in the order of taking. */
export function motionsIn(
  table: Table,
  heard: Heard,
  draft: Draft,
  { order }: Rules,
): { wording: Wording; motions: Motion[] } {
  const wording = measured(table, draft.wording);
  const moved = movedIn(table, heard, draft)
    .map(({ sent: _, wanted, ...mover }) => {
      const { edits, distance } = editsBetween(table, wording, wanted);
      const changes = edits.map(({ span, put }) => `${span} ${table.spell(wordsOf(put))}`);
      return { mover, edits, distance, changes, text: table.spell(wordsOf(wanted)) };
    })
    .filter(({ edits }) => edits.length > 0);
  const inOrder = order === "furthest" ? ranked(moved, ({ distance }) => distance) : moved;
  const motions = inOrder.map(({ mover, edits, changes, text }, place): Motion => {
    const earlier = (test: (other: (typeof moved)[number]) => boolean): number[] =>
      inOrder.slice(0, place).flatMap((other, index) => (test(other) ? [index] : []));
    return {
      ...mover,
      edits,
      rivals: earlier((other) => overlap(edits, other.edits) || addAtOnePoint(edits, other.edits)),
      clashes: earlier((other) => overlap(edits, other.edits) || changes.some((one) => other.changes.includes(one))),
      repeats: earlier((other) => other.text === text)[0] ?? null,
    };
  });
  return { wording, motions };
}
