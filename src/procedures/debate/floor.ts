import type { Part, Seat, Source } from "../../core/events.ts";
import { choice, fields, type Option, rating, text } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import { type Words, within, words } from "../../core/words.ts";
import { range } from "../../maths/lists.ts";
import { shuffled } from "../../maths/random.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import { accepts, objects } from "../../opinion/accuracy.ts";
import * as say from "./prompts.ts";

export interface Speaker {
  seat: Seat;
  /** How many people it stands for. */
  weight: number;
  /** A delegate comes with one, in the words of someone in its group. */
  position?: Words;
}

export interface Speech {
  seat: string;
  source: Source;
  kind: "case" | "response" | "rebuttal" | "condition";
  text: Words;
}

/** A speaker's rating of each proposition, from 0 (strongly against) to 4. Null if it did not answer. */
export type Stance = Record<string, number> | null;

interface Round {
  speeches: Speech[];
  /** What the observer thought, and whether the speakers' private stances bore it out. */
  verdict: string | null;
  confirmed: boolean;
}

export interface Debate {
  speakers: {
    seat: string;
    weight: number;
    advocate: boolean;
    position: Words | null;
    before: Stance;
    after: Stance;
  }[];
  /** The motion, or each speaker's opening position. */
  propositions: Option[];
  rounds: Round[];
  /** The mean stance on each proposition, with each speaker weighted by the people it stands for. */
  balance: { before: Stance; after: Stance };
  ending: "agreement" | "deadlock" | "out-of-rounds";
}

export interface Rules {
  rounds: number;
  /** What the speakers are for or against. Without one, they rate each other's opening positions. */
  motion?: Words;
  advocate?: Seat;
}

const SPEECH = 600;
/** On the scale of 0 to 4: how close all stances must be to count as agreement, and how still as deadlock. */
const CLOSE = 1;
const STILL = 0.5;

async function pollStances(table: Table, seats: readonly Seat[], propositions: readonly Option[]): Promise<Stance[]> {
  if (propositions.length === 0) return seats.map(() => null);
  const prompt = propositions.length === 1 ? say.STANCE : say.STANCES;
  const { answers } = await table.askAll("stance", seats, rating(propositions, { prompt, scale: say.SCALE }), {
    title: say.TITLES.stance,
  });
  return seats.map((seat) => answers.find((answer) => answer.seat.id === seat.id)?.value ?? null);
}

/** Agents drift into polite agreement, so the observer's word ends nothing unless the private stances show it too. */
function bearsOut(verdict: string | null, last: readonly Stance[], now: readonly Stance[]): boolean {
  if (now.includes(null)) return false;
  const ids = Object.keys(now[0] ?? {});
  const column = (stances: readonly Stance[], id: string): number[] =>
    stances.map((stance) => stance?.[id] ?? Number.NaN);
  const isClose = (id: string): boolean => Math.max(...column(now, id)) - Math.min(...column(now, id)) <= CLOSE;
  // Speakers who are all undecided have not agreed, though on a motion they may all be against it.
  const isShared = (id: string): boolean =>
    isClose(id) && (column(now, id).every(accepts) || (ids.length === 1 && column(now, id).every(objects)));
  const agreed = ids.some(isShared);
  if (verdict === "agreement") return agreed;
  const isStill = (id: string): boolean =>
    column(now, id).every((value, index) => Math.abs(value - (column(last, id)[index] as number)) <= STILL);
  return verdict === "deadlock" && !agreed && ids.every(isStill);
}

function balanceOf(speakers: readonly Speaker[], stances: readonly Stance[]): Stance {
  const given = stances.flatMap((stance, index) => (stance ? [{ stance, weight: speakers[index]?.weight ?? 1 }] : []));
  if (!given[0]) return null;
  const total = sum(given.map(({ weight }) => weight));
  const meanOf = (id: string): number => sum(given.map(({ stance, weight }) => (stance[id] ?? 0) * weight)) / total;
  return Object.fromEntries(Object.keys(given[0].stance).map((id) => [id, rounded(meanOf(id))]));
}

