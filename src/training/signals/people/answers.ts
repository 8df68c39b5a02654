import { type Event, idOf, type Seat } from "../../../core/events.ts";
import type { Said, Told } from "../../../core/reader.ts";
import { type Ask, sightOf, type View } from "../../../core/view.ts";
import { groupBy } from "../../../maths/lists.ts";
import type { Cleared } from "./clearing.ts";
import { cleanParts, cleanSaid, cleanTold, narrowed, viewOf } from "./narrowing.ts";
import type { Case } from "./split.ts";
import { creditsOf, verdictsIn } from "./verdicts.ts";

// What people answered, as their proxies would have been asked it.

export interface Question {
  ask: Ask;
  view: View;
  /** The person's own answer. */
  value: unknown;
  /** They were shown their proxy's guess, and put some options in another order. */
  isCorrection: boolean;
}

export interface Person extends Case {
  questions: Question[];
}

export interface Given {
  asked: Event<"asked">;
  seat: Seat;
  value: unknown;
}

/** The answers that stand of those who agreed, in the order of the asks. A move in a game is nobody's view. */
export function answersIn({ record, agreed }: Cleared): Given[] {
  const seats = new Map(agreed.map(({ id }) => [id, record.seats.get(id)]));
  return record.all("asked").flatMap((asked) => {
    if (!asked.content || asked.content.purpose || asked.content.data !== undefined) return [];
    if (record.get(idOf(asked)) !== asked) return [];
    return (asked.seats ?? []).flatMap((id) => {
      const seat = seats.get(id);
      const content = seat && record.find("answered", asked.step, asked.key, id)?.content;
      return seat && content && "value" in content ? [{ asked, seat, value: record.spell(content.value) }] : [];
    });
  });
}

/** As a room tells a proxy its person's opinion, since not everyone had one at every step. */
const asOpinion = ({ id, value }: Said): Told => ({
  type: "told",
  topic: "opinion",
  id,
  parts: [{ kind: "text", text: String(value) }],
});

function questionOf({ record, isClean }: Cleared, { asked, seat, value }: Given): Question | undefined {
  const { ask, view } = sightOf(record, asked, seat);
  const own = narrowed({ form: ask.form, value }, isClean, false);
  const show = ask.show.filter((part) => !("notice" in part && part.notice));
  if (!own || cleanParts(show, isClean).length < show.length) return undefined;

  const verdicts = verdictsIn(own.form, own.value);
  const putAgain = new Set<unknown>(verdicts.flatMap(({ form }) => form.options.map(({ label }) => label)));
  const said = view.heard().filter((item): item is Said => item.type === "said" && item.speaker.id === seat.id);
  const written = said.filter(({ entry }) => entry?.kind === "opinion").slice(-1);
  const briefing = [...view.briefing.filter(({ topic }) => topic === "opinion"), ...written.map(asOpinion)].flatMap(
    (told) => cleanTold(told, isClean),
  );
  // What they said of the same option before is all but the answer.
  const earlier = said.flatMap((one) =>
    one.entry ? [] : cleanSaid(one, (text) => !putAgain.has(text) && isClean(text)),
  );
  if (briefing.length === 0 && !earlier.some(({ form }) => form.kind === "text")) return undefined;

  const guesses = verdictsIn(own.form, ask.estimate);
  const proxy = { id: "proxy", name: "Proxy", role: "proxy", kind: "model", speaksFor: seat.id } as const;
  return {
    ask: { step: ask.step, key: ask.key, form: own.form, show },
    view: viewOf({ question: view.question, seat: proxy, briefing }, earlier),
    value: own.value,
    isCorrection: verdicts.some((one, at) => guesses[at] && creditsOf(one, guesses[at]).includes(0)),
  };
}

/** Those who agreed, wrote something, and then rated, ranked or chose. */
export function peopleIn(cleared: Cleared, room: string): Person[] {
  return [...groupBy(answersIn(cleared), ({ seat }) => seat.id)].flatMap(([seat, answers]) => {
    const questions = answers.flatMap((given) => questionOf(cleared, given) ?? []);
    const words = [cleared.firstWords.get(seat) ?? ""];
    return questions.length > 0 ? [{ id: `${room}/${seat}`, words, questions }] : [];
  });
}
