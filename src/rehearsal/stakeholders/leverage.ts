import type { RecordIndex } from "../../core/record.ts";
import { ranked } from "../../maths/lists.ts";
import { rounded } from "../../maths/statistics.ts";
import { type Ending, openActions } from "../../procedures/scenario/course.ts";
import type { Playing } from "../../procedures/scenario/outcome.ts";
import { settings } from "../../procedures/scenario/settings.ts";
import { type Stakeholder, type World, worldOf } from "../../procedures/scenario/world.ts";
import { list } from "../../report/phrases.ts";
import { named } from "../../report/scenario/words.ts";
import { setupOf } from "../../report/setup.ts";
import type { Effect, Party, Pivot } from "../../report/stakeholders/shape.ts";
import { ifWorkable, reworked } from "../rehearse/reworking.ts";
import { isNil } from "../rehearse/seeds.ts";

// In a scenario a stakeholder moves others by what it does, so a playing is worked out again with it acting otherwise.

export interface Leverage {
  effects: Effect[];
  pivots: Pivot[];
}

/** Each option's ending, had one stakeholder taken this action whenever it was open, or for null always waited. */
interface Line {
  action: string | null;
  endings: Ending[];
}

const HELD = "Shocks, rulings and the others' choices stay as they were, unless a choice is no longer open.";
const UNWORKABLE = "It cannot be worked out again, since the scenario took a setting from an earlier step.";

function linesOf(world: World, playing: Playing, own: Stakeholder): Line[] {
  const byName = new Map(world.stakeholders.map((one) => [one.name, one]));
  return [null, ...own.actions.map(({ name }) => name)].flatMap((action) => {
    const endings = ifWorkable(() =>
      reworked(world, playing, {
        acting: (course, acts) =>
          [...acts.filter(({ stakeholder }) => stakeholder !== own.name), { stakeholder: own.name, action }].filter(
            (act) => {
              const doer = byName.get(act.stakeholder) as Stakeholder;
              const actions = doer.actions.filter(({ name }) => name === act.action);
              return openActions({ ...doer, actions }, course).length > 0;
            },
          ),
      }),
    );
    return endings ? [{ action, endings }] : [];
  });
}

/** Each option is a world of its own, so it may hold the leader back in one way and help a rival in another. */
function overturning({ options }: Playing, leader: number, lines: readonly Line[]): string | undefined {
  const waysUnder = (option: number): { doing: string[]; goal: number }[] => [
    { doing: [], goal: options[option]?.goal as number },
    ...lines.map(({ action, endings }) => ({
      doing: [
        `${action === null ? "always waiting" : `choosing ${named(action)} whenever it could`} under ${named(options[option]?.name ?? "")}`,
      ],
      goal: endings[option]?.goal as number,
    })),
  ];
  const found = options.flatMap(({ name }, rival) =>
    (rival === leader ? [] : waysUnder(rival)).flatMap((helped) =>
      waysUnder(leader).flatMap((held) => {
        const margin = helped.goal - held.goal;
        const doing = [...held.doing, ...helped.doing];
        return margin > 0 && !isNil(margin, held.goal) ? [{ name, margin, doing }] : [];
      }),
    ),
  );
  const [simplest] = ranked(
    ranked(found, ({ margin }) => margin),
    ({ doing }) => -doing.length,
  );
  const overtaken = named(options[leader]?.name ?? "");
  return (
    simplest && `By ${simplest.doing.join(" and ")}, could have put ${named(simplest.name)} ahead of ${overtaken}.`
  );
}

/** Null if a setting came from an earlier step, which the record keeps only as a reference. */
function worldAt(record: RecordIndex, step: string): World | null {
  const { among: _, ...given } = setupOf(record).agenda.find(({ key }) => key === step)?.settings ?? {};
  const { data } = settings.safeParse(given);
  return data ? worldOf(data) : null;
}

/** `parties` are by stakeholder. */
export function leverageIn(record: RecordIndex, step: string, playing: Playing, parties: readonly Party[]): Leverage {
  const { options, goal } = playing;
  const world = worldAt(record, step);
  const actors = (world?.stakeholders ?? []).flatMap((one, at) =>
    world && one.actions.length > 0 ? [{ party: (parties[at] as Party).id, lines: linesOf(world, playing, one) }] : [],
  );
  const effects = actors.flatMap(({ party: by, lines }) => {
    const idle = lines.find(({ action }) => action === null)?.endings ?? [];
    return idle.flatMap(({ gains }, option) =>
      parties.flatMap(({ id: on }, at): Effect[] => {
        const points = rounded((options[option]?.gains[at] ?? 0) - (gains[at] ?? 0));
        return on === by || points === 0 ? [] : [{ step, option: options[option]?.name ?? "", by, on, points }];
      }),
    );
  });
  if (options.length < 2) return { effects, pivots: [] };

  const best = Math.max(...options.map((option) => option.goal));
  const leaders = [...options.keys()].filter((at) => isNil(best - (options[at]?.goal as number), best));
  const names = list(leaders.map((at) => named(options[at]?.name ?? "")));
  const pivotal = actors.flatMap(({ party, lines }) => {
    const how = leaders.map((leader) => overturning(playing, leader, lines)).find(Boolean);
    return how ? [{ party, how }] : [];
  });
  const pivot: Pivot = {
    step,
    title: `The lead of ${names} in this playing`,
    rule: `Options are ranked by ${goal === null ? "the mean of the stakeholders' gains" : named(goal)}`,
    result: leaders.length > 1 ? `${names} tie for the lead.` : `${names} leads.`,
    isByRule: true,
    basis: "simulated",
    parties: world && pivotal,
    notes: [
      world ? `Each stakeholder was tried waiting throughout, and keeping to each one action. ${HELD}` : UNWORKABLE,
    ],
  };
  return { effects, pivots: [pivot] };
}
