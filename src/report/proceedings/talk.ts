import { around, type Event, hears, idOf, isWithin, type Seat } from "../../core/events.ts";
import type { Form } from "../../core/forms.ts";
import { formOf } from "../../core/kinds.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy } from "../../maths/lists.ts";
import { contentOf, stemsIn, wordsIn } from "../../opinion/cues.ts";
import { leavesOf } from "./leaves.ts";
import { type Remark, remarksIn } from "./remarks.ts";
import { type Basis, basisOf, hasStake } from "./stances.ts";

// Who said what, and who had heard it by when.

/** A remark by someone with a stake. Its text is without any opening words that a model was made to begin with. */
export interface Turn extends Remark {
  basis: Basis;
  opening: string;
  asked?: Event<"asked">;
  /** Another member hears it. */
  isAloud: boolean;
}

/** It leaves out proxies' words, edits of a common text, and asks that are still open. */
export function turnsIn(record: RecordIndex): Turn[] {
  return remarksIn(record).flatMap((remark): Turn[] => {
    const { event, seat, source, field } = remark;
    if (!hasStake(seat) || event.secret) return [];
    const basis = basisOf(seat, source);
    if (event.type === "told")
      return event.key === "opinion" ? [{ ...remark, basis, opening: "", isAloud: false }] : [];
    const asked = record.askOf(event) as Event<"asked">;
    const { form: whole, probe } = asked.content as NonNullable<typeof asked.content>;
    const { value } = event.content as { value: unknown };
    const form = leavesOf(formOf<Form>(whole, event.kind), value).find(
      (leaf) => leaf.field.join() === field.join(),
    )?.form;
    if (form?.kind !== "text" || form.initial !== undefined || probe || record.openAsks.has(idOf(asked))) return [];
    const opening = source === "person" ? "" : record.spell(form.opening ?? "");
    const text = remark.text.startsWith(opening) ? remark.text.slice(opening.length).trim() : remark.text;
    const isOther = (id: string): boolean => id !== seat.id && record.seats.get(id)?.role === "member";
    const isAloud = event.audience === "all" || event.audience.some(isOther);
    return [{ ...remark, text, basis, opening, asked, isAloud }];
  });
}

/** An answer, or with no `event` the ask that a seat answered. */
export interface Utterance {
  asked?: Event<"asked">;
  event?: Event;
}

/** The place in the record from which an answer could be heard: an entry's own, and otherwise its ask's close. */
export function heardFrom(record: RecordIndex, { asked, event }: Utterance): number {
  if (!asked || !event) return Number.POSITIVE_INFINITY;
  if (event.item !== undefined) return record.positionOf(event);
  const closed = record.positionOf({ ...asked, type: "closed", content: null });
  return closed < 0 ? Number.POSITIVE_INFINITY : closed;
}

/** The place up to which a seat could have heard things when it gave an answer. */
export function saidAt(record: RecordIndex, { asked, event }: Utterance): number {
  return event?.item !== undefined ? record.positionOf(event) : asked ? record.positionOf(asked) : 0;
}

/** Whether a seat had heard one answer when it gave another. Steps that run side by side hear nothing of each other. */
export function hadHeard(record: RecordIndex, seat: Seat, earlier: Utterance, later: Utterance): boolean {
  const [{ asked, event }, { asked: next }] = [earlier, later];
  if (!asked || !event || !next || asked.content?.probe || !hears(event.audience, seat)) return false;
  if (heardFrom(record, earlier) >= saidAt(record, later)) return false;
  let apart = "";
  for (let step = asked.step; !isWithin(next.step, step); step = around(step)) apart = step;
  if (apart === "") return true;
  let own: Event | undefined = next;
  while (own && own.step !== around(apart)) own = record.startOf(own.step);
  const start = record.startOf(apart);
  const end = start ? record.positionOf({ ...start, type: "finished", content: null }) : -1;
  return own !== undefined && end >= 0 && end < record.positionOf(own);
}

/** So many of the first to use a word or a name are remembered, which keeps the work linear. */
const FIRST_USERS = 3;
const SHARED = { words: 3, share: 1 / 4 };
/** A remark with more words of substance shares one pair with some other by chance, so it must share two. */
const SHORT = 8;

/**
 * For each turn, the other speakers whom it takes up: it replies to their entry, names them, or repeats words that
 * they brought into the talk. That is words in a row, or three that make a quarter of either remark.
 */
export function uptakesOf(record: RecordIndex, turns: readonly Turn[]): Map<Turn, Set<string>> {
  const common = new Set(stemsIn(record.opening.question));
  const circles = new Map<string, Map<string, Turn[]>>();
  const sizes = new Map<Turn, number>();
  const byName = groupBy(new Set(turns.map(({ seat }) => seat)), ({ name }) => contentOf(record.spell(name))[0]);
  const uptakes = new Map<Turn, Set<string>>();
  for (const turn of turns.filter(({ isAloud }) => isAloud)) {
    const { seat, event, asked, text } = turn;
    const circle = event.audience === "all" ? "" : event.audience.toSorted().join();
    const users = circles.get(circle) ?? new Map<string, Turn[]>();
    circles.set(circle, users);
    const stems = stemsIn(text).filter((stem) => !common.has(stem));
    const [singles, pairs] = [new Set(stems), new Set(stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`))];
    const sourcesOf = (keys: Set<string>): Turn[] =>
      [...keys].flatMap((key) => {
        const first = users.get(key) ?? [];
        return first.some((one) => one.seat === seat)
          ? []
          : (first.find((one) => hadHeard(record, seat, one, turn)) ?? []);
      });
    const echoed = [...groupBy(sourcesOf(singles), (one) => one)].flatMap(([one, { length }]) =>
      length >= Math.max(SHARED.words, SHARED.share * Math.min(singles.size, sizes.get(one) ?? 0)) ? [one] : [],
    );
    const quoted = [...groupBy(sourcesOf(pairs), (one) => one)].flatMap(([one, { length }]) =>
      length > Number(singles.size > SHORT) ? [one] : [],
    );
    // A name that several share, such as "Delegate", points to nobody.
    const named = wordsIn(text).flatMap((word) =>
      byName.get(word)?.length === 1 && !common.has(stemsIn(word)[0] ?? "") ? (byName.get(word) as Seat[]) : [],
    );
    const above = asked && event.about !== undefined ? record.boardOf(asked).posts.get(event.about)?.seat : undefined;
    const others = [...[...quoted, ...echoed].map((one) => one.seat), ...named].map(({ id }) => id);
    uptakes.set(turn, new Set([...others, ...(above ? [above] : [])].filter((id) => id !== seat.id)));
    sizes.set(turn, singles.size);
    for (const key of [...singles, ...pairs]) {
      const first = users.get(key) ?? [];
      if (first.length < FIRST_USERS) users.set(key, [...first, turn]);
    }
  }
  return uptakes;
}
