import { type Call, type Event, idOf, type Seat } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { type Sight, sightOf } from "../../core/view.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { seeded, shuffled } from "../../maths/random.ts";
import { isJoint } from "../../procedures/decide/knowledge.ts";
import { type Sounding, soundingsIn } from "../../report/proceedings/soundings.ts";
import { callsIn } from "../../report/result.ts";
import { setupOf } from "../../report/setup.ts";

/** An ask with closed fields, as one agent answered it. */
export interface Question {
  asked: Event<"asked">;
  answered: Event<"answered">;
  seat: Seat;
  fields: { sounding: Sounding; value: unknown }[];
  /** Those in which a chat model gave the answer. A small model's proxy makes none. */
  calls: Call[];
}

const placeOf = (step: string, key: string, seat = ""): string => JSON.stringify([step, key, seat]);

/** For each answer, the calls that gave it. Their keys are the ask's, any entry's, a stage and an attempt. */
export function answeringCalls(record: RecordIndex): Map<string, Call[]> {
  const staged = callsIn(record).flatMap(({ event: { step, key, seat }, call }) => {
    const [, ask] = /^(.*)#(?:answer|weigh)#\d+$/s.exec(key) ?? [];
    return ask === undefined ? [] : [{ place: placeOf(step, ask, seat), call }];
  });
  const groups = groupBy(staged, ({ place }) => place);
  return new Map(Array.from(groups, ([place, made]) => [place, made.map(({ call }) => call)]));
}

/** Those that Folkmoot's own agent answered. People, scripts and modules are never among them. */
export function questionsIn(record: RecordIndex): Question[] {
  const [calls, { players = {} }] = [answeringCalls(record), setupOf(record)];
  const found = new Map<Event, Question>();
  for (const sounding of soundingsIn(record)) {
    const { asked, field } = sounding;
    if (!asked.content || isJoint(asked.content) || field.some((part) => typeof part === "number")) continue;
    for (const { event, seat, source, value } of sounding.answers) {
      if (seat.kind !== "model" || source !== "model" || players[seat.id]?.participant) continue;
      const key = event.item === undefined ? event.key : `${event.key}#${event.item}`;
      const question = found.get(event) ?? {
        asked,
        answered: event,
        seat,
        fields: [],
        calls: calls.get(placeOf(event.step, key, seat.id)) ?? [],
      };
      found.set(event, question);
      question.fields.push({ sounding, value });
    }
  }
  return [...found.values()];
}

/** What its seat saw then. */
export function sightAt(record: RecordIndex, { asked, answered, seat }: Question): Sight {
  const { kind, item, about } = answered;
  return sightOf(record, asked, seat, kind && item !== undefined ? { kind, item, about, owed: true } : undefined);
}

const [SEATS_AT_A_TIME, CONSIDERED] = [8, 120];

/**
 * Those that a chat model answered, the latest first, since they decide most. No ask gives more than a few seats until
 * every ask has.
 */
export function inOrderOfNeed(questions: readonly Question[], seed: number): Question[] {
  const asks = groupBy(
    questions.filter(({ calls }) => calls.length > 0),
    ({ asked }) => asked,
  );
  const tiers = [...asks].reverse().flatMap(([asked, theirs]) =>
    shuffled(theirs, seeded(seed, "seats", idOf(asked))).map((question, at) => ({
      question,
      tier: Math.floor(at / SEATS_AT_A_TIME),
    })),
  );
  return ranked(tiers, ({ tier }) => -tier)
    .slice(0, CONSIDERED)
    .map(({ question }) => question);
}
