import type { ReactNode } from "react";
import type { Spelled } from "../core/words.ts";
import type { Flaw } from "../opinion/vetting.ts";
import type { Draft, Proposal } from "../procedures/mediate/drafts.ts";
import type { Round } from "../procedures/mediate/mediate.ts";
import { More, Section, Table, Tag } from "./parts.tsx";
import { count, list, missingInWords } from "./phrases.ts";
import type { MediationProps } from "./statement.tsx";

const ORIGINS: Record<Draft["origin"], string> = {
  mediator: "Written by the mediator",
  participant: "Written by a participant",
  facilitator: "Added by the facilitator",
  typical: "Participants' sentences, one from each group",
  widest: "Participants' sentences, chosen to speak for the most people",
  bridging: "Statements that won the most in the group that liked them least",
  "most-agreed": "Statements that won the most overall, and most of every group",
  completed: "Written by the mediator, and filled up with statements that most of every group voted for",
  motion: "The question itself, to which more said yes than no",
  groups: "Participants' sentences, with each group counting equally",
  holdouts: "Participants' sentences, with more weight for those who held out in the debate",
  alternative: "Participants' sentences, with another in place of the weakest",
  added: "The last winner, with a point that its critics raised",
  trimmed: "The last winner, without the sentence that its critics opposed",
};

const FLAWS: Record<Flaw, string> = {
  degenerate: "Not a statement that can stand alone",
  repeated: "Repeats another sentence",
  contradictory: "Contradicts another sentence",
  "off-topic": "Off the topic",
  divisive: "Some group is expected to reject it",
  unsupported: "Too few people said this",
};

function Cuts({ cut }: Pick<Spelled<Proposal>, "cut">): ReactNode {
  return (
    <ul className="small">
      {Array.from(cut.entries(), ([index, { text, flaw }]) => (
        <li key={index}>
          {FLAWS[flaw]}: <del dir="auto">{text}</del>
        </li>
      ))}
    </ul>
  );
}

interface RoundProps {
  round: Spelled<Round>;
  number: number;
  drafts: readonly Spelled<Draft>[];
  isEstimate: boolean;
}

function Ballot({
  round: { count: outcome, tallies, failed, silent, isEstimate: isMixed },
  number,
  drafts,
  isEstimate,
}: RoundProps): ReactNode {
  const missing = missingInWords({ failed, silent }).join(" ");
  if (!outcome) return <p>{failed > 0 ? `There was no count. ${missing}` : "There was no new draft to vote on."}</p>;
  const { order, options, preferred, winner, tied, draw } = outcome;
  const over = (a: string, b: string): number => Math.round(preferred[options.indexOf(a)]?.[options.indexOf(b)] ?? 0);
  const rows = order.map((id, place) => {
    const draft = drafts.find((one) => one.id === id) as Spelled<Draft>;
    return [
      <>
        <strong>
          {place + 1}. Draft {id}
        </strong>{" "}
        <span className="small">
          {ORIGINS[draft.origin]}
          {draft.origin === "mediator" && (draft.source === "person" ? " (a person)" : ` (a ${draft.source})`)}
          {draft.edited && ", and edited by the facilitator"}
        </span>
        <p dir="auto" className="wording">
          {draft.sentences.join(" ")}
        </p>
        {draft.cut.length > 0 && (
          <More summary={`${count(draft.cut.length, "sentence")} cut before the vote`}>
            <Cuts cut={draft.cut} />
          </More>
        )}
      </>,
      tallies[id]?.mean.toFixed(1),
      id === winner ? "Winner" : `${over(id, winner)} to ${over(winner, id)}`,
    ];
  });
  return (
    <>
      <Table
        caption={`Ballot ${number}${isEstimate ? `, ${isMixed ? "with" : "by"} model estimates` : ""}`}
        head={["Draft", "Rating, 0 to 4", "Against the winner"]}
        rows={rows}
      />
      {tied.length > 0 && (
        <p>
          Drafts {list(tied)} tied for first place. A seeded draw, in the order {draw.join(", ")}, broke the tie.
        </p>
      )}
      {failed > 0 && <p>{missing}</p>}
    </>
  );
}

function critiquesIn(critiques: readonly { source: string }[]): string {
  const simulated = critiques.filter(({ source }) => source !== "person").length;
  if (simulated === critiques.length) return count(simulated, "simulated critique");
  return `${count(critiques.length, "critique")}${simulated > 0 ? `, ${simulated} of them simulated` : ""}`;
}

export function DraftsSection({ outcome: { drafts, rounds, support }, step }: MediationProps): ReactNode {
  const isEstimate = support.source !== "person";
  if (drafts.length === 0 && rounds.every(({ dropped }) => dropped.length === 0)) return null;
  return (
    <Section id={`${step}-drafts`} title={<>The drafts and their ranking {isEstimate && <Tag>Estimate</Tag>}</>}>
      <p>
        Each voter rated and ranked the drafts, and Schulze's method picked the one that wins its contests with the
        others. After a ballot the winner was criticised, and competed with its revisions. “Against the winner” counts
        the voters who preferred a draft, then those who preferred the winner. The ratings do not decide.
      </p>
      {Array.from(rounds.entries(), ([index, round]) => (
        <div key={index} className="round">
          <h3>
            Round {index + 1}
            {round.critiques.length > 0 && `, after ${critiquesIn(round.critiques)}`}
          </h3>
          <Ballot round={round} number={index + 1} drafts={drafts} isEstimate={round.isEstimate ?? isEstimate} />
          {round.dropped.length > 0 && (
            <p className="small">
              {count(round.dropped.length, "draft")} by the mediator did not reach the ballot, because most of{" "}
              {round.dropped.length === 1 ? "its" : "their"} sentences failed the check against the opinions.
            </p>
          )}
        </div>
      ))}
    </Section>
  );
}
