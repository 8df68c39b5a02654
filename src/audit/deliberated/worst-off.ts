import { seeded } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { disclosable } from "../../opinion/disclosure.ts";
import { type Heads, isLeftBehind, worstOffAmong } from "../../opinion/quality/support.ts";
import type { Adoption } from "../../procedures/adopt/outcome.ts";
import { FEWEST } from "../../procedures/ground/agreement.ts";
import type { CommonGround } from "../../procedures/ground/shape.ts";
import type { Negotiation } from "../../procedures/negotiate/outcome.ts";
import type { Ballot } from "../../procedures/vote/vote.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import { percent } from "../../report/phrases.ts";
import { sideOf } from "../../report/proceedings/matters.ts";
import { outcomeAt, textAt } from "../../report/proceedings/readings.ts";
import type { Stance } from "../../report/proceedings/stances.ts";
import { builtInAt } from "../../report/setup.ts";
import { notChecked } from "../examiner.ts";
import { exhibit, howOften, sentences } from "../phrases.ts";
import { BY_MODEL, basisIf, type Hearing, realFirst, SIMULATED, sidesAt } from "./hearing.ts";

type Group = Heads & { name: string };

interface Backing extends Pick<Verdict, "about" | "basis"> {
  /** What was accepted or not, such as "the statement". */
  result: string;
  groups: Group[];
  /** Those in no group too. */
  all: Heads;
  cautions: (string | false)[];
}

export const headsOf = (sides: readonly unknown[]): Heads => ({
  voted: sides.length,
  accept: sides.filter((side) => side === 1).length,
  object: sides.filter((side) => side === -1).length,
});

const totalOf = (groups: readonly Heads[]): Heads => {
  const of = (key: keyof Heads): number => sum(groups.map((group) => group[key]));
  return { voted: of("voted"), accept: of("accept"), object: of("object") };
};

export function worstOffIn({ result, groups: every, all, cautions, ...marks }: Backing, seed: number): Verdict {
  const sizes = every.map(({ voted }) => voted);
  const safe = disclosable([...sizes, all.voted - sum(sizes)], all.voted, FEWEST);
  const groups = every.filter((_, at) => safe.has(at));
  if (groups.length < 2)
    return notChecked("worst-off", `It takes two groups of ${FEWEST} or more who answered on ${result}.`, marks.about);
  const { group, isShutOut, ...found } = worstOffAmong(groups, all, seeded("worst-off", seed));
  const rest = (all.accept - group.accept) / (all.voted - group.voted);
  return {
    check: "worst-off",
    flagged: isShutOut,
    ...marks,
    evidence: sentences(
      `${group.name} is worst off: ${group.accept} of its ${group.voted} (${percent(found.value)}) accept ${result} and ${group.object} object, while ${percent(rest)} of the others accept.`,
      `With the answers dealt among the groups by lot, the lowest share is ${percent(found.shuffled)}, and it is as low ${howOften(found.chance)}.`,
      !isShutOut &&
        isLeftBehind(group, all) &&
        "That is enough for a room to call for a human, but too few to rule out chance.",
      ...cautions,
    ),
    exhibits: exhibit(
      `Support for ${result}, by group.`,
      ["Group", "Answered", "Accept", "Object"],
      groups.map(({ name, voted, accept, object }) => [name, ...[voted, accept, object].map(String)]),
    ),
    figures: { ...found, group: group.name, count: group.object, of: group.voted },
  };
}

/** By people's own ballots where they gave any, and otherwise by the proxies' or the agents'. */
function ofStatement(outcome: CommonGround): Omit<Backing, "about"> | undefined {
  if (!outcome.statement) return undefined;
  const isByModel = outcome.basis === "opinions";
  const { alone, byGroup = [] } = outcome.rounds.findLast(({ count }) => count) ?? {};
  const common = { result: "the statement", ...(isByModel && ({ basis: "model-labelled" } as const)) };
  if (alone) return { ...common, groups: byGroup, all: alone, cautions: [isByModel && BY_MODEL] };
  const groups = outcome.groups.flatMap(({ name, tally }): Group[] => {
    if (!tally) return [];
    const [accept, object] = [tally.accept, tally.object].map((share) => Math.round(share * tally.answers)) as [
      number,
      number,
    ];
    return [{ name, voted: tally.answers, accept, object: Math.min(object, tally.answers - accept) }];
  });
  const { source, proxies } = outcome.support;
  const whose = proxies ? "These are estimates, by proxies. They are nobody's own answers." : SIMULATED;
  return {
    ...common,
    ...basisIf(source !== "person"),
    groups,
    all: totalOf(groups),
    cautions: [source !== "person" && whose, isByModel && BY_MODEL],
  };
}

