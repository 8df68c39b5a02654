import type { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { mean } from "../../maths/statistics.ts";
import { distance } from "../../report/proceedings/matters.ts";
import { type Moment, stancesIn, weakestBasis } from "../../report/proceedings/stances.ts";
import { headOf, setupOf } from "../../report/setup.ts";
import type { Party, StakeholderMap, Topic } from "../../report/stakeholders/shape.ts";
import { forReaders } from "../../report/withheld.ts";
import { crowdsIn } from "./crowds.ts";
import { influencesOf } from "./influence.ts";
import { limitsOf } from "./limits.ts";
import { castOf, type Footing, partyFor } from "./parties.ts";
import { pivotsOf } from "./pivots.ts";
import { scenariosIn } from "./scenarios.ts";
import { alliancesOf, servingIn, tiesOf } from "./ties.ts";

export type { StakeholderMap };

/** How far apart the parties stood, counted for less where few answers say so. A matter that was asked again leads. */
function interestOf({ stands }: Topic): number {
  const gaps = Array.from(groupBy(stands, ({ moment }) => moment).values(), (some) => {
    const sureOf = ({ answers }: (typeof some)[number]): number => (answers === 1 ? 1 : answers / (answers + 10));
    return mean(
      some.flatMap((one, at) =>
        some.slice(at + 1).map((other) => distance(one.value, other.value) * Math.min(sureOf(one), sureOf(other))),
      ),
    );
  });
  return mean(gaps) + Number(gaps.length > 1);
}

function mattersOf(footings: readonly Footing[], placeOf: (moment: Moment) => number): Topic[] {
  const matters = Array.from(groupBy(footings, ({ matter }) => matter.id).values(), (all) => ({
    ...(all[0] as Footing).matter,
    isAmended: all.some(({ wording }) => wording !== all[0]?.wording),
    stands: all
      .map(({ party, moment, value, basis, answers }) => ({
        party: party.id,
        moment: placeOf(moment),
        value,
        basis,
        answers,
      }))
      .sort((a, b) => a.moment - b.moment),
  }));
  return ranked(matters, (matter) => interestOf(matter) + Number(matter.isAmended));
}

/**
 * Positions, alliances and conflicts over time, who moved whom, and who is pivotal, from a record alone. Unless it is
 * `private`, it uses no secret answer, and shows real people's private answers only in groups.
 */
export async function stakeholdersOf(
  run: { record: RecordIndex; source: Pick<Store, "read"> },
  options: { private?: boolean } = {},
): Promise<StakeholderMap> {
  const isPrivate = options.private === true;
  const record = isPrivate ? run.record : forReaders(run.record);
  const cast = castOf(record, stancesIn(record), isPrivate);
  const scenarios = scenariosIn(record);
  const fates = scenarios.flatMap((one) => one.footings);
  const footings = [...(await crowdsIn(record, run.source)), ...cast.footings, ...fates];
  const times = ranked(
    new Set([...footings, ...cast.stances].map(({ moment }) => moment)),
    ({ position }) => -position,
  );
  const places = new Map(times.map((moment, at) => [moment, at]));
  const placeOf = (moment: Moment): number => places.get(moment) as number;
  const moments = times.map(({ step, title }) => ({ step, title }));
  const order = new Map([...record.seats.keys()].map((id, at) => [id, at]));
  const parties = Array.from(
    groupBy(footings, ({ party }) => party.id).values(),
    (own): Party => ({
      ...(own[0] as Footing).party,
      basis: weakestBasis(own.map(({ basis }) => basis)),
    }),
  ).sort((a, b) => (order.get(a.id) ?? -1) - (order.get(b.id) ?? -1) || a.name.localeCompare(b.name, "en"));
  const isKnown = (id: string): boolean => parties.some((party) => party.id === id);
  for (const party of scenarios.flatMap((one) => one.parties)) if (!isKnown(party.id)) parties.push(party);
  // A decision that was taken comes before one that was only rehearsed.
  const decided = [...(await pivotsOf(record, cast)), ...scenarios.toReversed().flatMap(({ pivots }) => pivots)];
  for (const id of new Set(decided.flatMap((pivot) => pivot.parties?.map(({ party }) => party) ?? []))) {
    const seat = record.seats.get(id);
    if (seat && !seat.erased && !isKnown(id)) parties.push(partyFor(record, seat));
  }

  const matters = mattersOf(footings, placeOf);
  const ties = tiesOf(parties, matters, servingIn(record, moments));
  const { influences, pulls, unexplained } = influencesOf(record, cast, placeOf);
  const map = {
    question: record.opening.question,
    head: headOf(record),
    isPrivate,
    notice: setupOf(record).notice ?? null,
    parties,
    moments,
    matters,
    ties,
    alliances: alliancesOf(ties),
    influences: influences.filter(({ toward, moved }) => isKnown(toward) && isKnown(moved)),
    pulls: pulls.filter(({ party }) => isKnown(party)),
    unexplained,
    effects: ranked(
      scenarios.flatMap(({ effects }) => effects),
      ({ points }) => Math.abs(points),
    ),
    pivots: decided.map((pivot) => ({
      ...pivot,
      parties: pivot.parties?.filter(({ party }) => isKnown(party)) ?? null,
    })),
  };
  return { ...map, limits: limitsOf(record, map, cast) };
}
