import type { ReactNode } from "react";
import { LEVEL_MEANINGS, LEVEL_NAMES, LEVELS } from "../../core/level.ts";
import { groupBy } from "../../maths/lists.ts";
import { HEADINGS } from "../audit/words.ts";
import { pageOf } from "../page.tsx";
import { Section, Table } from "../parts.tsx";
import { list } from "../phrases.ts";
import { FRAMEWORKS, labelOf, QUESTIONS, TOPICS } from "./questions.ts";
import type { Assessment, Measurements } from "./shape.ts";

const STYLE = `
.levels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(12rem, 100%), 1fr)); gap: .6rem; padding: 0; list-style: none }
.levels li { margin: 0; padding: .6rem .8rem; border: 1px solid var(--rule); color: var(--soft); font-size: .875rem }
.levels strong { display: block; font-size: 1rem }
.levels .taken { border: 3px solid var(--accent); background: var(--wash); color: var(--ink) }
td { white-space: normal; overflow-wrap: break-word } tbody th { overflow-wrap: normal } td p { margin: .15rem 0 } sup { white-space: nowrap }
`;

const NUMBERS = Object.keys(FRAMEWORKS);

function Reasons({ reasons }: Pick<Assessment, "reasons">): ReactNode {
  return (
    <ul>
      {reasons.map(({ because, frameworks }) => (
        <li key={because}>
          {because}{" "}
          <sup>
            {frameworks.map((one) => (
              <a key={one} href={`#${one}`}>
                [{NUMBERS.indexOf(one) + 1}]
              </a>
            ))}
          </sup>
        </li>
      ))}
    </ul>
  );
}

function Measured({ audit }: { audit: Measurements | null }): ReactNode {
  if (!audit) return <p>No audit was joined to this assessment, so nothing was measured.</p>;
  const rows = Array.from(
    groupBy(audit.findings, ({ question }) => question),
    ([question, own]) => [
      HEADINGS[question],
      ...[true, false, null].map(
        (state) => list(own.flatMap(({ check, flagged }) => (flagged === state ? check : []))) || "None",
      ),
    ],
  );
  return (
    <>
      <p>
        From the audit of “<bdi>{audit.title}</bdi>”. What was not checked has not passed.
      </p>
      <Table caption="The audit's checks" head={["Question", "Flagged", "Nothing found", "Not checked"]} rows={rows} />
      {audit.head && <p className="small">The audited record ends in the hash {audit.head}.</p>}
    </>
  );
}

export function renderAssessment({ level, date, answers, audit, reasons, safeguards, notice }: Assessment): string {
  const others = reasons.filter((one) => one.level !== level && one.level !== LEVELS.at(-1));
  const day = new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const rows = TOPICS.map((topic) => [
    QUESTIONS[topic].topic,
    QUESTIONS[topic].prompt,
    <div key="answer">
      <p className="lead">{labelOf(topic, answers[topic])}</p>
      {answers.notes?.[topic] && <p dir="auto">{answers.notes[topic]}</p>}
    </div>,
  ]);
  const body = (
    <>
      <header>
        <p className="kicker">Is AI fit for this decision?</p>
        <h1 dir="auto">{answers.decision}</h1>
        <p className="small">
          Assessed{" "}
          {answers.by && (
            <>
              by <bdi>{answers.by}</bdi>{" "}
            </>
          )}
          on {day}
        </p>
        <p className="notice">{notice}</p>
      </header>
      <main>
        <Section id="level" title={`The level: ${LEVEL_NAMES[level]}`}>
          <ol className="levels">
            {LEVELS.map((one) => (
              <li key={one} className={one === level ? "taken" : undefined} aria-current={one === level}>
                <strong>
                  {one === level && "✓ "}
                  {LEVEL_NAMES[one]}
                </strong>
                {LEVEL_MEANINGS[one]}
              </li>
            ))}
          </ol>
          <h3>Why</h3>
          <Reasons reasons={reasons.filter((one) => one.level === level)} />
          {others.length > 0 && (
            <>
              <h3>What would still rule out drafting by AI</h3>
              <Reasons reasons={others} />
            </>
          )}
          {safeguards.length > 0 && <h3>What to do besides</h3>}
          <ul>
            {safeguards.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          <p className="small">
            To have Folkmoot enforce the level, choose this assessment when you make a room, or put{" "}
            <code>assessment: assessment.json</code> in the brief.
          </p>
        </Section>
        <Section id="answers" title="The answers">
          <Table caption="As the assessor gave them" head={["Topic", "Question", "Answer"]} rows={rows} />
        </Section>
        <Section id="measurements" title="The measurements">
          <Measured audit={audit} />
        </Section>
        <Section id="frameworks" title="What it draws on">
          <ol>
            {Object.entries(FRAMEWORKS).map(([id, { name, gives }]) => (
              <li key={id} id={id}>
                {name}. <span className="small">{gives}</span>
              </li>
            ))}
          </ol>
        </Section>
      </main>
    </>
  );
  return pageOf(`Is AI fit for this decision? ${answers.decision}`, body, { style: STYLE });
}
