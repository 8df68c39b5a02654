import type { ReactNode } from "react";
import { Facts, Section } from "../parts.tsx";
import { count, list, people } from "../phrases.ts";
import { Cards, Others, Reference, useSheet, Wording } from "./statements.tsx";
import { type Entry, figure, majoritiesOf, sideInWords } from "./words.ts";

const TYPICAL = 3;

export function BridgingSection(): ReactNode {
  const { map, anchor } = useSheet();
  return (
    <Section id={anchor("bridging")} title="Common ground">
      {map.bridging.length > 0 ? (
        <p>
          These statements bridge the groups: most of every group agree, even at the low end of its interval. The
          strongest comes first.
        </p>
      ) : (
        <p>
          No statement clearly wins a majority in every group. A group may object, or may have cast too few votes to
          tell.{map.groupAware.length > 0 && " These come closest."}
        </p>
      )}
      <Cards ids={map.bridging.length > 0 ? map.bridging : map.groupAware.slice(0, TYPICAL)} />
    </Section>
  );
}

export function MajoritySection(): ReactNode {
  const { map, entries, anchor } = useSheet();
  const sides = (["agree", "disagree"] as const)
    .map((side) => ({ side, ids: majoritiesOf(map, side, entries).map(({ id }) => id) }))
    .filter(({ ids }) => ids.length > 0);
  return (
    <Section id={anchor("majority")} title="Majority views">
      <p>
        {sides.length > 0
          ? "These count everyone together, so a large group can carry them over a smaller one."
          : "No statement has a clear majority for it or against it. Opinion is split, or there are too few votes to tell."}
      </p>
      {sides.map(({ side, ids }) => (
        <div key={side}>
          <h3>Most {side}</h3>
          <Cards ids={ids} />
        </div>
      ))}
    </Section>
  );
}

export function QuietSection(): ReactNode {
  const { map, anchor } = useSheet();
  const columns = ({ id }: Entry) =>
    map.quietMajorities
      .filter(({ statement }) => statement === id)
      .flatMap(({ quiet, writers }) => [
        { name: "Wrote nothing", shares: quiet },
        { name: "Wrote a statement", shares: writers },
      ]);
  return (
    <Section id={anchor("quiet")} title="Quiet majorities">
      <p>People who voted and wrote nothing are easy to overlook. They widely agree with these statements.</p>
      <Cards ids={map.quietMajorities.map(({ statement }) => statement)} columns={columns} />
    </Section>
  );
}

export function DivisiveSection(): ReactNode {
  const { map, anchor } = useSheet();
  return (
    <Section id={anchor("divisive")} title="What divides people">
      <p>
        Each of these statements has a real share of its votes on each side.
        {map.groups.length > 0 && " A vote on one says much about where a person stands on the map."}
      </p>
      <Cards ids={map.divisive} />
    </Section>
  );
}

export function TopicsSection(): ReactNode {
  const { map, entries, anchor } = useSheet();
  return (
    <Section id={anchor("topics")} title="Topics">
      <p>
        A model sorted the statements by their meaning, and each topic is named by the words that mark it out. Votes
        play no part in this. The most typical statements come first.
      </p>
      {Array.from((map.topics ?? []).entries(), ([index, { name, statements }]) => (
        <div key={index} className="topic">
          <h3>
            <bdi>{name}</bdi> <span className="small">{count(statements.length, "statement")}</span>
          </h3>
          <ul>
            {statements
              .slice(0, TYPICAL)
              .flatMap((id) => entries.get(id) ?? [])
              .map((entry) => (
                <li key={entry.id}>
                  <Reference entry={entry} /> <Wording entry={entry} />{" "}
                  <span className="small">{sideInWords(entry.all, "agree")}</span>
                </li>
              ))}
          </ul>
          <Others ids={statements.slice(TYPICAL)} />
        </div>
      ))}
    </Section>
  );
}

const HABITS = { agree: "agreed with", disagree: "disagreed with", pass: "passed on" };

export function StraightLinersSection(): ReactNode {
  const { map, anchor } = useSheet();
  const habits = Object.entries(HABITS).flatMap(([habit, did]) => {
    const { length } = map.straightLiners.filter(({ vote }) => vote === habit);
    return length > 0 ? [`${figure(length)} ${did} nearly everything`] : [];
  });
  return (
    <Section
      id={anchor("straight-liners")}
      title={habits.length > 0 ? "People who gave one answer throughout" : "People who were set aside"}
    >
      {habits.length > 0 && (
        <p>
          Of {people(map.participants)}, {list(habits)}. They may mean it, or they may not have read the statements.
          Enough of them can look like a group.
        </p>
      )}
      {map.setAside.length > 0 ? (
        <p>
          The facilitator set aside {people(map.setAside.length)}. Their votes stay in the data, and are left out of the
          map and of the counts on this page.
        </p>
      ) : (
        <p>
          Their votes are counted here. To see the findings without them, make the map again with{" "}
          <code>--set-aside-straight-liners</code>.
        </p>
      )}
    </Section>
  );
}

export function MethodSection({ notes }: { notes: readonly string[] }): ReactNode {
  const { anchor } = useSheet();
  return (
    <Section id={anchor("method")} title="How the map was made">
      <p>
        Every number comes from the votes, and none from a model. A person's last vote on a statement is the one that
        counts. The findings describe those who took part, who need not be like those who did not.
      </p>
      <Facts facts={Object.entries(METHOD)} />
      {notes.length > 0 && (
        <>
          <h3>Notes on this data</h3>
          <ul>
            {[...new Set(notes)].map((note) => (
              <li key={note} dir="auto">
                {note}
              </li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}

const METHOD = {
  "The map":
    "The two directions in which votes differ most (principal components), as in Pol.is. People who cast few votes are moved outwards to make up for it.",
  Groups:
    "People who vote alike (k-means). The search can use more directions than the map shows, so groups may overlap on it. Distinctness is the mean silhouette. “Everyone” also counts people who cast too few votes to be placed in a group.",
  Stability: "How much of a group comes together again when the voters are drawn afresh at random, and grouped again.",
  "Shuffled votes":
    "Each statement keeps its votes, which are dealt out at random among its voters. Any pattern left is chance.",
  Intervals:
    "“62% (48–74)” means that 62 in 100 of the votes went that way, and that with so many votes the true share is likely to lie between 48 and 74 in 100. These are 95% Wilson intervals. They make no allowance for picking the strongest of many statements.",
};
