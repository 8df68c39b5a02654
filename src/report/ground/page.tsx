import type { ReactNode } from "react";
import type { Sides } from "../../opinion/agreement.ts";
import { CHANGES } from "../../procedures/ground/prompts.ts";
import { DraftsSection } from "../drafts.tsx";
import { GroupsSection } from "../groups.tsx";
import { Section, Table } from "../parts.tsx";
import { count, list, percent } from "../phrases.ts";
import { DissentSection, StatementSection } from "../statement.tsx";
import { agreementInBrief, countInWords, type Ground, originInWords, smallGroupsInWords } from "./words.ts";

interface Props {
  outcome: Ground;
  step: string;
}

const sidesInFigures = (sides: Sides | undefined): string => `${sides?.agree} / ${sides?.neither} / ${sides?.disagree}`;

function AgreementSection({ outcome: { agreement }, step }: Props): ReactNode {
  if (!agreement) return null;
  const { items, before, after, chance } = agreement;
  return (
    <Section id={`${step}-agreement`} title="Agreement before and after">
      <p className="lead">{agreementInBrief(agreement)}</p>
      <Table
        caption="How many people agree / neither / disagree"
        head={["Statement", "Before", "After"]}
        rows={items.map((item, index) => [
          <p key="text" dir="auto">
            {item}
          </p>,
          sidesInFigures(before.counts[index]),
          sidesInFigures(after.counts[index]),
        ])}
      />
      <p className="small">
        Only people's own answers count. Shuffling each person's ratings among the statements shows how much agreement
        comes from habit alone. Swapping earlier and later answers at random gives a change this large{" "}
        {chance < 0.01 ? "under 1%" : percent(chance)} of the time. There was no control group, so this does not show
        what caused a change.
      </p>
    </Section>
  );
}

function PartSection({ outcome, step }: Props): ReactNode {
  const { took, smallGroups, rounds } = outcome;
  const offers = [
    took.drafts > 0 ? `${count(took.drafts, "draft")} of their own` : [],
    took.interviews > 0 ? count(took.interviews, "interview") : [],
    took.confidences > 0 ? `${count(took.confidences, "confidence")} to the mediator` : [],
  ].flat();
  const polls = Array.from(rounds.entries()).filter(([, { turnout }]) => turnout.asked > 0);
  const waiting = rounds.at(-1)?.waiting ?? 0;
  if (polls.length === 0 && offers.length === 0 && smallGroups.length === 0) return null;
  return (
    <Section id={`${step}-part`} title="How people took part">
      {offers.length > 0 && (
        <p>
          With their opinions, people gave {list(offers)}.{" "}
          {took.interviews + took.confidences > 0 && "Interviews and confidences are not published. "}
          {waiting > 0 &&
            `Places on the ballots were drawn by lot, and ${count(waiting, "draft")} by participants got none.`}
        </p>
      )}
      {smallGroups.length > 0 && <p>{smallGroupsInWords(outcome)}</p>}
      {polls.length > 0 && (
        <Table
          caption="Ballots, and people's corrections of their proxies"
          head={["Round", "Voted", "Guesses counted", "Corrected their proxy", "Mean gap, 0 to 4"]}
          rows={polls.map(([index, { turnout, corrections }]) => [
            `Round ${index + 1}`,
            `${turnout.people} of ${turnout.asked}`,
            turnout.standIns + turnout.respondents,
            corrections ? `${corrections.corrected} of ${corrections.compared}` : "Not measured",
            corrections?.gap.toFixed(1) ?? "Not measured",
          ])}
        />
      )}
      {rounds.some(({ corrections }) => corrections) && (
        <p className="small">
          Someone corrected their proxy if their ratings were, on average, more than a point from its guesses. People
          saw the guesses before they answered, which can make proxies look better than they are.
        </p>
      )}
    </Section>
  );
}

function ChangesSection({ outcome: { rounds }, step }: Props): ReactNode {
  const changes = rounds.flatMap((round, index) => round.changes.map((change) => ({ ...change, round: index + 1 })));
  if (changes.length === 0) return null;
  return (
    <Section id={`${step}-changes`} title="The facilitator's changes">
      {Array.from(changes.entries(), ([index, { change, round, before, after }]) => (
        <div key={index} className="item">
          <h3>
            {CHANGES[change]} in round {round}
          </h3>
          {before && (
            <p dir="auto">
              <del>{before}</del>
            </p>
          )}
          {after && (
            <p dir="auto">
              <ins>{after}</ins>
            </p>
          )}
        </div>
      ))}
    </Section>
  );
}

export function GroundSections(props: Props): ReactNode {
  const { outcome } = props;
  return (
    <>
      <StatementSection {...props} counts={countInWords(outcome)}>
        {originInWords(outcome).map((line) => (
          <p key={line}>{line} Voters were not told who wrote which draft.</p>
        ))}
      </StatementSection>
      <DissentSection
        {...props}
        none="Nobody put an objection on record. A model read the opinions and found none that goes against the statement, but its reading can miss some. Ballots are private, so those who voted against it are not listed."
      />
      <AgreementSection {...props} />
      <GroupsSection {...props} />
      <PartSection {...props} />
      <DraftsSection {...props} />
      <ChangesSection {...props} />
    </>
  );
}
