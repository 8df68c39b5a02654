import type { RecordIndex } from "../../core/record.ts";
import { FEWEST } from "../../procedures/ground/agreement.ts";
import { count } from "../../report/phrases.ts";
import { outcomeAt } from "../../report/proceedings/readings.ts";
import { hasStake, isReal } from "../../report/proceedings/stances.ts";
import { builtInAt } from "../../report/setup.ts";
import type { StakeholderMap } from "../../report/stakeholders/shape.ts";
import { type Cast, MOST_NAMED } from "./parties.ts";

/** What a record cannot show, and what a copy leaves out. */
export function limitsOf(record: RecordIndex, map: Omit<StakeholderMap, "limits">, cast: Cast): string[] {
  const { parties, matters, moments, ties, pivots, isPrivate } = map;
  const isAskedAgain = matters.some(({ stands }) => stands.some(({ moment }) => moment !== stands[0]?.moment));
  const isPooled = parties.some(({ kind, basis, members }) => kind === "group" && basis !== "simulated" && !members);
  const holders = new Set(cast.stances.map(({ holder }) => holder));
  const unheard = record.members.filter(
    (seat) => hasStake(seat) && seat.kind !== "respondent" && !holders.has(seat.id),
  );
  const isByStances = !matters.some(({ id, isFate }) => isFate || id.startsWith("statement "));
  const isOpen = record.all("started").some(({ step, key }) => step === "" && !record.find("finished", "", key));
  const isRehearsed = record
    .all("finished")
    .some(({ step, key }) => step === "" && builtInAt(record, key) === "scenario" && outcomeAt(record, key));
  const said: [holds: boolean, words: string][] = [
    [isOpen, "This run has not finished. Questions that are still open are left out."],
    [
      moments.length === 0 && !isRehearsed,
      "Positions are read from ratings, rankings, choices and votes, and this record has none that can be shown. What people wrote is not read for a position.",
    ],
    [
      matters.length > 0 && !isAskedAgain,
      "Nothing was asked twice, so the record cannot show change over time, or who moved whom.",
    ],
    [
      matters.length > 0 && ties.length === 0,
      "No two parties can be compared on the same matter, so the record shows no alliance or conflict.",
    ],
    [
      matters.some(({ isAmended }) => isAmended),
      "A text was changed between votes. A new stand on a new text is not counted as being moved.",
    ],
    [
      matters.some(({ isPlay }) => isPlay),
      "In a game, two players are on the same side when both play their part in an outcome with the highest total. A move is a tactic, and need not be a view.",
    ],
    [
      isRehearsed,
      "A scenario is a rehearsal, not a forecast, and this is one playing of it. A stakeholder's place shows how it fares by the brief's formulas, as a share of its largest gain or loss. It is nobody's view, and allies only gain or lose together.",
    ],
    [isRehearsed && map.effects.length === 0, "No stakeholder's actions were found to change how another fared."],
    [
      isPooled && parties.some(({ kind }) => kind === "person"),
      "Someone may appear by name for what they said openly, and again within a group for what they said in private.",
    ],
    [matters.length > 0 && pivots.length === 0, "No finished step took a decision together, so nobody is pivotal."],
    [
      !isPrivate && isPooled,
      `Real people's private answers are shown only as the means of groups of ${FEWEST} or more, whose members are not named here.`,
    ],
    [
      isPrivate && parties.some(({ kind }) => kind === "group"),
      `Votes on statements are shown by group, and so are seats where there are more than ${MOST_NAMED}.`,
    ],
    [
      cast.hasWithheld,
      "Some answers are left out, because too few gave them to show a group without giving someone away.",
    ],
    [
      !isPrivate && record.events.some(({ type, secret }) => type === "answered" && secret),
      "Secret answers are left out.",
    ],
    [
      parties.some(({ name, kind }) => kind === "group" && /camp \d+$/i.test(name)),
      "The camps were found from the same answers that are shown, so it is no finding that they differ.",
    ],
    [
      parties.some(({ basis }) => basis === "guess"),
      "A proxy's guess is a model's estimate of someone who was not asked. It is not their view, and cannot show that they changed their mind.",
    ],
    [
      parties.some(({ basis }) => basis === "simulated") && record.members.some(isReal),
      "Simulated seats and delegates are no evidence of what the real people think.",
    ],
    [
      unheard.length > 0 && moments.length > 0 && isByStances,
      `${count(unheard.length, "seat")} gave no position that can be shown.`,
    ],
    [
      record.members.some(({ erased }) => erased),
      `Those who were erased are left out.${isRehearsed ? " What they chose in playing a stakeholder still counts as that stakeholder's." : ""}`,
    ],
    [true, "Anyone who had no seat is missing from this map, however much is at stake for them."],
  ];
  return said.flatMap(([holds, words]) => (holds ? words : []));
}
