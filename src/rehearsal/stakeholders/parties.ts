import { type Seat, topOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { mean, rounded, sum } from "../../maths/statistics.ts";
import { disclosable } from "../../opinion/disclosure.ts";
import { FEWEST } from "../../procedures/ground/agreement.ts";
import { people } from "../../report/phrases.ts";
import { type Camp, campsOf, groupsIn } from "../../report/proceedings/camps.ts";
import type { Matter, Value } from "../../report/proceedings/matters.ts";
import { type Basis, isReal, type Moment, type Stance, weakestBasis } from "../../report/proceedings/stances.ts";
import type { Party } from "../../report/stakeholders/shape.ts";

// Who is shown by name and who only in a group. A real person's private answer is never shown under their name.

/** Beyond so many, seats are shown in groups whatever they said. */
export const MOST_NAMED = 40;

/** Where a party stood on a matter at a moment. */
export interface Footing {
  party: Party;
  matter: Matter;
  moment: Moment;
  value: Value;
  basis: Basis;
  answers: number;
  wording?: string;
}

export interface Cast {
  /** The stances that may be shown, whether by name or in a group. */
  stances: Stance[];
  footings: Footing[];
  /** The party under which a holder's answer is shown. */
  partyOf(stance: Pick<Stance, "holder" | "isOpen">): Party | undefined;
  /** Whether any answers were left out, as too few were given to hide among. */
  hasWithheld: boolean;
}

export const groupOf = (name: string, size: number, basis: Basis): Party => ({
  id: `group:${name}`,
  name,
  kind: "group",
  size,
  basis,
});

export function partyFor(record: RecordIndex, seat: Seat): Party {
  const isDelegate = seat.role === "delegate";
  const group = isDelegate ? groupsIn(record, topOf(seat.id))[Number(/\d+$/.exec(seat.id)?.[0]) - 1] : undefined;
  return {
    id: seat.id,
    name: record.spell(seat.name),
    kind: isDelegate ? "delegate" : isReal(seat) ? "person" : "simulated",
    size: group?.members.length ?? 1,
    basis: isReal(seat) ? "person" : "simulated",
  };
}

/** The record's own opinion groups where it has them, and otherwise camps found from the answers. */
function poolsOf(record: RecordIndex, stances: readonly Stance[], areReal: boolean): Camp[] {
  const holders = new Set(stances.map(({ holder }) => holder));
  const known = areReal ? groupsIn(record) : [];
  const grouped = new Set(known.flatMap(({ members }) => members));
  const rest = [...holders].filter((id) => !grouped.has(id));
  if (rest.length < holders.size) return [...known, { name: "Those in no group", members: rest }];
  const camps = campsOf(stances, { most: 4, fewest: FEWEST });
  if (camps.length === 0)
    return [{ name: areReal ? `The ${people(rest.length)}` : "The simulated seats", members: rest }];
  return camps.map((members, at) => ({ name: `${areReal ? "Camp" : "Simulated camp"} ${at + 1}`, members }));
}

/** The mean on a scale, or the pick that leads. Undefined if two lead. */
function pooled(values: readonly Value[]): Value | undefined {
  if (typeof values[0] === "number") return rounded(mean(values as number[]));
  const [first, second] = ranked(groupBy(values, (value) => value).values(), ({ length }) => length);
  return first?.length === second?.length ? undefined : first?.[0];
}

export function castOf(record: RecordIndex, all: readonly Stance[], isPrivate: boolean): Cast {
  const seatOf = (id: string): Seat => record.seats.get(id) as Seat;
  const isShown = ({ holder, isOpen }: Pick<Stance, "holder" | "isOpen">): boolean =>
    isPrivate || isOpen || !isReal(seatOf(holder));
  // Beside someone's published answers, a group's mean of their others on that matter could give those away.
  const published = new Set(all.filter(isShown).map(({ holder, matter }) => `${holder} ${matter.id}`));
  const stances = all.filter((one) => isShown(one) || !published.has(`${one.holder} ${one.matter.id}`));
  const seats = [...new Set(stances.filter(isShown).map(({ holder }) => holder))].map(seatOf);
  const kinds = groupBy(seats, (seat) => (seat.role === "delegate" ? seat.role : isReal(seat)));
  const few = [...kinds.values()].flatMap((some) => (some.length > MOST_NAMED ? [] : some));
  const named = new Map(few.map((seat) => [seat.id, partyFor(record, seat)]));
  const namedFor = (one: Pick<Stance, "holder" | "isOpen">): Party | undefined =>
    isShown(one) ? named.get(one.holder) : undefined;

  const unnamed = stances.filter((one) => !namedFor(one));
  const pools = new Map<string, Party>();
  for (const [areReal, some] of groupBy(unnamed, ({ holder }) => isReal(seatOf(holder)))) {
    for (const { name, members } of poolsOf(record, some, areReal)) {
      const party = groupOf(name, members.length, areReal ? "person" : "simulated");
      if (some.every(isShown)) party.members = members.map((id) => record.spell(record.seats.get(id)?.name ?? id));
      for (const id of members) pools.set(id, party);
    }
  }

  const footings = stances.flatMap((stance): Footing[] => {
    const { matter, moment, value, basis, wording } = stance;
    const party = namedFor(stance);
    return party
      ? [
          {
            party,
            matter,
            moment,
            value: typeof value === "number" ? rounded(value) : value,
            basis,
            wording,
            answers: 1,
          },
        ]
      : [];
  });
  let hasWithheld = false;
  for (const some of groupBy(unnamed, ({ moment, matter }) => `${moment.position} ${matter.id}`).values()) {
    const byPool = [...groupBy(some, ({ holder }) => pools.get(holder) as Party)];
    const sizes = byPool.map(([, { length }]) => length);
    const safe = some.every(isShown) ? new Set(sizes.keys()) : disclosable(sizes, sum(sizes), FEWEST);
    hasWithheld ||= safe.size < sizes.length;
    for (const [party, theirs] of byPool.filter((_, at) => safe.has(at))) {
      const [{ matter, moment, wording }] = theirs as [Stance];
      const value = pooled(theirs.map((one) => one.value));
      const basis = weakestBasis(theirs.map((one) => one.basis));
      if (value !== undefined) footings.push({ party, matter, moment, value, basis, wording, answers: theirs.length });
    }
  }
  return { stances, footings, hasWithheld, partyOf: (one) => namedFor(one) ?? pools.get(one.holder) };
}
