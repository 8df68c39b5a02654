import { type Event, pathOf, type Seat, type Source, topOf } from "../../core/events.ts";
import { AGREEMENT } from "../../core/forms.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy, uniqueBy } from "../../maths/lists.ts";
import type { Adoption } from "../../procedures/adopt/outcome.ts";
import type { JointDecision } from "../../procedures/decide/outcome.ts";
import { rowsIn } from "../../procedures/opinions/crowd.ts";
import { builtInAt } from "../setup.ts";
import { LEANINGS, type Mark, type Matter } from "./matters.ts";
import { marksOfPlans } from "./plans.ts";
import { isClosed, outcomeAt, PROPOSAL, readingOf, textAt } from "./readings.ts";
import { soundingsIn } from "./soundings.ts";

/** A person's own answer, a proxy's guess at one, or the answer of a seat that no person is behind. */
export type Basis = "person" | "guess" | "simulated";

/** A time at which seats said where they stood. Seats that took one turn each share one. */
export interface Moment {
  /** The step of the agenda, or "" for what was brought to the table. */
  step: string;
  title: string;
  position: number;
}

export interface Stance extends Mark {
  /** The seat's id or, for a proxy, its member's. */
  holder: string;
  basis: Basis;
  /** Everyone heard it under its holder's name, or the public report shows it so. */
  isOpen: boolean;
  moment: Moment;
  /** Absent if it was brought to the table. */
  asked?: Event<"asked">;
  event?: Event<"answered">;
}

/** Chairs, such as the mediator's or the referee's, have no stake. */
export const hasStake = ({ role, erased }: Seat): boolean => !erased && (role === "member" || role === "delegate");

export const isReal = ({ kind }: Pick<Seat, "kind">): boolean => kind === "person" || kind === "respondent";

/** Someone who gave their views, and so may agree to training or be erased. */
export const isRealParticipant = (seat: Seat): boolean => isReal(seat) && seat.role !== "facilitator";

export const basisOf = (holder: Seat, source: Source): Basis =>
  !isReal(holder) ? "simulated" : source === "person" ? "person" : "guess";

/** Whatever holds a guess is a guess. */
export const weakestBasis = (bases: readonly Basis[]): Basis =>
  (["guess", "simulated"] as const).find((basis) => bases.includes(basis)) ?? "person";

export const isNamedToAll = (asked: Event<"asked"> | undefined, { audience, kind }: Event): boolean =>
  audience === "all" && !asked?.content?.probe && !asked?.content?.kinds?.[kind ?? ""]?.anonymous;

function broughtIn(record: RecordIndex): Stance[] {
  const moment = { step: "", title: "Ratings brought to the table", position: 0 };
  const ends: Matter["ends"] = [AGREEMENT[0] as string, AGREEMENT[4] as string];
  return record.members.filter(hasStake).flatMap((seat) =>
    record.spell(rowsIn(record.brought(seat, "ratings")?.parts)).map(([label, rating]) => ({
      matter: { id: `rated ${label}`, label: String(label), ends },
      value: Number(rating) / 2 - 1,
      holder: seat.id,
      basis: basisOf(seat, "person"),
      isOpen: false,
      moment,
    })),
  );
}

/** A position stands though the chair removed its words, and one that the chair minuted counts once it is confirmed. */
function withMinuted(record: RecordIndex, stances: Stance[]): Stance[] {
  const reviews = record
    .all("asked")
    .filter(({ step, key }) => key === "review" && builtInAt(record, topOf(step)) === "adopt");
  return reviews.reduce((known, asked) => {
    const step = topOf(asked.step);
    const version = outcomeAt<Adoption>(record, step)?.versions.find(
      ({ number }) => asked.step === pathOf(step, `version-${number}`),
    );
    if (!version) return known;
    const given = new Map(known.filter((one) => one.asked === asked).map((one) => [one.holder, one]));
    const moment = { step, title: `Review of version ${version.number}`, position: record.positionOf(asked) };
    const counted = version.positions
      .filter(({ seat }) => !record.seats.get(seat)?.erased)
      .map(
        ({ seat, stand }): Stance => ({
          event: given.get(seat)?.event,
          matter: textAt(step, PROPOSAL),
          value: LEANINGS.get(stand) ?? 0,
          wording: String(version.number),
          holder: seat,
          basis: "person",
          isOpen: true,
          moment,
          asked,
        }),
      );
    return [...known.filter((one) => one.asked !== asked), ...counted];
  }, stances);
}

