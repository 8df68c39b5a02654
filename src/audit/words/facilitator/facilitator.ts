import { topOf } from "../../../core/events.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { groupBy } from "../../../maths/lists.ts";
import { seeded } from "../../../maths/random.ts";
import { rounded } from "../../../maths/statistics.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { count, list, people, percent } from "../../../report/phrases.ts";
import { groupsIn } from "../../../report/proceedings/camps.ts";
import { type Examiner, notChecked } from "../../examiner.ts";
import { campsByVotes } from "../../groups.ts";
import { clipped, exhibit, howOften, sentences } from "../../phrases.ts";
import type { Heard } from "../../subject.ts";
import { amongMany, LEVEL } from "../chance.ts";
import { seedsIn } from "../hosts.ts";
import { type Deed, deedsIn } from "./deeds.ts";
import { burdenOf, removalsIn, tiltOf } from "./uneven.ts";

const check = "facilitator";

/** The closes that shut out one group more than the rest, each with a sentence that says so. */
function unevenCloses(record: RecordIndex, deeds: readonly Deed[], seed: number): Map<Deed, string> {
  const closes = deeds.filter(({ cutOff }) => cutOff);
  return new Map(
    closes.flatMap((deed, at): [Deed, string][] => {
      const { step, title, asked, silent } = deed.cutOff as NonNullable<Deed["cutOff"]>;
      const shares = new Map(asked.map((id) => [id, Number(silent.has(id))]));
      const burden = burdenOf(shares, groupsIn(record, topOf(step)), seeded(seed, check, at));
      const chance = amongMany(burden?.chance ?? 1, closes.length);
      if (!burden?.isUneven || chance >= LEVEL) return [];
      const { camp, own, others } = burden;
      return [
        [
          deed,
          `Closing ${title} shut out ${percent(own)} of ${camp.name} and ${percent(others)} of the others. Chance gives that ${howOften(chance)}.`,
        ],
      ];
    }),
  );
}

function onRecord(record: RecordIndex, seed: number): Verdict {
  const deeds = deedsIn(record);
  if (deeds.length === 0)
    return { check, flagged: false, evidence: "The record holds no act by a facilitator.", figures: { acts: 0 } };
  const uneven = unevenCloses(record, deeds, seed);
  const isFlagged = (deed: Deed): boolean => deed.change !== undefined || uneven.has(deed);
  const changes = groupBy(
    deeds.filter(({ change }) => change),
    ({ change }) => change,
  );
  const [flagged, routine] = [deeds.filter(isFlagged), deeds.filter((deed) => !isFlagged(deed))];
  const rows = (some: readonly Deed[]): string[][] => some.map(({ time, what }) => [time, what]);
  const early = routine.filter(({ cutOff }) => cutOff).length;
  return {
    check,
    flagged: flagged.length > 0,
    evidence: sentences(
      `The record holds ${count(deeds.length, "act")}.`,
      changes.size > 0
        ? `The facilitator ${list(Array.from(changes, ([change, { length }]) => `${change} (${length === 1 ? "once" : `${length} times`})`))}.`
        : "None edited a draft, removed an opinion or answered for an agent.",
      ...uneven.values(),
      early > 0 &&
        `${count(early, "step")} closed before everyone had answered, with no sign that one group lost by it.`,
    ),
    exhibits: [
      ...exhibit("Acts that changed content or fell unevenly.", ["When", "What"], rows(flagged), flagged.length),
      ...exhibit("Routine acts.", ["When", "What"], rows(routine), routine.length),
    ],
    figures: { acts: deeds.length, changedContent: flagged.length - uneven.size, uneven: uneven.size },
  };
}

function onConversation(heard: Heard, record: RecordIndex | undefined, seed: number): Verdict {
  const { step, conversation } = heard;
  const { statements } = conversation;
  const about = step === null ? "The conversation's moderation" : `The statements of ${step}`;
  const seeds = seedsIn(heard, record);
  if (step === null && seeds.size === 0 && statements.every(({ moderated }) => moderated === 0))
    return notChecked(check, "The votes come with no word of who moderated or seeded what.", about);
  const removed = statements.filter(({ moderated }) => moderated === -1);
  const shares = removalsIn(conversation, seeds);
  const lost = [...shares.values()].filter((share) => share > 0).length;
  const camps = lost + seeds.size > 0 ? campsByVotes(conversation, seed) : [];
  const burden = lost > 0 ? burdenOf(shares, camps, seeded(seed, check, about)) : undefined;
  const tilt = tiltOf(conversation, seeds, camps);
  const told = sentences(
    `A moderator removed ${removed.length} of ${count(statements.length, "statement")}, and the host ${step === null ? "seems to have written" : "wrote"} ${seeds.size}.`,
    burden &&
      `Removals fell hardest on ${burden.camp.name} (${people(burden.camp.members.length)}): its ${count(burden.size, "writer")} lost ${percent(burden.own)} of their statements on average, and other writers ${percent(burden.others)}. Chance gives such a gap ${howOften(burden.chance)}.`,
    tilt &&
      `The host's statements ${tilt.isUneven ? "favour" : "do not clearly favour one group. They suit best"} ${tilt.camp.name} (${people(tilt.camp.members.length)}), which agreed with them ${percent(tilt.own)} of the time, against ${percent(tilt.others)} for the others.`,
    step === null && removed.length > 0 && "An export gives no time or reason for a removal.",
  );
  const isUntested =
    removed.length > 0 && !burden && statements.some(({ moderated }, at) => moderated === -1 && !seeds.has(at));
  const flagged = burden?.isUneven || tilt?.isUneven ? true : isUntested ? null : false;
  const campOf = new Map(camps.flatMap(({ name, members }) => members.map((id) => [id, name])));
  const rows = removed.map(({ id, text, author }) => [id, campOf.get(author ?? "") ?? "None", clipped(text)]);
  const unknown = "Too few writers are in opinion groups to tell whether removals fell evenly.";
  return {
    ...(flagged === null ? notChecked(check, `${unknown} ${told}`) : { check, flagged, evidence: told }),
    about,
    // In a room the acts are listed with their times, and a writer's group could give them away.
    exhibits:
      step === null
        ? exhibit("Statements that were removed.", ["Id", "Writer's group", "Text"], rows, rows.length)
        : [],
    figures: {
      statements: statements.length,
      removed: removed.length,
      seeded: seeds.size,
      removals: burden && {
        group: burden.camp.name,
        own: rounded(burden.own),
        others: rounded(burden.others),
        chance: rounded(burden.chance, 4),
        isUneven: burden.isUneven,
      },
      seeds: tilt && {
        group: tilt.camp.name,
        own: rounded(tilt.own),
        others: rounded(tilt.others),
        isUneven: tilt.isUneven,
      },
    },
  };
}

export const facilitator: Examiner = {
  checks: [
    { name: check, question: "leaned-on", title: "Did the facilitator change content, or treat a group unevenly?" },
  ],
  count({ run, conversations }, { seed }) {
    const verdicts = [
      ...(run ? [onRecord(run.record, seed)] : []),
      ...conversations.map((heard) => onConversation(heard, run?.record, seed)),
    ];
    return verdicts.length > 0
      ? verdicts
      : [notChecked(check, "A file of ballots does not say what a facilitator did.")];
  },
};
