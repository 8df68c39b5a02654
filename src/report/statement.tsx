import { type ReactNode, useContext } from "react";
import type { Spelled } from "../core/words.ts";
import type { Dissent } from "../procedures/mediate/findings.ts";
import type { Mediation } from "../procedures/mediate/mediate.ts";
import { VotedSentences } from "./bridge.tsx";
import { FirstQuotations, More, Name, Quotations, Seats, Section, Tag } from "./parts.tsx";
import {
  count,
  dissentInWords,
  IMPASSES,
  reachInWords,
  sidesInWords,
  supportInWords,
  uncountedInWords,
} from "./phrases.ts";

export interface MediationProps {
  outcome: Spelled<Mediation>;
  /** The step's key, which keeps the anchors of two mediations apart. */
  step: string;
}

const DISSENT_SHOWN = 6;
const NO_DISSENT =
  "No voter clearly objected. A model read the opinions and found none that goes against the statement, but its reading can miss some. That is not the same as their consent.";

/** "12 people", or "12 people and 2 simulated seats". */
function Who({ seats: ids }: { seats: readonly string[] }): ReactNode {
  const seats = useContext(Seats);
  const real = ids.filter((id) => ["person", "respondent"].includes(seats.get(id)?.kind ?? "")).length;
  const others = ids.length - real;
  const counts = [
    real > 0 || others === 0 ? count(real, "person", "people") : "",
    others > 0 ? count(others, "simulated seat") : "",
  ];
  return counts.filter(Boolean).join(" and ");
}

export function StatementSection({
  outcome,
  step,
  counts = [...uncountedInWords(outcome.rounds), ...supportInWords(outcome.support)],
  children,
}: MediationProps & { counts?: readonly string[]; children?: ReactNode }): ReactNode {
  const { statement, impasse, support, opinions } = outcome;
  const shown = statement ?? impasse?.closest;
  const isByVotes = outcome.basis === "votes";
  return (
    <Section
      id={`${step}-statement`}
      title={statement ? "Proposed statement" : impasse?.reason === "no-ballots" ? "No statement" : "No common ground"}
    >
      {impasse && (
        <p className="lead">
          {IMPASSES[impasse.reason]}{" "}
          {impasse.reason === "rejected" && support.source === "model" && "This is a model's estimate. "}
          {shown && "The draft below came closest."}
        </p>
      )}
      {shown && (
        <>
          <ol className={statement ? "statement" : "statement rejected"}>
            {isByVotes && <VotedSentences outcome={outcome} />}
            {Array.from(isByVotes ? [] : shown.sentences.entries(), ([index, { text, sources }]) => (
              <li key={index}>
                <p dir="auto">{text}</p>
                <a href={`#${step}-sources-${index + 1}`}>
                  Sources: {shown.partial && "at least "}
                  <Who seats={sources} />
                </a>
              </li>
            ))}
          </ol>
          <p>
            {isByVotes
              ? "Solid bars are people's own votes: the share of each group's votes that agree."
              : `${reachInWords(shown, opinions)} Each sentence links to the words behind it, which a model matched to it.`}
          </p>
        </>
      )}
      {children}
      {[...sidesInWords(outcome), ...counts].map((line) => (
        <p key={line} className="caveat">
          {line}
        </p>
      ))}
    </Section>
  );
}

function Objection({ dissent }: { dissent: Spelled<Dissent> }): ReactNode {
  const { sources, citations, guesses } = dissent;
  const { did, mark } = dissentInWords(dissent);
  return (
    <div className="item">
      <h3>
        <Who seats={sources} /> {did} {mark && <Tag>{mark}</Tag>}
      </h3>
      <FirstQuotations citations={citations} />
      {guesses.slice(0, 2).map(({ seat, text }) => (
        <p key={seat} className="guess">
          <Tag>Model's guess</Tag> at the reason of <Name seat={seat} />: <span dir="auto">{text}</span>
        </p>
      ))}
    </div>
  );
}

export function DissentSection({
  outcome: { dissent, leftOut, winner },
  step,
  none = NO_DISSENT,
}: MediationProps & { none?: string }): ReactNode {
  const objections = Array.from(dissent.entries(), ([index, one]) => <Objection key={index} dissent={one} />);
  if (winner === null) return null;
  return (
    <Section id={`${step}-dissent`} title="Dissent">
      <p>
        {dissent.length > 0
          ? "Those who would still object, in their own words. Unless it says that they were asked, a model picked these words out of what they wrote beforehand."
          : none}
      </p>
      {objections.slice(0, DISSENT_SHOWN)}
      {dissent.length > DISSENT_SHOWN && (
        <More summary={count(dissent.length - DISSENT_SHOWN, "more objection")}>{objections.slice(DISSENT_SHOWN)}</More>
      )}
      {leftOut.length > 0 && (
        <>
          <h3 className="apart">Raised, but not in the statement</h3>
          <ul className="points">
            {leftOut.map(({ text, sources, citations, opponents }) => (
              <li key={text}>
                <span dir="auto">{text}</span>
                <More
                  summary={
                    <>
                      <Who seats={sources} />
                      {opponents.length > 0 && `, with ${opponents.length} against`}
                    </>
                  }
                >
                  <Quotations citations={citations} />
                </More>
              </li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}

export function SourcesSection({ outcome, step }: MediationProps): ReactNode {
  const shown = outcome.statement ?? outcome.impasse?.closest;
  if (!shown) return null;
  return (
    <Section id={`${step}-sources`} title="Sources" className="sources">
      <p>
        Every quotation is verbatim. A model matched them to the sentences, closest first, so check any that you rely
        on.
      </p>
      {Array.from(shown.sentences.entries(), ([index, { text, citations }]) => (
        <div key={index} id={`${step}-sources-${index + 1}`} className="item">
          <h3 dir="auto">
            {index + 1}. {text}
          </h3>
          <FirstQuotations citations={citations} />
        </div>
      ))}
    </Section>
  );
}
