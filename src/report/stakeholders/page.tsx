import type { ReactNode } from "react";
import { pageOf } from "../page.tsx";
import { More, Notices, Section, Table, Tag } from "../parts.tsx";
import { count, list, people } from "../phrases.ts";
import { POINTS, signed } from "../scenario/words.ts";
import { type MapProps, Marked, Who } from "./parts.tsx";
import { PositionSections } from "./positions.tsx";
import type { Effect, Influence, Party, Pivot, StakeholderMap } from "./shape.ts";
import { STYLE } from "./style.ts";
import { TiesSection } from "./ties.tsx";
import { findingsIn, isAllSimulated, pivotInWords, pullInWords, SIMULATED, valueInWords } from "./words.ts";

const MOST = { first: 6, all: 60 };

function Move({ map, influence }: MapProps & { influence: Influence }): ReactNode {
  const { toward, moved, moves, sole, isTakenUp, example } = influence;
  const matter = map.matters.find(({ id }) => id === example?.matter);
  const others =
    sole === moves
      ? "Nobody else whom they heard stood that way."
      : sole === 0
        ? "Others whom they heard stood that way too."
        : `In ${sole} of them, nobody else whom they heard stood that way.`;
  return (
    <li>
      <p className="lead">
        <Who map={map} id={moved} /> moved toward <Who map={map} id={toward} />
      </p>
      {example && matter && (
        <p className="small">
          On “<bdi>{matter.label}</bdi>”: from <bdi>{valueInWords(matter, example.from)}</bdi> to{" "}
          <bdi>{valueInWords(matter, example.to)}</bdi> (<bdi>{map.moments[example.moment]?.title}</bdi>).
        </p>
      )}
      <p className="small">
        {moves > 1 && `${moves} moves in all. `}
        {others} {isTakenUp && "They also replied to them, named them or used their words."}
      </p>
      {example?.quote && (
        <figure className="quotation">
          <blockquote dir="auto">{example.quote}</blockquote>
          <figcaption>
            <Who map={map} id={toward} /> said this in between
          </figcaption>
        </figure>
      )}
    </li>
  );
}

function InfluenceSection({ map }: MapProps): ReactNode {
  const { influences, unexplained, matters } = map;
  const views = matters.filter(({ isFate }) => !isFate);
  if (!views.some(({ stands }) => stands.some(({ moment }) => moment !== stands[0]?.moment))) return null;
  const listed = (some: Influence[]): ReactNode => (
    <ul className="moves">
      {some.map((one) => (
        <Move key={JSON.stringify([one.toward, one.moved])} map={map} influence={one} />
      ))}
    </ul>
  );
  const rest = influences.slice(MOST.first, MOST.all);
  return (
    <Section
      id="influence"
      title={
        <>
          Who moved whom <Tag>Inference</Tag>
        </>
      }
    >
      <p>
        A move is put down to someone if the mover heard them in between, and came nearer to where they stood. The
        record shows that order of events. It cannot show why anyone changed their mind.
      </p>
      {pullInWords(map).map((line) => (
        <p key={line}>{line}</p>
      ))}
      {influences.length === 0 ? (
        <p className="lead">Nobody shown here moved toward someone whom they had heard.</p>
      ) : (
        listed(influences.slice(0, MOST.first))
      )}
      {rest.length > 0 && <More summary={`${rest.length} more`}>{listed(rest)}</More>}
      {unexplained > 0 && <p>{count(unexplained, "move was", "moves were")} toward nobody whom the mover had heard.</p>}
    </Section>
  );
}

