import type { ReactNode } from "react";
import type { Spelled } from "../core/words.ts";
import type { Survey } from "../procedures/survey/survey.ts";
import { More, Section, Table, Tag } from "./parts.tsx";
import { titleOf } from "./proceedings/readings.ts";
import { summariesOf, surveyLines } from "./survey-words.ts";

export function SurveySection({ outcome, step }: { outcome: Spelled<Survey>; step: string }): ReactNode {
  const summaries = summariesOf(outcome);
  const tableOf = (caption: string, name: string, labels: readonly string[], part: "ratings" | "places"): ReactNode => (
    <Table
      caption={caption}
      head={[name, ...summaries.map(({ who }) => who)]}
      rows={labels.map((label, at) => [
        <bdi key="label">{label}</bdi>,
        ...summaries.map(({ summary }) => summary[part][at]?.toFixed(1)),
      ])}
    />
  );
  const isSimulated = summaries.length > 0 && summaries.every((one) => one.isSimulated);
  return (
    <Section
      id={step}
      title={
        <>
          {titleOf(step)} {isSimulated && <Tag>Simulation</Tag>}
        </>
      }
    >
      <p>{surveyLines(outcome).join(" ")}</p>
      {summaries.length > 0 && (
        <>
          <p className="small">
            The index nears 1 when those who weigh the considerations alike also rank the options alike, and those who
            differ on one differ on the other. It can be high by chance, so read it beside its shuffled values.
          </p>
          {tableOf("Mean place of each option, where 1 is first", "Option", outcome.options, "places")}
          <More summary="The considerations">
            {tableOf(
              "Mean rating, from 0 (strongly disagree) to 4 (strongly agree)",
              "Consideration",
              outcome.considerations,
              "ratings",
            )}
          </More>
        </>
      )}
    </Section>
  );
}
