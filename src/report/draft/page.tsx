import type { ReactNode } from "react";
import type { Missing, Outline, Point, Stakeholder, Tie } from "../../procedures/draft/outline.ts";
import { More, Section, Tag } from "../parts.tsx";
import { count } from "../phrases.ts";
import { BRIEF_FILE, CHECKED, MISSING, NONE_FOUND, QUESTION_FROM, SUGGESTED, seatedIn, standingOf } from "./words.ts";

function Passage({ tie }: { tie: Tie }): ReactNode {
  return (
    <figure className="quotation">
      <blockquote dir="auto">{tie.quote}</blockquote>
      <figcaption>{tie.place}</figcaption>
    </figure>
  );
}

function Points({ points }: { points: readonly Point[] }): ReactNode {
  return points.map(({ text, wording, passage }) => (
    <div key={`${passage.from} ${text}`}>
      {!passage.quote.includes(text) && (
        <p>
          <bdi>{text}</bdi> {wording === "model" && <Tag>Model's summary</Tag>}
        </p>
      )}
      <Passage tie={passage} />
    </div>
  ));
}

function Groups({ groups }: { groups: readonly Stakeholder[] }): ReactNode {
  return groups.map((group) => (
    <div key={group.name}>
      <h3 dir="auto">{group.name}</h3>
      <p className="small">{standingOf(group)}</p>
      {group.interests.length > 0 ? <Points points={group.interests} /> : <Passage tie={group.passage} />}
    </div>
  ));
}

function Absent({ missing, kind }: { missing: readonly Missing[]; kind: Missing["kind"] }): ReactNode {
  const own = missing.filter((one) => one.kind === kind);
  if (own.length === 0) return null;
  return (
    <>
      <h3>{MISSING[kind]}</h3>
      <ul className="points">
        {own.map(({ name, why, passage }) => (
          <li key={name}>
            <bdi className="lead">{name}.</bdi> <bdi>{why}</bdi>
            {passage && (
              <More summary={kind === "unheard" ? "Where" : "What prompted this"}>
                <Passage tie={passage} />
              </More>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

export function OutlineSections({ outline, step }: { outline: Outline; step: string }): ReactNode {
  const { proposed, stakeholders, seated, issues, options, missing, dropped, caveats, source } = outline;
  const others = stakeholders.slice(seated);
  return (
    <>
      <Section id={step} title="The decision">
        <p className="lead" dir="auto">
          {proposed.text}
        </p>
        <p className="small">{QUESTION_FROM[proposed.wording]}</p>
        <p>
          This is a draft for an analyst to edit{source && `, in ${BRIEF_FILE}`}. Nobody was consulted. {CHECKED}
        </p>
        {[...(source?.notes ?? []), ...caveats].map((caveat) => (
          <p key={caveat} className="caveat">
            {caveat}
          </p>
        ))}
      </Section>
      <Section id={`${step}-stakeholders`} title="Stakeholders and their interests">
        {stakeholders.length === 0 && <p>{NONE_FOUND}</p>}
        <Groups groups={seatedIn(outline)} />
        {others.length > 0 && (
          <More summary={`${others.length} more, of whom the paper says less`}>
            <Groups groups={others} />
          </More>
        )}
      </Section>
      <Section id={`${step}-issues`} title="Issues">
        {issues.length > 0 ? <Points points={issues} /> : <p>None was found.</p>}
      </Section>
      {options.length > 0 && (
        <Section id={`${step}-options`} title="Options">
          <Points points={options} />
        </Section>
      )}
      {missing.length > 0 && (
        <Section id={`${step}-missing`} title="Who may be missing" className="simulation">
          <p>{SUGGESTED}</p>
          <Absent missing={missing} kind="unheard" />
          <Absent missing={missing} kind="unmentioned" />
        </Section>
      )}
      {dropped.length > 0 && (
        <Section id={`${step}-dropped`} title="What the paper did not bear out">
          <More summary={`${count(dropped.length, "offer")} of the model's`}>
            <ul className="points">
              {dropped.map(({ what, text, why }) => (
                <li key={text}>
                  The {what} “<bdi>{text}</bdi>”. {why}
                </li>
              ))}
            </ul>
          </More>
        </Section>
      )}
    </>
  );
}
