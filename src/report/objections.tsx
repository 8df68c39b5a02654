import type { ReactNode } from "react";
import type { RecordIndex } from "../core/record.ts";
import type { Spelled } from "../core/words.ts";
import { ranked } from "../maths/lists.ts";
import { KEY, type Objected } from "../procedures/objections/objections.ts";
import { nameIn } from "./act-words.ts";
import { objectedInWords, stanceInWords } from "./objections-words.ts";
import { Section, Tag } from "./parts.tsx";

interface Props {
  record: RecordIndex;
  step: string;
  outcome: Spelled<Objected>;
}

export function ObjectionsSection({ record, step, outcome }: Props): ReactNode {
  const asked = record.all("asked").find((one) => one.step === step && one.key === KEY);
  const [draft] = outcome.objections ? record.spell(asked?.content?.show ?? []) : [];
  return (
    <Section id={step} title="Objections to a draft">
      <p className="lead">{objectedInWords(outcome)}</p>
      {draft?.kind === "text" && (
        <figure className="quotation">
          <blockquote dir="auto">{draft.text}</blockquote>
          <figcaption>The draft</figcaption>
        </figure>
      )}
      {ranked(outcome.objections ?? [], ({ stance }) => -stance).map(({ seat, source, stance, objection, remedy }) => (
        <div key={seat}>
          <h3>
            <bdi>{nameIn(record, seat)}</bdi>: {stanceInWords(stance).toLowerCase()}{" "}
            {source !== "person" && <Tag>Simulation</Tag>}
          </h3>
          <p dir="auto">{objection}</p>
          <p dir="auto">{remedy}</p>
        </div>
      ))}
    </Section>
  );
}
