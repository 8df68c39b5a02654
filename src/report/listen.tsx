import type { ReactNode } from "react";
import type { Spelled } from "../core/words.ts";
import { totalOf } from "../opinion/map/counts.ts";
import type { Listening } from "../procedures/listen/listen.ts";
import { caveatsOn, labelledMapOf } from "./listen-words.ts";
import { MapSections } from "./map/page.tsx";
import { turnoutInWords } from "./map/words.ts";
import { Section, Table, Tag } from "./parts.tsx";

interface Props {
  outcome: Spelled<Listening>;
  step: string;
}

export function ListeningSections({ outcome, step }: Props): ReactNode {
  const map = labelledMapOf(outcome);
  return (
    <>
      <Section id={`${step}-turnout`} title={<>Who took part {outcome.simulation && <Tag>Simulation</Tag>}</>}>
        {outcome.votes > 0 && <p>{turnoutInWords(outcome)}.</p>}
        {caveatsOn(outcome).map((caveat) => (
          <p key={caveat}>{caveat}</p>
        ))}
      </Section>
      {map.statements > 0 && <MapSections map={map} step={step} />}
    </>
  );
}

/** Nothing if agents alone voted, since the map is then theirs. */
export function AgentVotesSection({ outcome, step }: Props): ReactNode {
  const rows = labelledMapOf(outcome).details.flatMap(({ id, text, state }) => {
    const counts = outcome.agents.tallies[id];
    if (state !== "open" || !counts || totalOf(counts) === 0) return [];
    return [[<bdi key={id}>{text}</bdi>, counts.agree, counts.disagree, counts.pass]];
  });
  if (outcome.simulation || rows.length === 0) return null;
  return (
    <Section
      id={`${step}-agents`}
      title={
        <>
          How the agents voted <Tag>Simulation</Tag>
        </>
      }
    >
      <Table caption="These are no person's votes" head={["Statement", "Agree", "Disagree", "Pass"]} rows={rows} />
    </Section>
  );
}
