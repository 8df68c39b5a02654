import { join } from "node:path";
import { stakeholdersOf } from "../../../rehearsal/stakeholders/stakeholders.ts";
import { renderStakeholders } from "../../../report/stakeholders/page.tsx";
import { loadRecord, makeFolder, replace, sourceIn, writeResult } from "../../../run/folder.ts";
import type { Kind } from "../kind.ts";

export const stakeholders: Kind<"stakeholders"> = {
  async plan(_, { given, options: { out } }) {
    const record = await loadRecord(given);
    return {
      title: record.opening.question,
      async carryOut() {
        const map = await stakeholdersOf({ record, source: sourceIn(given) });
        await makeFolder(out);
        await replace(join(out, "report.html"), renderStakeholders(map));
        await writeResult(out, map);
      },
    };
  },
};
