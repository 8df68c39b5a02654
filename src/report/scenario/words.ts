import { ranked } from "../../maths/lists.ts";
import type { Labelled } from "../../procedures/scenario/world.ts";
import { aligned } from "../columns.ts";
import { count, list, money, percent } from "../phrases.ts";
import type { Cause, Difference, OptionSpread, Rehearsal, Sensitivity, Spread, Verdict, Warning } from "./shape.ts";

// A rehearsal's findings in words, the same on the page and at the terminal.

/** To three figures, or to one decimal place if it is larger. */
export function amount(value: number): string {
  const size = Math.abs(value);
  const digits = size >= 100 ? { maximumFractionDigits: size >= 1000 ? 0 : 1 } : { maximumSignificantDigits: 3 };
  return (size < 1e-9 ? 0 : value).toLocaleString("en", digits).replace("-", "−");
}

export const signed = (value: number): string => `${value >= 1e-9 ? "+" : ""}${amount(value)}`;
export const named = (name: string): string => `“${name}”`;

export const labelOf = (all: readonly Labelled[], name: string): string =>
  all.find((one) => one.name === name)?.label ?? name;

export const spreadInWords = ({ low, middle, high }: Spread): string =>
  amount(low) === amount(high) ? amount(middle) : `${amount(middle)} (${amount(low)} to ${amount(high)})`;

export const goalInWords = (goal: string | null): string =>
  goal === null ? "the mean of the stakeholders' gains, in points" : `the brief's formula ${named(goal)}`;

export const badEndInWords = (badEnd: string | null): string =>
  `A run ends badly if ${badEnd === null ? "it is among about the worst third of its option's runs" : named(badEnd)}.`;

export const POINTS =
  "A stakeholder would gain 100 points if every indicator that it cares about crossed its whole range in its favour.";

export const VERDICTS: Record<Verdict, string> = {
  better: "gains",
  worse: "loses",
  same: "no difference",
  unclear: "unclear",
};

export const CAUSES_IN_WORDS: Record<Cause, string> = {
  formulas: "Formulas",
  shocks: "Shocks",
  stakeholders: "Stakeholders",
  referee: "Referee",
};

export function scopeInWords({ counts: { seeds, forks, runs }, periods }: Rehearsal): string {
  const forked = forks > 0 ? ` with ${count(forks, "fork")} each (${count(runs, "run")})` : "";
  return `${count(seeds, "seed")}${forked}, over ${count(periods.length, "period")}`;
}

export function leaderInWords({ leader, options, leaderWithout }: Rehearsal): string[] {
  if (!leader) return [];
  const { leads = 0, bad = null } = options.find(({ name }) => name === leader.option) ?? {};
  const [safest] = ranked(options, (option) => -(option.bad ?? 0));
  const risk = `${named(leader.option)} ended badly in ${percent(bad ?? 0)} of runs, and ${named(safest?.name ?? "")} in ${percent(safest?.bad ?? 0)}.`;
  const others = { shocks: "the shocks", stakeholders: "the stakeholders' actions", referee: "the referee's rulings" };
  return [
    leader.isClear
      ? `${named(leader.option)} leads on average, and came first in ${percent(leads)} of runs.`
      : `No option clearly leads: these runs do not tell ${named(leader.option)} from ${list(leader.rivals.map(named))}.`,
    ...((bad ?? 0) > (safest?.bad ?? 0) ? [risk] : []),
    ...Object.entries(leaderWithout).map(
      ([cause, option]) => `Without ${others[cause as keyof typeof others]}, ${named(option)} would lead.`,
    ),
  ];
}

export function gainsInWords({ name, gains }: OptionSpread): string[] {
  if (!gains || gains.length === 0) return [];
  const heads: [Verdict, string][] = [
    ["better", "Better off"],
    ["worse", "Worse off"],
    ["same", "No different"],
    ["unclear", "Unclear"],
  ];
  const parts = heads.flatMap(([wanted, head]) => {
    const those = gains.filter(({ verdict }: Difference) => verdict === wanted);
    return those.length > 0 ? `${head}: ${those.map(({ stakeholder }) => stakeholder).join(", ")}.` : [];
  });
  return [`Under ${named(name)}. ${parts.join(" ")}`];
}

export function signInWords({ indicators, periods }: Rehearsal, { sign, period }: Warning): string {
  const when = `by the end of ${periods[period - 1]?.replace(/^Period /, "period ")}`;
  if (sign.kind === "shock") return `${named(sign.shock)} ${sign.happened ? "" : "not "}seen ${when}`;
  if (sign.kind === "action") {
    return `${named(sign.action)} ${sign.happened ? "" : "not "}chosen by ${sign.stakeholder} ${when}`;
  }
  return `${labelOf(indicators, sign.indicator)} ${sign.side} ${amount(sign.level)} ${when}`;
}

export const oddsInWords = ({ shown, notShown }: Warning): string =>
  `${percent(shown.bad)} of runs then ended badly (${count(shown.seeds, "seed")}), against ${percent(notShown.bad)} otherwise (${count(notShown.seeds, "seed")}).`;

