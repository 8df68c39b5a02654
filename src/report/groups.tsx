import type { ReactNode } from "react";
import { Bar, Quotation, Section, Tag } from "./parts.tsx";
import { count, list, percent, scoreInWords } from "./phrases.ts";
import type { MediationProps } from "./statement.tsx";

export function GroupsSection({ outcome, step }: MediationProps): ReactNode {
  const { groups, distinct, support, silent } = outcome;
  const shown = outcome.statement ?? outcome.impasse?.closest;
  const cited = new Set(shown?.sources);
  const dissenting = new Set(outcome.dissent.flatMap(({ sources }) => sources));
  const isEstimate = support.source !== "person";
  if (groups.length === 0) return null;
  return (
    <Section id={`${step}-groups`} title="Support by group">
      <p>
        Opinions were grouped by what they say.{" "}
        {groups.length > 1 &&
          !distinct &&
          "They shade into each other, so these groups are differences of emphasis, not camps. "}
        {isEstimate &&
          `Hatched bars are a model's estimates${support.measured ? "" : ", whose accuracy is not measured"}. `}
        {shown && groups.some(({ tally }) => !tally) && "Support is not shown where too few of a group voted. "}
        {shown?.partial &&
          "Only the closest opinions were checked as sources, so the counts of those cited are too low. "}
        {silent.length > 0 && `In no group, having given no view of their own: ${list(silent, 20)}.`}
      </p>
      {groups.map(({ name, members, keywords, typical, tally }, index) => {
        const sources = members.filter((id) => cited.has(id)).length;
        const dissenters = members.filter((id) => dissenting.has(id)).length;
        return (
          <div key={name} className="item group">
            <div>
              <h3>
                {name}: {count(members.length, "opinion")}
              </h3>
              {keywords.length > 0 && (
                <p className="small">Words that they use more than others: {keywords.join(", ")}</p>
              )}
              {typical[0] && <Quotation citation={typical[0]} />}
            </div>
            {tally && (
              <div className="gauges">
                <Bar share={sources / members.length} isEstimate={false}>
                  {sources} of {members.length} cited{dissenters > 0 && `, ${dissenters} in the dissent`}
                </Bar>
                <Bar share={tally.accept} isEstimate={isEstimate}>
                  {percent(tally.accept)} would accept it {isEstimate && <Tag>Estimate</Tag>}
                  {support.trial && ` (${scoreInWords(support.trial.unseen?.groups[index])})`}
                </Bar>
              </div>
            )}
          </div>
        );
      })}
    </Section>
  );
}
