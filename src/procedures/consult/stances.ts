import { isYesOrNo } from "../../opinion/motion.ts";
import { type Code, isCoded } from "../../opinion/themes/shape.ts";
import { stancesOf } from "../../opinion/themes/stance.ts";
import { asksForIdeas } from "../../opinion/themes/tone.ts";
import type { Desk } from "./desk.ts";
import type { Returns } from "./shape.ts";

const NEITHER = /\b(?:neither|neutral|nor|unsure|not sure|know|opinion|view|prefer|applicable)\b/i;
const DENIAL = /(?:not|never|cannot|dont|\w+n['’]t)\s+(?:\w+\s+){0,3}?|no\s+/;
const FOR = /support(?:s|ed|ive)?|agreed?|approve|favou?r(?:able)?|satisfied|positive|happy|good|yes/;
const AGAINST =
  /opposed?|disagreed?|disapprove|against|object(?:ions?)?|(?:dis|un)satisfied|un(?:supportive|favou?rable|happy)|negative|poor|bad|no/;
const SIDE = new RegExp(`\\b(${DENIAL.source})?(?:(${FOR.source})|${AGAINST.source})\\b`, "i");

/** By the first word that has a side. "Not happy" is against, but "Not opposed" is not for. */
function sideOf(option: string): number {
  const [found, denial, isFor] = SIDE.exec(option) ?? [];
  if (!found || NEITHER.test(option)) return 0;
  return isFor ? (denial ? -1 : 1) : denial ? 0 : -1;
}

/** For each closed question with options for and against, the side that each respondent ticked. */
function ticksIn({ closed, respondents }: Returns): Map<string, number>[] {
  return closed.flatMap(({ options, isMultiple }, at) => {
    const sides = new Map(options.map((option) => [option, sideOf(option)]));
    if (isMultiple || ![1, -1].every((side) => [...sides.values()].includes(side))) return [];
    return [
      new Map(respondents.flatMap(({ id, closed }) => (closed[at] ?? []).map((one) => [id, sides.get(one) ?? 0]))),
    ];
  });
}

/** Gives a stance to each code that a model did not read for one. */
export async function withStances(desk: Desk, codes: readonly Code[], isRead: boolean): Promise<Code[]> {
  const { table, returns } = desk;
  const unread = codes.filter((code) => !(isRead && code.judged && isCoded(code)));
  // "Any comments?" is about what the consultation as a whole asks.
  const isOnWhole = (text: string): boolean => isYesOrNo(table.question) && !isYesOrNo(text) && !asksForIdeas(text);
  const questions = new Map(
    returns.open.map(({ id, text, isReported }) => [id, isReported ? null : isOnWhole(text) ? table.question : text]),
  );
  const stances = await desk.derive("stances", (pool, { compare }) =>
    stancesOf(pool, unread, { questions, ticks: ticksIn(returns), compare }),
  );
  const found = new Map(unread.map((code, at) => [code, stances[at]]));
  return codes.map((code) => ({ ...code, stance: found.get(code) ?? code.stance }));
}