function EffectsSection({ map }: MapProps): ReactNode {
  const { effects } = map;
  if (effects.length === 0) return null;
  const table = (caption: string, some: Effect[]): ReactNode => (
    <Table
      caption={caption}
      head={["The actions of", "Moved", "Under", "Points"]}
      rows={some.map(({ by, on, option, points }) => [
        <Who key="by" map={map} id={by} />,
        <Who key="on" map={map} id={on} />,
        <bdi key="option">{option}</bdi>,
        signed(points),
      ])}
    />
  );
  const rest = effects.slice(2 * MOST.first, MOST.all);
  const left = effects.length - 2 * MOST.first;
  return (
    <Section id="effects" title="Whose actions moved whom">
      <p>
        The scenario was worked out again by the brief's formulas, with one stakeholder always waiting. The difference
        is what its actions did to each of the others. {POINTS}
      </p>
      {table("The largest effects", effects.slice(0, 2 * MOST.first))}
      {rest.length > 0 && (
        <More summary={`${rest.length}${rest.length < left ? ` of ${left}` : ""} more`}>
          {table("Smaller effects", rest)}
        </More>
      )}
    </Section>
  );
}

function Decision({ map, pivot }: MapProps & { pivot: Pivot }): ReactNode {
  const { title, rule, result, basis, parties, notes } = pivot;
  const hows = [...new Set(parties?.map(({ how }) => how))];
  return (
    <>
      <h3>
        <bdi>{title}</bdi> <Marked map={map} basis={basis} />
      </h3>
      <p>
        {rule}. <bdi>{result}</bdi>
      </p>
      {parties?.length === 0 && <p className="lead">{pivotInWords(map, pivot)}</p>}
      {hows.map((how) => (
        <p key={how} className="pivotal">
          <span className="lead">
            {parties
              ?.filter((one) => one.how === how)
              .map(({ party }, at) => (
                <span key={party}>
                  {at > 0 && " · "}
                  <Who map={map} id={party} basis={basis === "person" ? basis : undefined} />
                </span>
              ))}
          </span>
          <br />
          <bdi>{how}</bdi>
        </p>
      ))}
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </>
  );
}

function described({ kind, size, basis, members }: Party): string {
  if (kind === "delegate") return "A model that spoke for a group, from what its members wrote or voted";
  if (kind === "simulated") return "A seat played by a model or a script";
  if (kind === "person") return basis === "guess" ? "A real person, with a proxy's guesses" : "A real person";
  const who = basis === "simulated" ? count(size, "simulated seat") : people(size);
  return `${who}${basis === "guess" ? ", with proxies' guesses" : ""}${members ? `: ${list(members)}` : ""}`;
}

/** One page that needs no other file, and runs no script. */
export function renderStakeholders(map: StakeholderMap): string {
  const notices = [
    map.notice ?? [],
    isAllSimulated(map) ? SIMULATED : [],
    map.isPrivate ? "This copy shows how people answered in private. Do not hand it out." : [],
  ].flat();
  const points = (lines: readonly string[]): ReactNode => (
    <ul className="points">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
  return pageOf(
    `Stakeholders: ${map.question}`,
    <>
      <header>
        <p className="kicker">Folkmoot stakeholder map</p>
        <h1 dir="auto">{map.question}</h1>
        <Notices notices={notices} />
        {points(findingsIn(map))}
      </header>
      <main>
        <PositionSections map={map} />
        <TiesSection map={map} />
        <InfluenceSection map={map} />
        <EffectsSection map={map} />
        {map.pivots.length > 0 && (
          <Section id="pivotal" title="Who is pivotal">
            <p>A party is pivotal if it could have changed the result alone, with everyone else doing as they did.</p>
            {map.pivots.map((pivot) => (
              <Decision key={`${pivot.step} ${pivot.title}`} map={map} pivot={pivot} />
            ))}
          </Section>
        )}
        {map.parties.length > 0 && (
          <Section id="parties" title="Who is on this map">
            <dl>
              {map.parties.map((party) => (
                <div key={party.id}>
                  <dt>
                    <bdi>{party.name}</bdi>
                  </dt>
                  <dd>{described(party)}</dd>
                </div>
              ))}
            </dl>
          </Section>
        )}
        <Section id="limits" title="What this map cannot show">
          {points(map.limits)}
          <p className="small">Made from the record alone, with no model. The record's head: {map.head}</p>
        </Section>
      </main>
    </>,
    { style: STYLE },
  );
}
