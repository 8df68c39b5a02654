import type { Check } from "../../report/audit/shape.ts";
import { type Examiner, type Found, lacking, notChecked } from "../examiner.ts";
import { isSealed, type Poll, type Sealed, verdictOn } from "../polls/poll.ts";
import { pollsIn } from "../polls/polls.ts";
import { agendaIn } from "./agenda.ts";
import { cycleIn } from "./cycle.ts";
import { otherRulesIn } from "./rules.ts";
import { strategyIn } from "./strategy.ts";
import { byTotals } from "./totals.ts";

function faultIn(poll: Poll | Sealed): string | undefined {
  if (isSealed(poll)) return poll.winners.length === 0 ? poll.lack : undefined;
  if (poll.election.ballots.options.length === 0) return "No ballot marks any option.";
  return poll.options.length < 2 ? "There was only one option." : undefined;
}

/** Makes one check of every ballot in the subject. */
function ofEachPoll(name: string, title: string, examine: (poll: Poll | Sealed) => Found | Promise<Found>): Examiner {
  const check: Check = { name, question: "arbitrary", title };
  return {
    checks: [check],
    async count(subject, { seed }) {
      const polls = await pollsIn(subject, seed);
      const none = subject.run
        ? "The record holds no ballot among options."
        : "Votes on statements choose no winner among options.";
      const verdicts = polls.length === 0 ? [notChecked(name, none)] : [];
      for (const poll of polls) {
        const fault = faultIn(poll);
        verdicts.push(verdictOn(poll, name, fault === undefined ? await examine(poll) : lacking(fault)));
      }
      return verdicts;
    },
  };
}

export const ARBITRARY: readonly Examiner[] = [
  ofEachPoll("cycle", "Do the majorities go round in a circle?", cycleIn),
  ofEachPoll("rule-dependence", "Would another rule have chosen otherwise?", (poll) =>
    isSealed(poll) ? byTotals(poll) : otherRulesIn(poll),
  ),
  ofEachPoll("agenda", "Could whoever sets the agenda have picked the result?", agendaIn),
  ofEachPoll("strategic-ballots", "Could a few strategic ballots flip the result?", (poll) =>
    isSealed(poll) ? lacking(poll.lack) : strategyIn(poll),
  ),
];