/** Everyone learns of each proposal and acceptance in a joint decision. */
function plannedIn(record: RecordIndex): Stance[] {
  return record.all("finished").flatMap(({ step: outer, key: step }) => {
    const outcome = outer === "" && builtInAt(record, step) === "decide" && outcomeAt<JointDecision>(record, step);
    const rounds = new Map<number, Moment>();
    return (outcome ? marksOfPlans(record, step, outcome) : []).flatMap(({ turn, asked, event, marks }) => {
      const holder = record.seats.get(turn.seat);
      if (!holder || !hasStake(holder) || !asked) return [];
      const moment = rounds.get(turn.round) ?? {
        step,
        title: `Round ${turn.round}`,
        position: record.positionOf(asked),
      };
      rounds.set(turn.round, moment);
      const basis = basisOf(holder, turn.source ?? "model");
      return marks.map((mark): Stance => ({ ...mark, holder: holder.id, basis, isOpen: true, moment, asked, event }));
    });
  });
}

/** Who stood where and when, in order. It leaves out asks that are still open, and a crowd's votes. */
export function stancesIn(record: RecordIndex): Stance[] {
  const stances = [...broughtIn(record), ...plannedIn(record)];
  const moments = new Map<string, Moment>();
  let turns: { moment: Moment; seats: Set<string>; number: number } | undefined;
  for (const sounding of soundingsIn(record)) {
    const { asked, answers, position } = sounding;
    const reading = isClosed(record, asked) && readingOf(record, sounding);
    if (!reading) continue;
    const [path, step] = [pathOf(asked.step, asked.key), topOf(asked.step)];
    const title = reading.title ?? record.spell(asked.content?.title ?? path.replaceAll("/", ", "));
    const alone = reading.isInTurn ? asked.seats?.[0] : undefined;
    if (alone !== undefined && !moments.has(path)) {
      if (turns?.moment.step !== step || turns.seats.has(alone)) {
        const number = turns?.moment.step === step ? turns.number + 1 : 1;
        turns = { moment: { step, title: `${title}, round ${number}`, position }, seats: new Set(), number };
      }
      turns.seats.add(alone);
      moments.set(path, turns.moment);
    }
    const moment = moments.get(path) ?? { step, title, position };
    moments.set(path, moment);
    for (const { event, seat, source, value } of answers) {
      const holder = record.seats.get(seat.speaksFor ?? seat.id);
      if (!holder || !hasStake(holder)) continue;
      const basis = basisOf(holder, seat.speaksFor === undefined ? source : "model");
      const isOpen = Boolean(reading.isPublished) || isNamedToAll(asked, event);
      for (const { matter, value: mark, wording } of reading.marksIn(value, seat.id))
        stances.push({ matter, value: mark, wording, holder: holder.id, basis, isOpen, moment, asked, event });
    }
  }
  return withMinuted(record, stances).sort((a, b) => a.moment.position - b.moment.position);
}

/** Each holder's stances on each matter, oldest first. A guess is dropped where its person answered for themselves. */
export function coursesOf(stances: readonly Stance[]): Stance[][] {
  return Array.from(groupBy(stances, ({ matter }) => matter.id).values()).flatMap((all) =>
    Array.from(groupBy(all, ({ holder }) => holder).values(), (own) => {
      const given = own.filter(({ basis }) => basis !== "guess");
      return uniqueBy(given.length > 0 ? given : own, ({ moment }) => moment);
    }),
  );
}
