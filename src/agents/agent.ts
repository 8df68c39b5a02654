import { SILENT } from "../core/mind.ts";
import type { Participant } from "../core/participant.ts";
import { isJoint } from "../procedures/decide/knowledge.ts";
import { situationIn } from "../procedures/scenario/knowledge.ts";
import { followedBy } from "./context.ts";
import { forecastAnswer } from "./forecasting.ts";
import { borneOut } from "./grounding.ts";
import { followUp } from "./interviewing.ts";
import { type Mind, reserveFor, thinkOver } from "./mind/chain.ts";
import * as say from "./prompts.ts";
import { questionnaireFor } from "./questionnaire.ts";
import { readClosely, readsClosely } from "./reading.ts";
import { answerJointly } from "./scaffolds/list.ts";
import { answerWith } from "./weighing.ts";

/** A proxy's accuracy is measured on its person's words alone, so no stage may add to them. */
const PROXY: Mind = { context: true, thinking: false, reasoning: false, memory: false };

/** Answers any form with the seat's model, from the seat's view alone. */
export function agentWith(mind: Mind): Participant {
  return {
    source: "model",
    async answer(ask, view, tools) {
      if (ask.purpose === "talk" && mind.communication === false) throw new Error(SILENT);
      if (isJoint(ask)) return answerJointly(ask, view, tools, mind);
      const forecast = await forecastAnswer(ask.form, view, tools);
      if (forecast !== undefined) return forecast;
      const model = await tools.model();
      const { role } = view.seat;
      if (model.info.small && readsClosely(ask, view)) return readClosely(ask, view, tools);
      if (model.info.small && role === "interviewer" && ask.form.kind === "text") return followUp(ask);
      const { random } = tools;
      const sheet = questionnaireFor(ask.form, random);
      const reserve = reserveFor(model, sheet);
      const thought = await thinkOver({ ask, view, tools, model }, role === "proxy" ? PROXY : mind, reserve);
      const context = ask.refusal ? followedBy(thought, [say.tryAgain(ask.refusal), "\n"]) : thought;
      // A rehearsal wants the spread of what a seat might do, as a game does.
      const isDrawn = ask.purpose !== undefined || situationIn(ask) !== undefined;
      const answer = await answerWith(model, context, ask.form, { random, sheet, isDrawn });
      const isSmallDraft = model.info.small && role === "mediator" && ask.form.kind === "text";
      return isSmallDraft ? borneOut(answer as string, ask, tools) : answer;
    },
  };
}

/** The agent whose brief says nothing of its mind. */
export const modelAgent = agentWith({});
