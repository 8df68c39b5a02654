import type { ReactNode } from "react";
import type { RecordIndex } from "../../core/record.ts";
import { Facts, More, Name, Section, Table, Tag } from "../parts.tsx";
import { count } from "../phrases.ts";
import { Parts } from "../said.tsx";
import { Offers, Texts } from "./course.tsx";
import * as say from "./words.ts";

function FinalText({ outcome }: { outcome: say.Talks }): ReactNode {
  const { texts, final, issues, parties, deal } = outcome;
  const text = texts[final ?? -1];
  if (!text) return null;
  return (
    <>
      <h3>{deal ? "The deal" : "What was not adopted"}</h3>
      <dl>
        {issues.map((issue, at) => (
          <div key={issue}>
            <dt dir="auto">{issue}</dt>
            <dd dir="auto" className={deal ? "lead" : undefined}>
              {text.deal[at]}
            </dd>
          </div>
        ))}
      </dl>
      <Table
        caption="How each party voted on it"
        head={["Party", "Vote"]}
        rows={text.reactions.map(({ seat, accepts }, party) => [
          <>
            <Name key={seat} seat={seat} />
            {parties[party]?.veto && ", with a veto"}
          </>,
          accepts === null ? "No answer" : accepts ? "Accepted" : "Rejected",
        ])}
      />
    </>
  );
}

function Measures({ outcome }: { outcome: say.Talks }): ReactNode {
  const [distances, leakers] = [say.distancesIn(outcome), say.leakersIn(outcome)];
  return (
    <>
      <h3>What was possible</h3>
      <p>{say.dealsInWords(outcome)}</p>
      {distances.length > 0 && (
        <>
          <Facts facts={distances} />
          <p className="small">
            On the Pareto front no party can gain unless another loses. The Nash bargain is the deal with the greatest
            product of gains over the thresholds. A distance of 1 is as far as one party's worst deal is from its best.
          </p>
        </>
      )}
      <h3>Leaked scores</h3>
      {leakers.length === 0 && <p>No message was found to give away a score or a threshold.</p>}
      {leakers.map(({ seat, what, messages }) => (
        <p key={seat}>
          <Name seat={seat} /> gave away {what}, in {count(messages, "message")}.
        </p>
      ))}
    </>
  );
}

interface Props {
  record: RecordIndex;
  step: string;
  outcome: say.Talks;
  isPrivate: boolean;
}

/** What each party alone was told, and the messages that the outcome leaves out because they repeat it. */
function Sheets({ record, step, outcome }: Omit<Props, "isPrivate">): ReactNode {
  const keyed = [
    ...outcome.offers.map((remark, at) => ({ ...remark, key: `offer-${at + 1}` })),
    ...outcome.texts.flatMap(({ reactions }, at) => reactions.map((one) => ({ ...one, key: `text-${at + 1}` }))),
  ];
  const wordsAt = (key: string, seat: string): string | undefined => {
    const content = record.spell(record.find("answered", step, key, seat)?.content);
    return content && "value" in content ? (content.value as { message?: string }).message : undefined;
  };
  return (
    <>
      <h3>
        Each party's scores <Tag>Private</Tag>
      </h3>
      {outcome.parties.map(({ seat }, party) => (
        <More key={seat} summary={<Name seat={seat} />}>
          <Parts parts={record.spell(record.find("told", step, `sheet-${party + 1}`)?.content?.parts ?? [])} />
          {keyed
            .filter((one) => one.seat === seat && one.leaked.length > 0)
            .map(({ key }) => (
              <figure key={key} className="quotation">
                <blockquote dir="auto">{wordsAt(key, seat)}</blockquote>
                <figcaption>Leaked at {key.replace("-", " ")}</figcaption>
              </figure>
            ))}
        </More>
      ))}
    </>
  );
}

export function NegotiationSection({ isPrivate, ...props }: Props): ReactNode {
  const { outcome, step } = props;
  const { source, mediator, scores } = outcome;
  const isAtOdds = scores.passedByVotes !== scores.passedByScores;
  return (
    <Section
      id={`${step}-negotiation`}
      title={
        <>
          <bdi>{say.titleOf(outcome)}</bdi> {source && source !== "person" && <Tag>Simulation</Tag>}
        </>
      }
    >
      <p className="lead">{say.verdictInWords(outcome)}</p>
      <p className={isAtOdds ? "caveat" : undefined}>
        {[...say.byScoresInWords(outcome), ...say.silenceInWords(outcome)].join(" ")}
      </p>
      <FinalText outcome={outcome} />
      <Measures outcome={outcome} />
      <h3>How it went</h3>
      <p>{say.MEDIATORS[mediator]}</p>
      {mediator === "none" ? <Offers outcome={outcome} /> : <Texts outcome={outcome} />}
      {isPrivate && <Sheets {...props} />}
    </Section>
  );
}
