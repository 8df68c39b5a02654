import type { ReactNode } from "react";
import { Section } from "./parts.tsx";
import { count } from "./phrases.ts";

export function SurveySection({ outcome, step }: { outcome: unknown; step: string }): ReactNode {
  return (
    <Section id={step} title="Survey">
      <p>{count((outcome as { answers: number }).answers, "answer")}.</p>
    </Section>
  );
}
