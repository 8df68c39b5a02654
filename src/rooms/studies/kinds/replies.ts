import { join } from "node:path";
import { type AskRequest, planReply } from "../../../rehearsal/ask/ask.ts";
import { loadRecord, makeFolder, sourceIn, writeResult } from "../../../run/folder.ts";
import { modelFor } from "../../archive/models.ts";
import type { Kind, Means, Plan } from "../kind.ts";

const TITLE_LENGTH = 120;

function openingOf(text: string): string {
  const letters = [...text.replace(/\s+/g, " ")];
  return letters.length > TITLE_LENGTH ? `${letters.slice(0, TITLE_LENGTH).join("").trimEnd()}…` : letters.join("");
}

/** With no clearance and no trust, so it reads only what is public, and calls only the server's models. */
async function planFor(
  asked: Pick<AskRequest, "question" | "draft">,
  chosen: string | undefined,
  means: Means,
): Promise<Plan> {
  const { given, options, stock, attendant } = means;
  const record = await loadRecord(given);
  const model = await modelFor(record, chosen, stock, attendant);
  // A draft's fork is kept in the study, where an erasure reaches it even if this process is killed.
  const request = { ...options, ...asked, model, out: join(options.out, "working") };
  const prospect = await planReply({ record, source: sourceIn(given) }, request, attendant);
  return {
    title: openingOf(asked.question ?? asked.draft ?? ""),
    needs: prospect,
    async carryOut() {
      await makeFolder(options.out);
      await writeResult(options.out, (await prospect.carryOut()).result);
    },
  };
}

export const question: Kind<"question"> = {
  plan: ({ question, model }, means) => planFor({ question }, model, means),
};

export const objections: Kind<"objections"> = {
  plan: ({ draft, model }, means) => planFor({ draft }, model, means),
};
