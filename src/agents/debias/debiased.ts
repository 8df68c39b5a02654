import type { Seat } from "../../core/events.ts";
import type { Bias } from "../../core/mind.ts";
import type { Participant } from "../../core/participant.ts";
import type { Ask, View } from "../../core/view.ts";
import { range } from "../../maths/lists.ts";
import { type Random, shuffled } from "../../maths/random.ts";
import { isJoint } from "../../procedures/decide/knowledge.ts";
import * as say from "./prompts.ts";
import { GROUP_LABEL, renaming } from "./renaming.ts";
import type { Rotating } from "./rotations.ts";

/** As many as an agent reads. */
const LATEST = 200;

/** The names of the members who are at the table. A seat that knows nothing of itself but its name keeps it. */
export function namesSeen(view: View, members: readonly Seat[]): string[] {
  const { seat, briefing } = view;
  const heard = members.length > 0 ? [] : view.heard(LATEST);
  const names = [
    ...members.flatMap(({ name, kind, erased }) => (kind === "respondent" || erased ? [] : [name])),
    ...heard.flatMap((item) => (item.type === "said" && !item.speaker.id.includes("/") ? [item.speaker.name] : [])),
    ...(seat.role === "member" ? [seat.name] : []),
  ];
  const isDescribed = !!seat.persona || briefing.some(({ topic }) => topic === "private" || topic === "objective");
  return [...new Set(names)].filter((name) => /\p{L}/u.test(name) && (isDescribed || name !== seat.name));
}

/** The groups' labels in what a seat is asked, is told and has heard. */
export function labelsSeen({ form, show }: Ask, view: View): string[] {
  const heard = view
    .heard(LATEST)
    .map((item) => (item.type === "said" ? [item.speaker.name, item.reading] : item.parts));
  const all = JSON.stringify([form, show, view.seat.name, view.briefing, heard]).replaceAll("\\n", " ");
  return [...new Set(all.match(GROUP_LABEL))].sort();
}

/** Numbers drawn afresh for each answer, so that a liking for one of them favours nobody. None is first or round. */
function codesFor(names: readonly string[], code: (number: number) => string, random: Random): [string, string][] {
  const numbers = range(Math.max(80, 2 * names.length)).flatMap((at) => (at % 10 === 0 ? [] : [20 + at]));
  const drawn = names.length > 0 ? shuffled(numbers, random) : [];
  return names.map((name, at) => [name, code(drawn[at] as number)]);
}

/** An agent that cannot go by these things. A joint decision has its own ways of asking, and is left as it is. */
export function debiased(agent: Participant, biases: readonly Bias[], members: () => readonly Seat[]): Participant {
  if (biases.length === 0) return agent;
  return {
    source: agent.source,
    answer(ask, view, tools) {
      if (isJoint(ask)) return agent.answer(ask, view, tools);
      const codes = new Map([
        ...codesFor(biases.includes("labels") ? labelsSeen(ask, view) : [], say.group, tools.random),
        ...codesFor(biases.includes("names") ? namesSeen(view, members()) : [], say.speaker, tools.random),
      ]);
      async function model(): Promise<Rotating> {
        const own = await tools.model();
        return {
          ...(codes.size > 0 ? renaming(own, codes) : own),
          ...(biases.includes("order") && { rotatesIn: ask.form }),
        };
      }
      return agent.answer(ask, view, { ...tools, model });
    },
  };
}
