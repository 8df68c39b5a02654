import { groupBy } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { changeOf, reasonIndexOf, type Sheet } from "../../opinion/quality/reason-index.ts";
import { RARE } from "../../opinion/quality/shuffles.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { count, people } from "../../report/phrases.ts";
import type { Stance } from "../../report/proceedings/stances.ts";
import { builtInAt } from "../../report/setup.ts";
import { figure, indexInWords } from "../../report/survey-words.ts";
import { notChecked } from "../examiner.ts";
import { howOften, sentences } from "../phrases.ts";
import { basisIf, type Hearing, realFirst, SIMULATED } from "./hearing.ts";

/** With less, an index that is no better than chance says more about the survey than about the people. */
const TELLING = { sheets: 8, considerations: 8, options: 4 };

interface Wave {
  step: string;
  isSimulated: boolean;
  /** What was asked, in one order whatever the order of asking. */
  items: string;
  sheets: Map<string, Sheet>;
}

function waveOf(step: string, all: readonly Stance[]): Wave {
  const stances = realFirst(all).toSorted((a, b) =>
    a.matter.id < b.matter.id ? -1 : Number(a.matter.id > b.matter.id),
  );
  const valuesIn = (own: readonly Stance[], kind: string): number[] =>
    own.filter(({ matter }) => matter.id.startsWith(`["${kind}"`)).map(({ value }) => Number(value));
  const sheets = Array.from(
    groupBy(stances, ({ holder }) => holder),
    ([holder, own]): [string, Sheet] => [
      holder,
      { considerations: valuesIn(own, "rating"), preferences: valuesIn(own, "ranking") },
    ],
  );
  const items = [stances[0]?.basis, ...new Set(stances.map(({ matter }) => matter.id))].join();
  return { step, isSimulated: stances[0]?.basis === "simulated", items, sheets: new Map(sheets) };
}

/** The last asking of one survey, and the first if that is another. */
function verdictOn(first: Wave, last: Wave, seed: number): Verdict {
  const about = first === last ? last.step : `${first.step} to ${last.step}`;
  const random = seeded("reason-index", seed);
  const sheets = [...last.sheets.values()];
  const index = reasonIndexOf(sheets, random);
  if (!index) return notChecked("reason-index", "It takes three answers whose ratings are not all alike.", about);
  const pairs = [...last.sheets].flatMap(([holder, after]) => {
    const before = first !== last && first.sheets.get(holder);
    return before ? [[before, after] as const] : [];
  });
  const change = changeOf(pairs, random);
  const hasFallen = change !== null && change.after < change.before && change.chance <= RARE / 2;
  const { considerations, preferences } = sheets[0] as Sheet;
  const evidence = sentences(
    `Among ${last.isSimulated ? count(index.sheets, "seat") : people(index.sheets)}, the Deliberative Reason Index ${first === last ? "is" : "ended at"} ${indexInWords(index)}.`,
    `It is as high on the first ${howOften(index.chance)}, and on the second ${howOften(index.scrambled.chance)}.`,
    change !== null &&
      `Among the ${change.sheets} who answered twice it went from ${figure(change.before)} to ${figure(change.after)}.`,
    hasFallen && `Chance gives such a fall ${howOften(change.chance)}.`,
    index.sheets < sheets.length &&
      `${sheets.length - index.sheets} more were left out, by lot or for rating everything alike.`,
    last.isSimulated && SIMULATED,
  );
  const isSmall =
    index.sheets < TELLING.sheets ||
    considerations.length < TELLING.considerations ||
    preferences.length < TELLING.options;
  if (isSmall && !index.isAboveChance && !hasFallen) {
    const needs = `${TELLING.sheets} answers on ${TELLING.considerations} considerations and ${TELLING.options} options`;
    return notChecked("reason-index", `It takes ${needs} to tell a weak index from chance. ${evidence}`, about);
  }
  return {
    check: "reason-index",
    flagged: hasFallen || !index.isAboveChance,
    about,
    ...basisIf(last.isSimulated),
    evidence,
    figures: { ...index, change, count: index.sheets, of: sheets.length },
  };
}

export function reasonIndexIn({ record, stances }: Hearing, seed: number): Verdict[] {
  const surveyed = stances.filter(({ moment }) => builtInAt(record, moment.step) === "survey");
  const waves = Array.from(
    groupBy(surveyed, ({ moment }) => moment.step),
    ([step, all]) => waveOf(step, all),
  );
  return Array.from(groupBy(waves, ({ items }) => items).values(), (same) =>
    verdictOn(same[0] as Wave, same.at(-1) as Wave, seed),
  );
}
