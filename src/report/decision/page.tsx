import type { ReactNode } from "react";
import type { Decision } from "../../choice/decision.ts";
import { figure } from "../../choice/figures.ts";
import { type Extras, pageOf } from "../page.tsx";
import { Bar, More, Section, Table, Tag } from "../parts.tsx";
import { Drawn, Named, Said, Sheets } from "./pictures.tsx";
import { amount, flowInWords, namer, tieInWords, turnoutInWords } from "./words.ts";

export const DECISION_EXTRAS: Extras = {
  style: `
.tally { list-style: none; margin: .5rem 0; padding: 0; font-size: .9rem }
.tally li { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 6fr) 5.5rem; gap: 0 .75rem; align-items: center; margin: .25rem 0 }
.tally li > :last-child { text-align: right; font-variant-numeric: tabular-nums }
.lane { position: relative; height: .8rem; background: var(--wash); print-color-adjust: exact }
.tally li:not(.won) .bar:not(.estimate) { background: #7c979b }
.lane .line { position: absolute; top: -.3rem; bottom: -.3rem; border-left: 2px solid var(--ink) }
.mark { font-size: .75rem; border: 1px solid; border-radius: 3px; padding: 0 .35em; white-space: nowrap }
.stage { margin: 1.1rem 0; break-inside: avoid }
.spending { display: flex; height: 1.4rem; border: 1px solid var(--soft) } .spending .bar { border-right: 1px solid var(--paper) }
.pairs { overflow-x: auto; position: relative }
.pairs table { display: table } .pairs tbody { display: table-row-group } .pairs tr { display: table-row }
.pairs thead { position: static; clip-path: none } .pairs td::before { content: none }
.pairs :is(th, td) { display: table-cell; padding: .4rem .5rem; white-space: nowrap; border-bottom: 1px solid var(--rule) }
.pairs tbody th { white-space: normal; min-width: 9rem }
.pairs .win { background: var(--wash); font-weight: 600 }
@media screen and (max-width: 36rem) { .tally li { grid-template-columns: 1fr 5rem } .tally li > :first-child { grid-column: 1 / -1 } }
`,
};

const MOST_SPOILED = 500;
const MOST_LISTED = 12;

function Lines({ lines, more }: { lines: ReactNode[]; more: string }): ReactNode {
  const all = Array.from(lines.entries(), ([at, line]) => <p key={at}>{line}</p>);
  return (
    <>
      {all.slice(0, MOST_LISTED)}
      {all.length > MOST_LISTED && (
        <More summary={`${all.length - MOST_LISTED} more ${more}`}>{all.slice(MOST_LISTED)}</More>
      )}
    </>
  );
}

interface Props {
  decision: Decision;
  step: string;
  /** Given where not every ballot is a person's own. */
  caveats?: readonly string[];
  mark?: "Estimate" | "Simulation";
}

export function DecisionSections({ decision, step, caveats = [], mark }: Props): ReactNode {
  const { winners, matched, why, whyNot, ties, pictures, method, spoiled, delegation, seed, currency } = decision;
  const isBudget = pictures.some(({ kind }) => kind === "budget");
  const winning = (
    <ol className="statement">
      {winners.map((option) => (
        <li key={option}>
          <p>
            <Named option={option} />
            {matched && `: ${amount(matched[option] ?? 0)}`}
          </p>
        </li>
      ))}
    </ol>
  );
  const losers = isBudget ? [] : Object.entries(whyNot);
  return (
    <Sheets value={{ nameOf: namer(decision), winners, whyNot, isEstimate: mark !== undefined }}>
      <Section id={`${step}-result`} title={<>The result {mark && <Tag>{mark}</Tag>}</>}>
        {winners.length > MOST_LISTED
          ? !isBudget && <p className="lead">There are {winners.length} winners, listed below.</p>
          : winners.length > 0 && winning}
        {caveats.map((line) => (
          <p key={line} className="caveat">
            {line}
          </p>
        ))}
        <Lines
          lines={Array.from(why.entries(), ([at, sentence]) => <Said key={at} sentence={sentence} />)}
          more="reasons"
        />
        {ties.length > 0 && <h3>Ties</h3>}
        <Lines
          lines={Array.from(ties.entries(), ([at, tie]) => <Said key={at} sentence={tieInWords(tie, seed)} />)}
          more="ties"
        />
        {winners.length > MOST_LISTED && !isBudget && !matched && winning}
      </Section>
      <Section id={`${step}-count`} title="The count">
        <p>
          <b>{method.title}.</b> {method.summary} {turnoutInWords(decision)} {currency && `Amounts are in ${currency}.`}
        </p>
        {pictures.map((picture) => (
          <Drawn key={picture.kind} picture={picture} />
        ))}
        {losers.length > 0 && <h3>Why the others lost</h3>}
        <Lines lines={losers.map(([option, sentence]) => <Said key={option} sentence={sentence} />)} more="options" />
        <p className="small">A tie that the rule leaves open goes by an order drawn from seed {seed}.</p>
      </Section>
      {delegation && (
        <Section id={`${step}-delegation`} title="Delegation">
          <Lines lines={flowInWords(decision)} more="losses" />
          {delegation.power.holders.map(({ voter, weight, share }) => (
            <Bar key={voter} share={share} isEstimate={mark !== undefined}>
              <bdi>{voter}</bdi>: {figure(weight)}
            </Bar>
          ))}
        </Section>
      )}
      {spoiled.length > 0 && (
        <Section id={`${step}-spoiled`} title="Spoiled ballots">
          <Table
            caption={
              spoiled.length > MOST_SPOILED
                ? `The first ${MOST_SPOILED}. The rest are in result.json.`
                : "None of these was counted or repaired."
            }
            head={["Ballot", "Voters"]}
            rows={spoiled
              .slice(0, MOST_SPOILED)
              .map(({ place, reason, weight }) => [`${place}: ${reason}`, figure(weight)])}
          />
        </Section>
      )}
    </Sheets>
  );
}

export function renderDecision(title: string, decision: Decision, notes: readonly string[], file: string): string {
  return pageOf(
    title,
    <>
      <header>
        <p className="kicker">Folkmoot count</p>
        <h1 dir="auto">{title}</h1>
        <p className="small">
          {decision.method.title} · From <bdi>{file}</bdi> · {turnoutInWords(decision)}
        </p>
      </header>
      <main>
        <DecisionSections decision={decision} step="tally" />
        {notes.length > 0 && (
          <Section id="notes" title="Notes on the input">
            <Lines lines={[...notes]} more="notes" />
          </Section>
        )}
      </main>
    </>,
    DECISION_EXTRAS,
  );
}
