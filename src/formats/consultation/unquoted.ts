import type { ClosedQuestion, Respondent } from "../../procedures/consult/shape.ts";
import { isOnScale } from "./choices.ts";
import { inOrder, OTHER, placeOf } from "./order.ts";

/** An answer that this many gave is taken to have been on offer, whoever they are. */
const ON_OFFER = 5;

/**
 * An option is printed, and a rare one may be someone's own words. So one that only people who are not to be published
 * gave is counted as "Other", unless it is a point of a scale or one of the `offered`, which go by question.
 */
export function withoutUnquoted(
  questions: readonly ClosedQuestion[],
  respondents: readonly Respondent[],
  offered: readonly (readonly string[] | undefined)[],
): { closed: ClosedQuestion[]; respondents: Respondent[] } {
  const unquoted = questions.map(({ options }, at) =>
    options.filter((label) => {
      if (label === OTHER || isOnScale(label) || placeOf(label) !== undefined || offered[at]?.includes(label))
        return false;
      const choosers = respondents.filter(({ closed }) => closed[at]?.includes(label));
      return choosers.length > 0 && choosers.length < ON_OFFER && choosers.every(({ mayPublish }) => !mayPublish);
    }),
  );
  const pooled = (labels: readonly string[], at: number): string[] => [
    ...new Set(labels.map((label) => (unquoted[at]?.includes(label) ? OTHER : label))),
  ];
  return {
    closed: questions.map((one, at) =>
      unquoted[at]?.length ? { ...one, options: inOrder(pooled(one.options, at)) } : one,
    ),
    respondents: respondents.map((one) => ({ ...one, closed: one.closed.map(pooled) })),
  };
}
