import { RULES } from "../../choice/decision.ts";
import type { Delegation } from "../../choice/delegation.ts";
import type { Rule } from "../../choice/outcome.ts";
import { isWithin } from "../../core/events.ts";
import { isObject } from "../../core/json.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy } from "../../maths/lists.ts";
import { rounded } from "../../maths/statistics.ts";
import type { Mediation } from "../../procedures/mediate/mediate.ts";
import { marksIn } from "../../procedures/vote/papers.ts";
import { contestOf, kindOf, ruleOf, settings } from "../../procedures/vote/settings.ts";
import type { Ballot } from "../../procedures/vote/vote.ts";
import { list } from "../../report/phrases.ts";
import { groupsIn } from "../../report/proceedings/camps.ts";
import { titleOf } from "../../report/proceedings/readings.ts";
import type { Sounding } from "../../report/proceedings/soundings.ts";
import { type Basis, isReal, weakestBasis } from "../../report/proceedings/stances.ts";
import { quoting } from "../../report/quoting.ts";
import { setupOf } from "../../report/setup.ts";
import type { Pivot } from "../../report/stakeholders/shape.ts";
import type { Cast } from "./parties.ts";
import { type Paper, type Poll, recounted } from "./recounts.ts";

/** What a decision is read from. `soundings` are those of its step. */
export interface Sitting {
  record: RecordIndex;
  step: string;
  soundings: readonly Sounding[];
  cast: Cast;
}

export const SECRET = "The ballots were secret, so this map cannot say whose counted most.";

type Answer = Sounding["answers"][number];

const holderOf = ({ seat }: Answer): string => seat.speaksFor ?? seat.id;

const basisIn = (answers: readonly Answer[]): Basis =>
  weakestBasis(
    answers.map(({ seat }) => (seat.speaksFor !== undefined ? "guess" : isReal(seat) ? "person" : "simulated")),
  );

function papersOf(
  { cast }: Sitting,
  answers: readonly Answer[],
  kind: Poll["kind"],
  weightOf: (answer: Answer) => number,
): Paper[] {
  return answers.map((answer) => ({
    voter: holderOf(answer),
    party: cast.partyOf({ holder: holderOf(answer), isOpen: false }),
    marks: marksIn(answer.value, kind),
    weight: rounded(weightOf(answer), 6),
  }));
}

export async function inVote(sitting: Sitting, outcome: Ballot): Promise<Pivot[]> {
  const { record, step, soundings } = sitting;
  const given = Object.entries(setupOf(record).agenda?.find(({ key }) => key === step)?.settings ?? {});
  // A setting that was taken from an earlier outcome is not on the record as it was used.
  const plain = given.filter(([name, value]) => name !== "among" && !(isObject(value) && "outcome" in value));
  const chosen = settings.safeParse({
    options: outcome.options,
    ...Object.fromEntries(plain),
    rule: outcome.rule,
  }).data;
  const nameOf = (id: string): string => `“${outcome.options.find((option) => option.id === id)?.name ?? id}”`;
  const answers = soundings.filter(({ asked }) => asked.key.endsWith("ballot")).flatMap((one) => one.answers);
  const pivot = {
    step,
    title: titleOf(step),
    rule: outcome.method.title,
    result: outcome.winners.length > 0 ? `${list(outcome.winners.map(nameOf))} won.` : "Nothing won.",
    isByRule: true,
    basis: outcome.cast.proxies > 0 ? "guess" : outcome.cast.simulated > 0 ? "simulated" : "person",
  } as const;
  const rule = chosen && ruleOf(chosen);
  if (answers.length === 0) return [{ ...pivot, parties: null, notes: outcome.turnout.counted > 0 ? [SECRET] : [] }];
  if (!chosen || !rule)
    return [{ ...pivot, parties: null, notes: ["This rule shares out money, so every gift changes the result."] }];

  const asked = soundings.filter((one) => one.asked.key === "delegate").flatMap((one) => one.answers);
  const topic = chosen.topic ?? null;
  const passed = asked.map(({ seat, value }): Delegation => {
    const [to = null] = (value as string[]).filter((id) => id !== seat.id);
    return { from: seat.id, to, topic };
  });
  const [delegations, weights] = [[...chosen.delegations, ...passed], new Map(Object.entries(chosen.weights))];
  const sampled = answers.filter((answer) => answer.seat.speaksFor !== undefined && !weights.has(holderOf(answer)));
  const absent = record.members.filter(({ id, kind }) => kind === "respondent" && !weights.has(id));
  const share = outcome.margin > 0 ? absent.length / sampled.length : 1;
  const weightOf = (answer: Answer): number =>
    weights.get(holderOf(answer)) ?? (answer.seat.speaksFor === undefined ? 1 : share);
  const contest = contestOf(chosen);
  const found = await recounted({
    contest: { ...contest, options: contest.options.map((option, at) => ({ ...option, ...outcome.options[at] })) },
    kind: kindOf(chosen),
    rule,
    conduct: {
      seats: chosen.seats,
      seed: outcome.seed,
      delegations: outcome.delegation ? { delegations, weights, topic } : undefined,
    },
    papers: papersOf(sitting, answers, kindOf(chosen), weightOf),
    winners: outcome.winners,
  });
  return [{ ...pivot, ...found }];
}

/** The last ballot on drafts that had a count. Beside real people, agents have no vote in common ground. */
export async function inMediation(sitting: Sitting, { rounds }: Mediation, isGround: boolean): Promise<Pivot[]> {
  const { record, step, soundings } = sitting;
  const round = rounds.findLastIndex(({ count }) => count);
  const rankings = (key: string): Sounding | undefined =>
    soundings.find(
      ({ asked, form }) =>
        asked.key === key && form.kind === "ranking" && isWithin(asked.step, `${step}/round-${round + 1}`),
    );
  const [ballot, winner] = [rankings("ballot"), rounds[round]?.count?.winner];
  if (!ballot || winner === undefined) return [];
  const voted = new Set(ballot.answers.map(holderOf));
  const standIns = (rounds[round] as { turnout?: { standIns: number } }).turnout?.standIns
    ? rankings("guess")?.answers
    : [];
  const all = [...ballot.answers, ...(standIns ?? []).filter((answer) => !voted.has(holderOf(answer)))];
  const answers =
    isGround && record.members.some(isReal) ? all.filter((answer) => basisIn([answer]) !== "simulated") : all;
  // The proxies of a group share its respondents among them.
  const isAbsent = (id: string): boolean => record.seats.get(id)?.kind === "respondent";
  const strata = new Map(
    groupsIn(record, step)
      .map(({ members }) => members.filter(isAbsent))
      .flatMap((ids) => ids.map((id) => [id, ids])),
  );
  const heard = groupBy(answers, (answer) => strata.get(holderOf(answer)));
  const weightOf = (answer: Answer): number => {
    const stratum = strata.get(holderOf(answer));
    return stratum ? stratum.length / (heard.get(stratum)?.length ?? 1) : 1;
  };
  const options = ballot.form.options.map(({ id, label }) => ({ id, name: label }));
  const found = await recounted({
    contest: { title: "", options },
    kind: "ranking",
    rule: RULES.find(({ name }) => name === "schulze") as Rule,
    conduct: {},
    papers: papersOf(sitting, answers, "ranking", weightOf),
    winners: [winner],
  });
  const result = `${quoting(options.find(({ id }) => id === winner)?.name ?? "")} came first.`;
  return [
    {
      step,
      title: "The last ballot on the drafts",
      rule: "Schulze's method",
      result,
      isByRule: true,
      basis: basisIn(answers),
      ...found,
    },
  ];
}
