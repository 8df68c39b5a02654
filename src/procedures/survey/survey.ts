import { z } from "zod";
import { fields, ranking, rating } from "../../core/forms.ts";
import { defineProcedure } from "../../core/procedure.ts";
import { presentAmong } from "../casting.ts";

const texts = z.array(z.string().trim().min(1));

/** The survey behind the Deliberative Reason Index: each member rates considerations, and ranks options. */
export const survey = defineProcedure({
  name: "survey",
  version: 1,
  settings: z.strictObject({ considerations: texts.min(3), options: texts.min(3) }),
  async run(table, { considerations, options }) {
    const form = fields({ considerations: rating(considerations), options: ranking(options) });
    const { answers } = await table.askAll("survey", presentAmong(table.members), form);
    return { answers: answers.length };
  },
});
