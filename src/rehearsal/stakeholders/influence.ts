import type { Seat } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy, ranked, uniqueBy } from "../../maths/lists.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import { RARE } from "../../opinion/quality/shuffles.ts";
import { distance } from "../../report/proceedings/matters.ts";
import { coursesOf, isNamedToAll, type Moment, type Stance, weakestBasis } from "../../report/proceedings/stances.ts";
import {
  hadHeard,
  heardFrom,
  saidAt,
  type Turn,
  turnsIn,
  type Utterance,
  uptakesOf,
} from "../../report/proceedings/talk.ts";
import { clipped } from "../../report/quoting.ts";
import type { Influence, Party, Pull } from "../../report/stakeholders/shape.ts";
import { signTest } from "./chance.ts";
import type { Cast } from "./parties.ts";

/** As a share of the scale: nearly one point in five. Less is taken for noise. */
const LEAST_MOVE = 0.2;
/** The shares of a move for a speaker whom the mover also answered, where any other gets one. */
const TAKEN_UP = 3;
const LONGEST_QUOTE = 280;

interface Voice extends Utterance {
  speaker: string;
  from: number;
  turn?: Turn;
}

interface Credit {
  toward: Party;
  moved: Party;
  before: Stance;
  after: Stance;
  heard: Voice[];
  rivals: number;
  /** Its part of the move. */
  share: number;
  /** How much nearer to the speaker it came, as a share of the scale. Below zero if it went away. */
  gain: number;
  isTakenUp: boolean;
}

/** The place of the first item that passes a test, which all later ones pass too. */
function firstWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function voicesIn(record: RecordIndex, stances: readonly Stance[], turns: readonly Turn[]): Voice[] {
  const shown = uniqueBy(stances, ({ event }) => event).filter(
    ({ event }) => event?.audience === "all" || (event?.audience.length ?? 0) > 1,
  );
  const voices = [
    ...turns
      .filter(({ isAloud }) => isAloud)
      .map((turn) => ({ speaker: turn.seat.id, asked: turn.asked, event: turn.event, turn })),
    ...shown.map(({ holder, asked, event }) => ({ speaker: holder, asked, event })),
  ];
  return voices.map((voice) => ({ ...voice, from: heardFrom(record, voice) })).sort((a, b) => a.from - b.from);
}

const lengthOf = ({ before, after }: Credit): number => distance(before.value, after.value);

const isNearer = ({ gain }: Pick<Credit, "gain">): boolean => gain > 0;
const sharesOf = ({ isTakenUp }: Pick<Credit, "isTakenUp">): number => (isTakenUp ? TAKEN_UP : 1);

/** One person's moves on several matters go together, so each mover counts once, by their net move. */
function moversIn(credits: readonly Credit[]): Pick<Pull, "toward" | "away"> {
  const nets = Array.from(groupBy(credits, ({ after }) => after.holder).values(), (own) =>
    rounded(sum(own.map(({ gain }) => gain))),
  );
  return { toward: nets.filter((net) => net > 0).length, away: nets.filter((net) => net < 0).length };
}

function pullsOf(credits: readonly Credit[]): Pull[] {
  const byParty = groupBy(credits, ({ toward }) => toward.id);
  const pulls = Array.from(byParty, ([party, own]): Pull => {
    const { toward, away } = moversIn(own);
    const weight = rounded(sum(own.map((credit) => credit.gain * sharesOf(credit))));
    return { party, toward, away, weight, chance: rounded(Math.min(1, byParty.size * signTest(toward, away))) };
  });
  return ranked(pulls, ({ weight }) => weight);
}

function influenceOf(credits: readonly Credit[], placeOf: (moment: Moment) => number): Influence {
  const { toward, moved, before, after, heard } = ranked(credits, lengthOf)[0] as Credit;
  const aloud = heard.find(({ turn, asked }) => turn && isNamedToAll(asked, turn.event))?.turn?.text;
  const quote = aloud && toward.kind !== "group" ? clipped(aloud, LONGEST_QUOTE) : null;
  const [from, to] = [before, after].map(({ value }) => (typeof value === "number" ? rounded(value) : value)) as [
    Stance["value"],
    Stance["value"],
  ];
  return {
    toward: toward.id,
    moved: moved.id,
    moves: credits.length,
    sole: credits.filter(({ rivals }) => rivals === 1).length,
    weight: rounded(sum(credits.map((credit) => lengthOf(credit) * credit.share))),
    isTakenUp: moved.kind !== "group" && credits.some(({ isTakenUp }) => isTakenUp),
    basis: weakestBasis([toward.basis, ...credits.map((credit) => credit.after.basis)]),
    example:
      moved.kind === "group" ? null : { matter: after.matter.id, from, to, moment: placeOf(after.moment), quote },
  };
}

