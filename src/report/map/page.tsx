import type { ReactNode } from "react";
import type { OpinionMap } from "../../opinion/map/shape.ts";
import { type Extras, pageOf } from "../page.tsx";
import { Section } from "../parts.tsx";
import {
  BridgingSection,
  DivisiveSection,
  MajoritySection,
  MethodSection,
  QuietSection,
  StraightLinersSection,
  TopicsSection,
} from "./findings.tsx";
import { GroupsSection, type Portrait, TrustSection } from "./groups.tsx";
import { layoutOf } from "./layout.ts";
import { ListSection } from "./list.tsx";
import { PictureSection } from "./picture.tsx";
import { MAP_SCRIPT } from "./script.ts";
import { lookOf, Reference, Sheets, useSheet } from "./statements.tsx";
import { MAP_STYLE } from "./style.ts";
import { claimsOf } from "./summary.ts";
import { type Entry, entriesOf, turnoutInWords } from "./words.ts";

/** What a page that holds `MapSections` must pass to `pageOf`, once however many maps it has. */
export const MAP_EXTRAS: Required<Extras> = { style: MAP_STYLE, script: MAP_SCRIPT };

function SummarySection(): ReactNode {
  const { map, entries, anchor } = useSheet();
  const claims = claimsOf(map, entries);
  return (
    <Section id={anchor("summary")} title="What the votes show">
      <ul className="claims">
        {claims.map(({ section, headline, remark, example, group }) => (
          <li key={headline}>
            <p className={group === undefined ? undefined : lookOf(group)}>
              <b>
                <a href={`#${anchor(section)}`}>{headline}</a>
              </b>{" "}
              {remark}
              {example && (
                <>
                  {example.lead} <Reference entry={example.statement}>statement {example.statement.label}</Reference>
                  {example.statement.text ? ":" : "."}
                </>
              )}
            </p>
            {example?.statement.text && <blockquote dir="auto">{example.statement.text}</blockquote>}
            {example && <p className="small">{example.counts}</p>}
          </li>
        ))}
      </ul>
      {claims.some(({ example }) => example) && (
        <p className="small">
          Counts are of those who voted on the statement. Figures in brackets are 95% intervals: the fewer the votes,
          the wider the range.
        </p>
      )}
    </Section>
  );
}

interface Props {
  map: OpinionMap;
  /** Every anchor begins with this. */
  step: string;
  portraits?: readonly Portrait[];
  notes?: readonly string[];
}

export function MapSections({ map, step, portraits = [], notes = [] }: Props): ReactNode {
  const anchor = (name: string): string => `${step}-${name}`;
  const isDrawn = map.people.x.some((x) => x !== map.people.x[0]);
  const layout = isDrawn ? layoutOf(map) : null;
  const placeOf = ({ state, place }: Entry) => (state === "open" ? layout?.project(place).join(" ") : undefined);
  const hasStraightLiners = map.straightLiners.length + map.setAside.length > 0;
  const all: [name: string, label: string, section: ReactNode][] = [
    ["trust", "How far to trust the groups", <TrustSection key="trust" />],
    ["picture", "The map", layout && <PictureSection key="picture" layout={layout} />],
    ["groups", "The groups", map.groups.length > 0 && <GroupsSection key="groups" portraits={portraits} />],
    ["bridging", "Common ground", map.groups.length > 1 && <BridgingSection key="bridging" />],
    ["majority", "Majority views", <MajoritySection key="majority" />],
    ["quiet", "Quiet majorities", map.quietMajorities.length > 0 && <QuietSection key="quiet" />],
    ["divisive", "What divides people", map.divisive.length > 0 && <DivisiveSection key="divisive" />],
    ["topics", "Topics", Boolean(map.topics?.length) && <TopicsSection key="topics" />],
    [
      "straight-liners",
      map.straightLiners.length > 0 ? "One answer throughout" : "Set aside",
      hasStraightLiners && <StraightLinersSection key="straight" />,
    ],
    ["method", "Method and notes", <MethodSection key="method" notes={notes} />],
    ["statements", "Every statement", <ListSection key="statements" placeOf={placeOf} />],
  ];
  const sections = all.filter(([, , section]) => section);
  return (
    <Sheets value={{ map, entries: entriesOf(map), anchor }}>
      <div className="map">
        <SummarySection />
        <nav aria-label={`Contents of ${step}`}>
          <ul>
            {sections.map(([name, label]) => (
              <li key={name}>
                <a href={`#${anchor(name)}`}>{label}</a>
              </li>
            ))}
          </ul>
        </nav>
        {sections.map(([, , section]) => section)}
      </div>
    </Sheets>
  );
}

/** One file that needs no other, and reads in full without its script. */
export function renderMap(map: OpinionMap, { notes, portraits }: Pick<Props, "notes" | "portraits">): string {
  const title = map.topic || "Opinion map";
  return pageOf(
    title,
    <>
      <header>
        <p className="kicker">Folkmoot opinion map</p>
        <h1 dir="auto">{title}</h1>
        <p className="small">
          {turnoutInWords(map)}. {notes && notes.length > 0 && <a href="#map-method">Read the notes on this data.</a>}
        </p>
      </header>
      <main>
        <MapSections map={map} step="map" portraits={portraits} notes={notes} />
      </main>
    </>,
    MAP_EXTRAS,
  );
}
