import { join } from "node:path";
import { InputError } from "../../../core/errors.ts";
import { type Brief, readBrief } from "../../../formats/brief.ts";
import { planRehearsal } from "../../../rehearsal/rehearse/rehearse.ts";
import { renderRehearsal } from "../../../report/scenario/page.tsx";
import { replace } from "../../../run/folder.ts";
import { modelNamed, modelsIn } from "../../archive/models.ts";
import { vetBrief } from "../../archive/vetting.ts";
import type { Stock } from "../../backstage/line.ts";
import type { Kind } from "../kind.ts";

/** A brief's local model is looked for beside it first, where the uploads are. */
function withOwnModels(brief: Brief, uploads: string[], stock: Stock, chosen: string | undefined): Brief {
  const own = (given: Brief["model"]): Brief["model"] => {
    const settings = modelNamed(stock, typeof given === "object" ? given.spec : given);
    const file = uploads.find((name) => settings.spec === `local:${name}`);
    if (file) throw new InputError("It has the name of one of the server's models.", { file, fix: "Rename it." });
    return settings as Brief["model"];
  };
  const seats = brief.seats.map((seat) => ("name" in seat && seat.model ? { ...seat, model: own(seat.model) } : seat));
  return { ...brief, seats, model: own(chosen ?? brief.model) };
}

export const rehearsal: Kind<"rehearsal"> = {
  resumes: true,
  async plan({ file, files, seeds, scripted, model }, { given, options, stock, attendant }) {
    const brief = await readBrief(join(given, file));
    vetBrief(brief, { files, models: modelsIn(stock) });
    const tamed = withOwnModels(brief, [file, ...files], stock, model);
    const prospect = await planRehearsal(tamed, { ...options, seeds, scripted }, attendant);
    return {
      title: brief.question,
      needs: prospect,
      async carryOut() {
        const { result } = await prospect.carryOut();
        // The desk lists the single runs itself, since the page's links to their folders would lead nowhere.
        await replace(
          join(options.out, "report.html"),
          renderRehearsal(result, () => false),
        );
        return result.stopped ?? undefined;
      },
    };
  },
};
