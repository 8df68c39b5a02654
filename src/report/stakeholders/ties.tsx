import type { ReactNode } from "react";
import { ranked } from "../../maths/lists.ts";
import { More, Section, Table } from "../parts.tsx";
import { percent } from "../phrases.ts";
import { type Cell, type MapProps, Strip, Who } from "./parts.tsx";
import type { Bond, StakeholderMap, Tie } from "./shape.ts";
import { BONDS, nameOf, shiftsIn } from "./words.ts";

const MOST = { drawn: 16, followed: 15, listed: 120 };
const RADIUS = 84;

const CELLS: Record<Bond, Omit<Cell, "words">> = {
  allied: { sign: "=", tone: "high" },
  opposed: { sign: "×", tone: "low" },
  mixed: { sign: "~", tone: "middle" },
};

/** Allies side by side. */
function ringOf({ alliances, parties, ties }: StakeholderMap): string[] {
  const tied = new Set(ties.flatMap(({ between }) => between));
  return [...new Set([...alliances.flat(), ...parties.map(({ id }) => id)])].filter((id) => tied.has(id));
}

function Web({
  map,
  ring,
  title,
  bondOf,
}: MapProps & { ring: string[]; title: string; bondOf(tie: Tie): Bond | undefined }): ReactNode {
  const placeOf = (id: string): [number, number] => {
    const angle = (2 * Math.PI * ring.indexOf(id)) / ring.length - (ring.length === 2 ? Math.PI / 2 : 0);
    return [Math.round(RADIUS * Math.sin(angle)), Math.round(-RADIUS * Math.cos(angle))];
  };
  const drawn = map.ties.filter(({ between }) => between.every((id) => ring.includes(id)));
  const counted = (bond: Bond): number => drawn.filter((tie) => bondOf(tie) === bond).length;
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <svg
        viewBox={ring.length === 2 ? "-100 -20 200 40" : "-100 -100 200 200"}
        role="img"
        aria-label={`${title}. Allied pairs: ${counted("allied")}. Opposed pairs: ${counted("opposed")}.`}
      >
        {(["mixed", "opposed", "allied"] as const).flatMap((bond) =>
          drawn
            .filter((tie) => bondOf(tie) === bond)
            .map(({ between }) => {
              const [[x1, y1], [x2, y2]] = [placeOf(between[0]), placeOf(between[1])];
              return <line key={JSON.stringify(between)} {...{ x1, y1, x2, y2 }} className={bond} />;
            }),
        )}
        {ring.map((id, at) => (
          <g key={id} transform={`translate(${placeOf(id).join(" ")})`}>
            <title>{nameOf(map, id)}</title>
            <circle r="11" />
            <text dy=".35em">{at + 1}</text>
          </g>
        ))}
      </svg>
    </figure>
  );
}

function Pair({ map, tie: { between } }: MapProps & { tie: Tie }): ReactNode {
  return (
    <>
      <Who map={map} id={between[0]} /> and <Who map={map} id={between[1]} />
    </>
  );
}

export function TiesSection({ map }: MapProps): ReactNode {
  const { ties } = map;
  if (ties.length === 0) return null;
  const all = ringOf(map);
  const ring = all.slice(0, MOST.drawn);
  const shifts = shiftsIn(map);
  const changing = ties.filter(({ course }) => course.some(({ bond }) => bond !== course[0]?.bond));
  const followed = ranked(changing, (tie) => Number(shifts.includes(tie))).slice(0, MOST.followed);
  const moments = [...new Set(followed.flatMap(({ course }) => course.map(({ moment }) => moment)))].sort(
    (a, b) => a - b,
  );
  const rows = followed.map((tie) => ({
    key: JSON.stringify(tie.between),
    head: <Pair map={map} tie={tie} />,
    cellAt(moment: number): Cell | undefined {
      const bond = tie.course.find((one) => one.moment === moment)?.bond;
      return bond && { ...CELLS[bond], words: BONDS[bond] };
    },
  }));
  const listed = ties
    .slice(0, MOST.listed)
    .map((tie) => [
      <Pair key="pair" map={map} tie={tie} />,
      BONDS[tie.bond],
      tie.same,
      tie.opposite,
      percent(tie.chance),
    ]);
  return (
    <Section id="ties" title="Alliances and conflicts">
      <p>
        Two parties are allied if they took the same side at least three times in four, and opposed if less than half
        the time. Being undecided counts for neither. It shows who agreed, not who worked together.
      </p>
      <p className="small key">
        {(["allied", "opposed", "mixed"] as const).map((bond) => (
          <span key={bond}>
            <svg width="36" height="10" aria-hidden="true">
              <line x2="36" y1="5" y2="5" className={bond} />
            </svg>{" "}
            {BONDS[bond]}
          </span>
        ))}
      </p>
      <div className="webs">
        {changing.length > 0 && (
          <Web {...{ map, ring }} title="When they first met" bondOf={({ course }) => course[0]?.bond} />
        )}
        <Web
          {...{ map, ring }}
          title={changing.length > 0 ? "By their last word" : "On the whole"}
          bondOf={({ bond }) => bond}
        />
        <ol className="small">
          {ring.map((id) => (
            <li key={id}>
              <Who map={map} id={id} />
            </li>
          ))}
        </ol>
      </div>
      {all.length > ring.length && (
        <p className="small">
          {ring.length} of the {all.length} parties are drawn.
        </p>
      )}
      {followed.length > 0 && (
        <>
          <h3>
            Pairs whose tie changed{changing.length > followed.length && ` (${followed.length} of ${changing.length})`}
          </h3>
          <Strip
            map={map}
            caption="= is allied, × is opposed, and ~ is mixed, on what was asked at that moment."
            moments={moments}
            rows={rows}
          />
        </>
      )}
      <More summary={ties.length > listed.length ? `${listed.length} of the ${ties.length} pairs` : "Every pair"}>
        <Table
          caption="How often each pair took the same side"
          head={["Pair", "Tie", "Same side", "Opposite sides", "As lopsided by chance"]}
          rows={listed}
        />
      </More>
    </Section>
  );
}