async function speak(
  table: Table,
  seats: readonly Seat[],
  positions: readonly (Words | null)[],
  isFirst: boolean,
): Promise<Speech[]> {
  const speeches: Speech[] = [];
  for (const seat of shuffled(seats, table.random("order"))) {
    // Models echo the last speaker, so each is reminded of its own position.
    const position = positions[seats.indexOf(seat)];
    const show: Part[] = position ? [{ kind: "text", title: say.YOUR_POSITION, text: position }] : [];
    const opening = isFirst && position ? words`${position} ${say.CASE_OPENING}` : undefined;
    const form = text(isFirst ? say.CASE : say.RESPOND, { maxLength: SPEECH, opening });
    const speech = await table.ask("speech", seat, form, { title: say.TITLES.speech, heardBy: "all", show });
    if (speech)
      speeches.push({
        seat: seat.id,
        source: speech.source,
        kind: isFirst ? "case" : "response",
        text: speech.quote,
      });
  }
  const reply = fields({
    rebuttal: text(say.REBUTTAL, { maxLength: SPEECH, opening: say.REBUTTAL_OPENING }),
    condition: text(say.CONDITION, { maxLength: SPEECH / 2, opening: say.CONDITION_OPENING }),
  });
  const { answers } = await table.askAll("reply", seats, reply, { title: say.TITLES.reply, heardBy: "all" });
  for (const { seat, source, quote } of answers) {
    for (const kind of ["rebuttal", "condition"] as const) {
      speeches.push({ seat: seat.id, source, kind, text: within(quote, kind) });
    }
  }
  return speeches;
}

/** Each speaker takes a stance alone; then they argue until they agree, stall or run out of rounds. */
export async function holdDebate(table: Table, speakers: readonly Speaker[], rules: Rules): Promise<Debate> {
  const seats = speakers.map(({ seat }) => seat);
  const { motion, advocate } = rules;
  if (motion !== undefined && motion !== table.question) table.tell("motion", words`The motion is: ${motion}`);
  const unprepared = speakers.flatMap(({ seat, position }) => (position === undefined ? [seat] : []));

  // With a motion, the stance comes before any position is heard. Without one, the positions are what is rated.
  const onMotion = motion === undefined ? undefined : [{ id: "motion", label: motion }];
  const alone = onMotion && (await table.step("before", (inner) => pollStances(inner, seats, onMotion)));
  const { answers } = await table.askAll("position", unprepared, text(say.POSITION, { maxLength: SPEECH / 2 }), {
    title: say.TITLES.position,
    heardBy: "all",
  });
  const positions = speakers.map(
    ({ seat, position }) => position ?? answers.find((answer) => answer.seat.id === seat.id)?.quote ?? null,
  );
  const propositions =
    onMotion ?? positions.flatMap((label, i) => (label ? [{ id: (seats[i] as Seat).id, label }] : []));
  const before = alone ?? (await table.step("before", (inner) => pollStances(inner, seats, propositions)));
  if (advocate) table.tell("advocate", say.ADVOCATE, [advocate]);

  const rounds: Round[] = [];
  let after = before;
  for (const index of range(rules.rounds)) {
    const round = await table.step(`round-${index + 1}`, async (inner) => {
      const speeches = await speak(inner, seats, positions, index === 0);
      const [stances, observed] = await Promise.all([
        pollStances(inner, seats, propositions),
        inner.ask("verdict", inner.chair("observer"), choice(say.VERDICTS, { prompt: say.VERDICT }), {
          title: say.TITLES.verdict,
        }),
      ]);
      return { speeches, stances, verdict: observed?.value[0] ?? null };
    });
    const { speeches, stances, verdict } = round;
    const confirmed = bearsOut(verdict, after, stances);
    rounds.push({ speeches, verdict, confirmed });
    after = stances;
    if (confirmed) break;
  }

  const last = rounds.at(-1);
  return {
    speakers: speakers.map(({ seat, weight }, index) => ({
      seat: seat.id,
      weight,
      advocate: seat.id === advocate?.id,
      position: positions[index] ?? null,
      before: before[index] ?? null,
      after: after[index] ?? null,
    })),
    propositions,
    rounds,
    balance: { before: balanceOf(speakers, before), after: balanceOf(speakers, after) },
    ending: last?.confirmed ? (last.verdict as "agreement" | "deadlock") : "out-of-rounds",
  };
}