export function noWarningInWords({ warnings: { tried, early } }: Rehearsal): string {
  if (early === 0) return "Not looked for: a run of one period has no early part.";
  if (tried === null) return "Not looked for: there are too few seeds to tell a sign from noise.";
  if (tried === 0) return "None could be tested: the ends, or the early periods, hardly differed between seeds.";
  return `None of ${count(tried, "early observation")} foretold a bad end better than chance. A weak sign needs more seeds to show.`;
}

export const rangeInWords = ({ low, high, unit }: Pick<Sensitivity, "low" | "high" | "unit">): string =>
  `${amount(low)} to ${amount(high)}${unit ? ` ${unit}` : ""}`;

export function turnInWords({ turns }: Sensitivity): string[] {
  if (!turns) return [];
  const spans = turns.leaders.map(({ option, from }, at) =>
    at === 0 ? `${named(option)} at first` : `${named(option)} from about ${amount(from)}`,
  );
  return [`As it rises the lead changes: ${spans.join(", then ")}.`];
}

export function assumptionInWords(one: Sensitivity): string {
  const effect = one.weight > 0 ? `moves the goal by up to ${amount(one.weight)}` : "was not seen to move the goal";
  return [`${one.label} (${rangeInWords(one)}) ${effect}.`, ...turnInWords(one)].join(" ");
}

export function castInWords({ answers: { model, script, failed }, models }: Rehearsal): string {
  const givers = [
    ...(model > 0 ? [`${list(models.map(({ spec }) => spec)) || "a model"} made ${count(model, "choice")}`] : []),
    ...(script > 0 ? [`scripts made ${count(script, "choice")}`] : []),
  ];
  const lost = failed > 0 ? ` ${count(failed, "ask")} got no answer, and changed nothing.` : "";
  return `${givers.length > 0 ? `For the stakeholders and the referee, ${list(givers)}.` : "No seat made a choice."}${lost}`;
}

export const spentInWords = ({ spent: { calls, cost } }: Rehearsal): string =>
  calls === 0
    ? "No model calls."
    : `${count(calls, "model call")} in this folder so far. Cost: ${cost === null ? "not known" : money(cost)}.`;

/** What a reader must know before the findings. */
export function cautionsIn(result: Rehearsal): string[] {
  const { stopped, runs, tooFew, models, answers, options, indicators, movement } = result;
  const ruled = (movement ?? []).filter(({ shares }) => shares.referee > 0.5);
  const failed = runs.filter(({ status }) => status === "failed");
  const bounded = indicators.filter(({ name }) =>
    options.some((option) => option.indicators.some((one) => one.name === name && one.atBound >= 0.25)),
  );
  return [
    stopped === null ? [] : `This rehearsal has more to do. ${stopped}`,
    failed.length > 0
      ? `${count(failed.length, "run")} failed, and ${failed.length === 1 ? "is" : "are"} in no figure, which may skew the rest. ${failed[0]?.reason}`
      : [],
    tooFew,
    answers.failed > (answers.model + answers.script) / 10 ? castInWords(result) : [],
    answers.model > 0 && models.some(({ small }) => small)
      ? "A small model took the seats. It follows the situation poorly, so read its choices as variety, not as insight."
      : [],
    ruled.length > 0
      ? `The referee's judgement, not the brief's formulas, made most of the movement in ${list(ruled.map(({ indicator }) => named(labelOf(indicators, indicator))))}.`
      : [],
    bounded.length > 0
      ? `A quarter or more of some option's runs ended at a bound of ${list(bounded.map(({ label }) => named(label)))}, which hides differences.`
      : [],
  ].flat();
}

export function rehearsalLines(result: Rehearsal): string[] {
  const { options, indicators, warnings, assumptions, baseline } = result;
  const opening = [result.caveat, result.notice ?? [], cautionsIn(result), `\n${scopeInWords(result)}.`].flat();
  if (options.length === 0) return opening;
  const block = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`\n${title}`, ...lines.map((line) => `  ${line}`)] : [];
  const ends = aligned(
    [
      ["", ...options.map(({ name }) => name)],
      ...indicators.map(({ label }, at) => [
        label,
        ...options.map((option) => spreadInWords(option.indicators[at]?.course.at(-1) as Spread)),
      ]),
      ["Goal", ...options.map(({ goal }) => spreadInWords(goal.spread))],
      ...(result.badEnd === null ? [] : [["Ended badly", ...options.map(({ bad }) => percent(bad ?? 0))]]),
    ],
    "   ",
  );
  const signs = warnings.signs.map((one) => `${named(one.option)}: ${signInWords(result, one)}. ${oddsInWords(one)}`);
  return [
    ...opening,
    ...leaderInWords(result),
    ...block("At the end: the middle run, and where 8 in 10 fell", [
      ...ends,
      `The goal is ${goalInWords(result.goal)}.`,
    ]),
    ...block(`Who gains and who loses, against ${named(baseline)}`, options.flatMap(gainsInWords)),
    ...block(
      "Early warning signs",
      signs.length > 0 ? [...signs, badEndInWords(result.badEnd)] : [noWarningInWords(result)],
    ),
    ...block(
      "The assumptions that matter most",
      assumptions.filter(({ turns }, at) => at < 3 || turns).map(assumptionInWords),
    ),
    `\n${spentInWords(result)}`,
  ];
}
