import type { RecordIndex } from "../../../core/record.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { count, list } from "../../../report/phrases.ts";
import { callsIn } from "../../../report/result.ts";
import { builtInAt } from "../../../report/setup.ts";
import { type Examiner, notChecked } from "../../examiner.ts";
import { clipped, exhibit, sentences } from "../../phrases.ts";
import { type Addition, additionsIn } from "./brief.ts";
import { departuresIn } from "./recorded.ts";

const check = "prompts";

const rowOf = ({ what, detail }: Addition): string[] => [what, detail];

function verdictOn(record: RecordIndex): Verdict {
  const [asks, calls] = [record.all("asked").length, callsIn(record).length];
  const additions = additionsIn(record);
  const [steering, routine] = [additions.filter((one) => one.isFlagged), additions.filter((one) => !one.isFlagged)];
  if (asks + calls + steering.length === 0) return notChecked(check, "Nothing was asked of anyone.");
  const { read, departures } = departuresIn(record);
  const hasOwnCode = steering.some(({ what }) => what.startsWith("Its own"));
  const isEdited = departures.some(({ step }) => builtInAt(record, step)) && !hasOwnCode;
  const whole = `${count(asks, "ask")} and ${count(calls, "model call")}`;
  const kinds = [...new Set(steering.map(({ what }) => `${what.charAt(0).toLowerCase()}${what.slice(1)}`))];
  return {
    check,
    flagged: departures.length + steering.length > 0,
    evidence: sentences(
      departures.length === 0
        ? `All the fixed wording in ${whole} is this Folkmoot's own.`
        : `In ${whole}, ${count(departures.length, "piece")} of wording ${departures.length === 1 ? "is" : "are"} not this Folkmoot's.`,
      isEdited && "The run names no code of its own, so it was made with an edited Folkmoot or another version.",
      steering.length > 0
        ? `Whoever ran it added what can steer the result: ${list(
            kinds.map((kind) => kind.replace(/, at \d.*/, "")),
            4,
          )}.`
        : "No chair was given a persona or private facts, and no model was changed midway.",
      routine.length > 0 && "The brief's ordinary additions are listed too, since their wording can also lead.",
    ),
    exhibits: [
      ...exhibit(
        "Wording that is not stock.",
        ["Step", "Given to", "Wording"],
        departures.map(({ step, to, text }) => [step, list([...to], 4), clipped(text, 600)]),
      ),
      ...exhibit("Additions that can steer the result.", ["What", "Detail"], steering.map(rowOf)),
      ...exhibit("Ordinary additions.", ["What", "Detail"], routine.map(rowOf)),
    ],
    figures: {
      asks,
      calls,
      pieces: read,
      notStock: departures.length,
      steering: steering.length,
      ordinary: routine.length,
    },
  };
}

export const prompts: Examiner = {
  checks: [{ name: check, question: "leaned-on", title: "Does any prompt differ from the stock ones?" }],
  count: ({ run }) => [run ? verdictOn(run.record) : notChecked(check, "Only a run's record holds prompts.")],
};
