import type { Part } from "../core/events.ts";
import type { Spelled } from "../core/words.ts";
import type { ReasonIndex } from "../opinion/quality/reason-index.ts";
import type { Summary, Survey } from "../procedures/survey/survey.ts";
import { count, people } from "./phrases.ts";

export const figure = (value: number): string =>
  value
    .toFixed(2)
    .replace(/^-(?=0\.00$)/, "")
    .replace("-", "−");

export const indexInWords = ({ value, shuffled, scrambled }: ReasonIndex): string =>
  `${figure(value)}, against ${figure(shuffled)} with the rankings dealt among them by lot, and ` +
  `${figure(scrambled.shuffled)} with each ranking in a random order`;

/** People first. */
export function summariesOf(survey: Spelled<Survey>): { who: string; isSimulated: boolean; summary: Summary }[] {
  return [survey.people, survey.simulated].flatMap((summary, at) => {
    if (!summary) return [];
    const who = at === 0 ? people(summary.answers) : count(summary.answers, "simulated seat");
    return [{ who, isSimulated: at > 0, summary }];
  });
}

export function surveyLines(survey: Spelled<Survey>): string[] {
  const lines = summariesOf(survey).map(({ who, summary: { index } }) =>
    index
      ? `Among ${who}, the Deliberative Reason Index is ${indexInWords(index)}.`
      : `Among ${who} there is no Deliberative Reason Index. It takes three whose ratings are not all alike.`,
  );
  const isWithheld = survey.answered > (survey.people?.answers ?? 0) + (survey.simulated?.answers ?? 0);
  return [
    `${survey.answered} of ${survey.asked} answered the survey.`,
    ...lines,
    ...(isWithheld ? ["Too few people answered to show their totals without giving someone away."] : []),
  ];
}

export const surveyInBrief = (survey: Spelled<Survey>): Spelled<Part>[] =>
  surveyLines(survey).map((text) => ({ kind: "text", text }));
