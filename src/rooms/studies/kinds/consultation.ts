import { join } from "node:path";
import { planConsult, planMediation } from "../../../consult/consult.ts";
import { InputError } from "../../../core/errors.ts";
import { listed } from "../../../formats/wording.ts";
import { loadRecord } from "../../../run/folder.ts";
import type { Prospect } from "../../../run/run.ts";
import { foreignIn } from "../../../run/trust.ts";
import { modelFor, modelNamed, strangerIn } from "../../archive/models.ts";
import { finderFor, PUBLISHED } from "../../reviews/places.ts";
import { TERMS, withFieldNames } from "../../shapes/reading.ts";
import type { Kind, Plan } from "../kind.ts";

const planFor = (title: string, prospect: Prospect): Plan => ({
  title,
  needs: prospect,
  carryOut: () => prospect.carryOut().then(() => undefined),
});

export const consultation: Kind<"consultation"> = {
  resumes: true,
  offers: (name) => PUBLISHED.includes(name),
  async plan({ file, files: [list], terms, model }, { given, options, stock, attendant }) {
    if (list !== undefined && terms.themes)
      throw new InputError("There are two lists of themes.", { file: list, fix: "Type them, or send the file." });
    const themes = list === undefined ? terms.themes : join(given, list);
    const say = (note: string): void => attendant.say(withFieldNames(note, undefined, TERMS));
    const wanted = { ...options, ...terms, themes, model: modelNamed(stock, model) };
    return planFor(terms.question ?? file, await planConsult(join(given, file), wanted, { ...attendant, say }));
  },
};

/** It goes on its consultation's record, and keeps nothing in its own folder. */
export const mediation: Kind<"mediation"> = {
  resumes: true,
  async plan(order, { options: { concurrency }, stock, attendant }) {
    const folder = await finderFor(stock)(order.consultation);
    if (folder === undefined) throw new InputError("There is no such consultation.");
    const record = await loadRecord(folder);
    const { modules } = foreignIn(record);
    const obstacle =
      modules.length > 0
        ? `The run would load the code in ${listed(modules)}, which a server never does.`
        : await strangerIn(record, stock, attendant);
    if (obstacle) throw new InputError(obstacle, { fix: "Mediate it at the command line." });
    const model = await modelFor(record, order.model, stock, attendant);
    return planFor(record.opening.question, await planMediation(folder, { model, concurrency }, attendant));
  },
};
