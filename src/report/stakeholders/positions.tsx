import type { ReactNode } from "react";
import { groupBy } from "../../maths/lists.ts";
import { More, Section } from "../parts.tsx";
import { count } from "../phrases.ts";
import { place } from "../plot-parts.tsx";
import { sideOf } from "../proceedings/matters.ts";
import { type Cell, type MapProps, Strip, Who } from "./parts.tsx";
import type { Stand, Topic } from "./shape.ts";
import { partyIn, signed, valueInWords } from "./words.ts";

const MOST = { first: 5, all: 40 };

type MatterProps = MapProps & { matter: Topic };

/** Each party's stands, in the order of the parties. */
function coursesIn({ map, matter }: MatterProps): [string, Stand[]][] {
  const byParty = groupBy(matter.stands, ({ party }) => party);
  return map.parties.flatMap(({ id }) => (byParty.has(id) ? [[id, byParty.get(id) as Stand[]]] : []));
}

const momentsOf = ({ stands }: Topic): number[] => [...new Set(stands.map(({ moment }) => moment))];

const across = ({ value }: Stand): string => place(50 + 50 * Number(value));

function Position({ map, matter }: MatterProps): ReactNode {
  const { ends, label } = matter;
  const moments = momentsOf(matter);
  return (
    <figure className="stands">
      <figcaption>
        <strong dir="auto">{label}</strong>
        {moments.length === 1 && map.moments[moments[0] as number]?.title}
      </figcaption>
      {ends && (
        <div className="row" aria-hidden="true">
          <span />
          <span className="ends">
            <bdi>{ends[0]}</bdi>
            <bdi>{ends[1]}</bdi>
          </span>
        </div>
      )}
      {coursesIn({ map, matter }).map(([id, course]) => {
        const [first, last] = [course[0], course.at(-1)] as [Stand, Stand];
        const hasMoved = first.value !== last.value;
        const words = `${valueInWords(matter, last.value)}${hasMoved ? `; at first: ${valueInWords(matter, first.value)}` : ""}`;
        return (
          <div key={id} className="row">
            <span>
              <Who map={map} id={id} basis={last.basis} />
              {ends && (
                <span className="figures">
                  {words}
                  {partyIn(map, id).kind === "group" &&
                    ` · ${count(last.answers, last.basis === "guess" ? "guess" : "answer", last.basis === "guess" ? "guesses" : "answers")}`}
                </span>
              )}
            </span>
            {ends ? (
              <svg aria-hidden="true" className={last.basis}>
                <line x2="100%" y1="50%" y2="50%" className="axis" />
                <line x1="50%" x2="50%" y2="100%" className="axis" />
                {hasMoved && <line x1={across(first)} x2={across(last)} y1="50%" y2="50%" className="way" />}
                {hasMoved && <circle cx={across(first)} cy="50%" r="4.5" className="first" />}
                <circle cx={across(last)} cy="50%" r="6.5" className="last" />
              </svg>
            ) : (
              <span dir="auto">{words}</span>
            )}
          </div>
        );
      })}
    </figure>
  );
}

function Course({ map, matter }: MatterProps): ReactNode {
  const picks = [...new Set(matter.stands.flatMap(({ value }) => (typeof value === "string" ? value : [])))];
  const letterOf = (pick: string): string =>
    picks.length <= 26 ? String.fromCharCode(65 + picks.indexOf(pick)) : String(picks.indexOf(pick) + 1);
  const cellOf = ({ value }: Stand): Cell => ({
    words: valueInWords(matter, value),
    ...(typeof value === "string"
      ? { sign: letterOf(value), tone: `pick-${picks.indexOf(value) % 4}` }
      : {
          sign: signed(value).replace(".0", "").replace("0.", "."),
          tone: ["low", "middle", "high"][Number(sideOf(value)) + 1] as string,
        }),
  });
  const key = matter.ends
    ? `−1 is “${matter.ends[0]}”, and +1 is “${matter.ends[1]}”.`
    : `${picks.map((pick) => `${letterOf(pick)}: ${pick}`).join(". ")}.`;
  const rows = coursesIn({ map, matter }).map(([id, course]) => ({
    key: id,
    head: <Who map={map} id={id} basis={course.at(-1)?.basis} />,
    cellAt(moment: number): Cell | undefined {
      const stand = course.find((one) => one.moment === moment);
      return stand && cellOf(stand);
    },
  }));
  return (
    <>
      <h3 dir="auto">{matter.label}</h3>
      <Strip map={map} caption={key} moments={momentsOf(matter)} rows={rows} />
    </>
  );
}

function Several({ map, matters, Each }: MapProps & { matters: Topic[]; Each: typeof Position }): ReactNode {
  const drawn = (some: Topic[]): ReactNode => some.map((matter) => <Each key={matter.id} map={map} matter={matter} />);
  const rest = matters.slice(MOST.first, MOST.all);
  return (
    <>
      {drawn(matters.slice(0, MOST.first))}
      {rest.length > 0 && <More summary={count(rest.length, "more matter")}>{drawn(rest)}</More>}
      {matters.length > MOST.all && <p className="small">The other {matters.length - MOST.all} are in the JSON.</p>}
    </>
  );
}

export function PositionSections({ map }: MapProps): ReactNode {
  const repeated = map.matters.filter((matter) => momentsOf(matter).length > 1);
  // A first and a last stand are shown among the positions.
  const followed = repeated.filter((matter) => momentsOf(matter).length > 2);
  if (map.matters.length === 0) return null;
  return (
    <>
      <Section id="positions" title="Positions">
        <p>
          Where each party last stood{map.matters.length > 1 && ", with the most divisive matters first"}.
          {repeated.some(({ ends }) => ends) && " A small ring shows where it began."}
          {map.parties.some(({ kind }) => kind === "group") &&
            " A group stands at its mean, or at what most of it picked."}
        </p>
        <Several map={map} matters={map.matters} Each={Position} />
      </Section>
      {followed.length > 0 && (
        <Section id="course" title="Positions over time">
          <Several map={map} matters={followed} Each={Course} />
        </Section>
      )}
    </>
  );
}
