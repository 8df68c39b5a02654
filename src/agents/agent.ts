import type { Participant } from "../core/participant.ts";
import { contextFor, tokensIn } from "./context.ts";
import { forecastAnswer } from "./forecasting.ts";
import { borneOut } from "./grounding.ts";
import { followUp } from "./interviewing.ts";
import { questionnaireFor } from "./questionnaire.ts";
import { readClosely, readsClosely } from "./reading.ts";
import { weighUp } from "./weighing.ts";
import { fillIn } from "./writing.ts";

/** Answers any form with the seat's model, from the seat's view alone. */
export const modelAgent: Participant = {
  source: "model",
  async answer(ask, view, tools) {
    const forecast = await forecastAnswer(ask.form, view, tools);
    if (forecast !== undefined) return forecast;
    const model = await tools.model();
    if (model.info.small && readsClosely(ask, view)) return readClosely(ask, view, tools);
    if (model.info.small && view.seat.role === "interviewer" && ask.form.kind === "text") return followUp(ask);
    const sheet = questionnaireFor(ask.form, tools.random);
    const context = await contextFor(ask, view, tools, model, tokensIn(model, sheet.wording) + sheet.tokens + 80);
    const { weigh } = model;
    const answer = await (weigh
      ? weighUp({ ...model, weigh }, context, ask.form, tools.random)
      : fillIn(model, context, ask.form, sheet));
    const isSmallDraft = model.info.small && view.seat.role === "mediator" && ask.form.kind === "text";
    return isSmallDraft ? borneOut(answer as string, ask, tools) : answer;
  },
};
