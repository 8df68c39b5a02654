import type { RecordIndex } from "../../core/record.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import type { Values } from "../../procedures/scenario/formula.ts";
import type { Played, Playing } from "../../procedures/scenario/outcome.ts";
import type { Matter } from "../../report/proceedings/matters.ts";
import { outcomeAt } from "../../report/proceedings/readings.ts";
import { builtInAt } from "../../report/setup.ts";
import type { Party } from "../../report/stakeholders/shape.ts";
import { type Leverage, leverageIn } from "./leverage.ts";
import type { Footing } from "./parties.ts";

// A scenario asks nobody for a view. A stakeholder's position on an option is how it fares there, beside the baseline.

function partiesIn(record: RecordIndex, { stakeholders }: Playing): Party[] {
  return stakeholders.map(({ name, seat }) => {
    // A person who plays a part is not the stakeholder.
    const isAgents = seat !== null && record.seats.get(seat)?.kind !== "person";
    return { id: isAgents ? seat : `part:${name}`, name, kind: "simulated", size: 1, basis: "simulated" };
  });
}

function footingsIn(record: RecordIndex, step: string, playing: Playing, parties: readonly Party[]): Footing[] {
  const { stakeholders, indicators, options, periods } = playing;
  const baseline = options[playing.baseline] as Played;
  const position = record.positionOf(record.startOf(step) as RecordIndex["events"][number]);
  const moments = periods.map((title, at) => ({ step, title, position: position + at / periods.length }));
  const gainOf = (stakes: Values, there: Values, here: Values): number =>
    sum(
      indicators.map(
        ({ name, min, max }) =>
          ((stakes[name] ?? 0) * ((there[name] as number) - (here[name] as number))) / (max - min),
      ),
    );
  return stakeholders.flatMap(({ stakes }, index) => {
    if (Object.values(stakes).every((weight) => weight === 0)) return [];
    const party = parties[index] as Party;
    const gains = options.flatMap((option, place) => {
      const label = `“${option.name}”, beside “${baseline.name}”`;
      const matter: Matter = { id: `option ${step} ${place}`, label, ends: ["Loses most", "Gains most"], isFate: true };
      return (option === baseline ? [] : moments).map((moment, at) => {
        const [there, here] = [option, baseline].map((one) => one.periods[at]?.values ?? {}) as [Values, Values];
        return { matter, moment, gain: gainOf(stakes, there, here) };
      });
    });
    const most = Math.max(1e-9, ...gains.map(({ gain }) => Math.abs(gain)));
    return gains.map(
      ({ gain, ...rest }): Footing => ({ ...rest, party, value: rounded(gain / most), basis: "simulated", answers: 1 }),
    );
  });
}

/** For each finished scenario. A stakeholder with no stakes has no footing, but may still act. */
export function scenariosIn(record: RecordIndex): (Leverage & { parties: Party[]; footings: Footing[] })[] {
  return record.all("finished").flatMap(({ step, key }) => {
    const playing = step === "" && builtInAt(record, key) === "scenario" && outcomeAt<Playing>(record, key);
    if (!playing) return [];
    const parties = partiesIn(record, playing);
    return {
      parties,
      footings: footingsIn(record, key, playing, parties),
      ...leverageIn(record, key, playing, parties),
    };
  });
}
