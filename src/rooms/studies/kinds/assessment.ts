import { rm } from "node:fs/promises";
import { readMeasurements, writeAssessment } from "../../../audit/fitness/assess.ts";
import { assess } from "../../../report/fitness/rules.ts";
import type { Kind } from "../kind.ts";

export const assessment: Kind<"assessment"> = {
  async plan({ answers, audit }, { given, options }) {
    const assessed = assess(answers, audit === undefined ? null : await readMeasurements(given));
    // The audit's evidence may quote people. With that gone, an erasure has no reason to remove the assessment.
    await rm(given, { recursive: true });
    return {
      title: answers.decision,
      level: assessed.level,
      carryOut: () => writeAssessment(options.out, assessed).then(() => undefined),
    };
  },
};
