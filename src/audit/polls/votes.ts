import { FUNDING, RULES } from "../../choice/decision.ts";
import { type Delegation, withDelegations } from "../../choice/delegation.ts";
import { type BallotKind, type Election, unitFor } from "../../choice/election.ts";
import type { Form } from "../../core/forms.ts";
import { isObject } from "../../core/json.ts";
import { formOf } from "../../core/kinds.ts";
import { rounded, sum } from "../../maths/statistics.ts";
import { settings } from "../../procedures/vote/settings.ts";
import type { Ballot } from "../../procedures/vote/vote.ts";
import { setupOf } from "../../report/setup.ts";
import { type Cast, type Poll, pollOf, positionsOf, type Sealed } from "./poll.ts";
import { answerIn, billingOf, boxed, confirmed, lackIn, memberBehind, outcomeAt, type Step } from "./recorded.ts";

// The ballot of a `vote` step, put together again from its answers, its outcome and its settings.

function kindIn(form: Form | undefined): BallotKind {
  if (form?.kind === "allocation") return form.signed ? "votes" : "points";
  return form?.kind === "ranking" ? "ranking" : form?.kind === "rating" ? "score" : "approval";
}

function contestIn({ options, pictures }: Ballot, form: Form | undefined): Omit<Election, "ballots"> {
  const money = pictures.find((picture) => picture.kind === "budget");
  const costs = new Map(money?.projects.map(({ option, cost }) => [option, cost]));
  const moneyUnit = unitFor([money?.budget ?? 0, ...costs.values()]);
  const units = (amount?: number): number | undefined => amount && Math.round(amount * moneyUnit);
  return {
    title: "",
    options: options.map((option) => ({ ...option, cost: units(costs.get(option.id)) })),
    budget: units(money?.budget),
    moneyUnit,
    credits: form?.kind === "allocation" ? form.budget : undefined,
    scale: form?.kind === "rating" ? { low: 0, high: form.scale.length - 1 } : undefined,
  };
}

/** The record keeps the settings of the agenda's steps, and not those of a vote that another procedure ran. */
function standingIn({ record, path, answers }: Step, topic: string | null) {
  const given = setupOf(record).agenda?.find(({ key }) => key === path)?.settings;
  const asked = answers("delegate").flatMap((cast): Delegation[] => {
    const [from, [to]] = [cast.event.seat as string, (answerIn(cast) ?? []) as string[]];
    return to === undefined ? [] : [{ from, to: to === from ? null : to, topic }];
  });
  return {
    weights: new Map(Object.entries(settings.shape.weights.safeParse(given?.weights).data ?? {})),
    delegations: [...(settings.shape.delegations.safeParse(given?.delegations).data ?? []), ...asked],
    topic,
  };
}

export async function votePoll(step: Step): Promise<Poll | Sealed> {
  const { record, path, answers } = step;
  const about = `The vote "${path}"`;
  const cast = [...answers("ballot"), ...answers("open-ballot")];
  const found = record.spell(outcomeAt(record, path));
  if (!isObject(found) || !Array.isArray(found.options) || !Array.isArray(found.draw))
    return { ...billingOf(about, [], cast), winners: [], lack: "It has not been counted yet." };
  const decision = found as unknown as Ballot;
  const asked = cast[0] && record.askOf(cast[0].event)?.content;
  const form = asked ? formOf<Form>(asked.form, cast[0]?.event.kind) : undefined;
  const contest = contestIn(decision, form);
  const table = decision.pictures.find((picture) => picture.kind === "pairwise");
  const billing = billingOf(about, contest.options, cast);
  const recorded = { ...billing, winners: positionsOf(contest.options, decision.winners), preferred: table?.preferred };
  const rule = RULES.find(({ name }) => name === decision.rule);
  if (!rule) return { ...recorded, lack: `${FUNDING.title} shares out money, and has no winner to change.` };
  const lack = lackIn(cast);
  if (lack) return { ...recorded, lack };

  const standing = standingIn(step, decision.delegation?.topic ?? null);
  const delegates = new Set(standing.delegations.map(({ to }) => to));
  const ownWeight = (one: Cast): number | undefined => {
    const member = memberBehind(record, one);
    return standing.weights.get(member) ?? (one.isProxy && !delegates.has(member) ? undefined : 1);
  };
  // The sampled proxies share whatever part of the turnout the other ballots do not account for.
  const turnout = decision.turnout.counted + decision.turnout.blank;
  const rest = turnout - sum(cast.map((one) => ownWeight(one) ?? 0));
  const sampled = cast.filter((one) => ownWeight(one) === undefined).length;
  if (sampled > 0 ? rest <= 0 : Math.abs(rest) > 1e-4)
    return { ...recorded, lack: "The record does not give the weights of its ballots, so it cannot be counted again." };
  const papers = cast.map((one) => ({
    value: record.spell(answerIn(one)),
    weight: ownWeight(one) ?? rounded(rest / sampled, 6),
    voter: memberBehind(record, one),
  }));
  const direct = boxed(kindIn(form), contest.options, papers);
  const spoiled = decision.spoiled.flatMap(({ voter }) => voter ?? []);
  const liquid = decision.delegation && withDelegations(direct, standing, spoiled);
  if (liquid && liquid.flow.delegated !== decision.delegation?.delegated)
    return { ...recorded, lack: "The record does not give all of its delegations, so it cannot be counted again." };
  const seats = contest.budget === undefined ? decision.winners.length || 1 : undefined;
  const election = { ...contest, ballots: liquid?.ballots ?? direct };
  return confirmed(await pollOf(billing, election, rule, { seats, draw: decision.draw }), recorded);
}