/** A move is put down to each speaker whom the mover heard in between, and whose stance it came nearer to. */
export function influencesOf(
  record: RecordIndex,
  { stances, partyOf }: Cast,
  placeOf: (moment: Moment) => number,
): { influences: Influence[]; pulls: Pull[]; unexplained: number } {
  const turns = turnsIn(record);
  const voices = voicesIn(record, stances, turns);
  const uptakes = groupBy(uptakesOf(record, turns), ([{ seat }]) => seat.id);
  const courses = coursesOf(stances);
  const byHolder = new Map(courses.map((course) => [`${course[0]?.holder} ${course[0]?.matter.id}`, course]));
  const credits: Credit[] = [];
  let unexplained = 0;

  function explain(before: Stance, after: Stance, moved: Party): void {
    const [since, until] = [saidAt(record, before), saidAt(record, after)];
    const seat = record.seats.get(after.holder) as Seat;
    const between = voices.slice(
      firstWhere(voices, ({ from }) => from > since),
      firstWhere(voices, ({ from }) => from >= until),
    );
    const heard = between.filter((voice) => voice.speaker !== seat.id && hadHeard(record, seat, voice, after));
    const found = [...groupBy(heard, ({ speaker }) => speaker)].flatMap(([speaker, said]) => {
      const course = byHolder.get(`${speaker} ${after.matter.id}`) ?? [];
      const theirs =
        course[firstWhere(course, ({ moment }) => moment === after.moment || moment.position >= until) - 1];
      const toward = theirs && theirs.wording === after.wording && partyOf(theirs);
      const gain = toward ? distance(before.value, theirs.value) - distance(after.value, theirs.value) : 0;
      if (!toward || Math.abs(gain) < 1e-9) return [];
      // To name the speaker would unmask an anonymous entry, and a named mover would place an unnamed speaker.
      const isMasked = said.every(({ asked, event }) => asked?.content?.kinds?.[event?.kind ?? ""]?.anonymous);
      if (toward.kind === "group" ? moved.kind !== "group" : isMasked) return [];
      const isTakenUp = (uptakes.get(seat.id) ?? []).some(
        ([turn, others]) => others.has(speaker) && turn.position > since && saidAt(record, turn) <= until,
      );
      return [{ toward, moved, before, after, heard: said, isTakenUp, gain }];
    });
    for (const some of groupBy(found, isNearer).values()) {
      const byParty = uniqueBy(some, ({ toward }) => toward);
      const shares = sum(byParty.map(sharesOf));
      for (const one of byParty) credits.push({ ...one, rivals: byParty.length, share: sharesOf(one) / shares });
    }
    if (!found.some(isNearer) && moved.kind !== "group") unexplained++;
  }

  for (const course of courses) {
    for (const [at, after] of course.slice(1).entries()) {
      const [before, moved] = [course[at] as Stance, partyOf(after)];
      // A proxy hears nothing that could change its person's mind.
      const isMove = after.basis !== "guess" && before.wording === after.wording;
      if (moved && isMove && distance(before.value, after.value) >= LEAST_MOVE) explain(before, after, moved);
    }
  }
  // Some of any crowd will drift toward any other, so a group's moves are shown only if they are more than that.
  const isShown = (some: readonly Credit[]): boolean => {
    const [{ toward, moved }, counts] = [some[0] as Credit, moversIn(some)];
    return moved.kind !== "group" || (toward !== moved && signTest(counts.toward, counts.away) <= RARE);
  };
  const influences = [...groupBy(credits, ({ toward, moved }) => JSON.stringify([toward.id, moved.id])).values()]
    .filter(isShown)
    .map((some) => some.filter(isNearer))
    .flatMap((some) => (some.length > 0 ? [influenceOf(some, placeOf)] : []));
  return {
    influences: ranked(influences, ({ weight }) => weight),
    pulls: pullsOf(credits.filter(({ moved }) => moved.kind !== "group")),
    unexplained,
  };
}