interface Result {
  result: string;
  isOn(stance: Stance): boolean;
  /** The pick that accepts it, on a ballot for one option. */
  pick?: string;
  /** Any other pick is against it, which holds only where there is one other. */
  isEitherOr?: boolean;
}

function resultOf({ record }: Hearing, step: string): Result | undefined {
  const [procedure, outcome] = [builtInAt(record, step), outcomeAt<Ballot & Adoption & Negotiation>(record, step)];
  const isOnText = ({ matter }: Stance): boolean => matter.id === textAt(step, "").id;
  if (procedure === "adopt" && outcome?.text) return { result: "the adopted text", isOn: isOnText };
  if (procedure === "negotiate" && outcome?.deal) return { result: "the deal", isOn: isOnText };
  if (procedure !== "vote" || outcome?.winners.length !== 1) return undefined;
  const name = record.spell(outcome.options.find(({ id }) => id === outcome.winners[0])?.name);
  return {
    result: `“${name}”`,
    pick: name,
    isEitherOr: outcome.options.length === 2,
    isOn: ({ matter }) => matter.label === name || !matter.ends,
  };
}

function ofDecision(hearing: Hearing, step: string, seed: number): Verdict[] {
  const { record, stances } = hearing;
  const test = resultOf(hearing, step);
  if (!test) return [];
  const on = realFirst(stances.filter((one) => one.moment.step === step && test.isOn(one)));
  const moment = on.at(-1)?.moment;
  if (!moment) return [notChecked("worst-off", "Its ballots are secret, or none is anyone's own.", step)];
  const sideOfPick = (pick: string): number => (pick === test.pick ? 1 : test.isEitherOr ? -1 : 0);
  const sides = new Map(
    on
      .filter((one) => one.moment === moment)
      .map(({ holder, value }) => [holder, typeof value === "number" ? sideOf(value) : sideOfPick(value)]),
  );
  const earlier = stances.filter((one) => sides.has(one.holder) && one.moment.position < moment.position);
  if (earlier.length === 0 && sidesAt(record, step, [], FEWEST).camps.length === 0)
    return [notChecked("worst-off", "Nothing that came before the decision shows what groups there are.", step)];
  const { camps, isByModel } = sidesAt(record, step, earlier, FEWEST);
  const isSimulated = on[0]?.basis === "simulated";
  const backing: Backing = {
    about: step,
    result: test.result,
    ...(isByModel && { basis: "model-labelled" }),
    ...basisIf(isSimulated),
    groups: camps.map(({ name, members }) => ({ name, ...headsOf(members.flatMap((id) => sides.get(id) ?? [])) })),
    all: headsOf([...sides.values()]),
    cautions: [isByModel ? BY_MODEL : "The groups come from their earlier answers.", isSimulated && SIMULATED],
  };
  const verdict = worstOffIn(backing, seed);
  const isMute = !test.isEitherOr && on.some(({ value }) => typeof value === "string");
  const mayObject = (group: Heads): boolean =>
    isLeftBehind({ ...group, object: group.voted - group.accept }, backing.all);
  if (verdict.flagged === null || !isMute || !backing.groups.some((group) => group.voted > 0 && mayObject(group)))
    return [verdict];
  const lack = `A group mostly chose otherwise, and a ballot for one option does not show whether it objects to ${test.result}.`;
  return [notChecked("worst-off", lack, step)];
}

export function supportIn(hearing: Hearing, seed: number): Verdict[] {
  const { record } = hearing;
  return record.all("finished").flatMap(({ step: outer, key: step }) => {
    if (outer !== "") return [];
    if (!["mediate", "common-ground"].includes(builtInAt(record, step) ?? "")) return ofDecision(hearing, step, seed);
    const outcome = outcomeAt<CommonGround>(record, step);
    const backing = outcome && ofStatement(outcome);
    return backing ? [worstOffIn({ about: step, ...backing }, seed)] : [];
  });
}
