import type { ReactNode } from "react";
import type { Picture } from "../../src/rooms/shapes/seat.ts";
import { call } from "./api.ts";
import { percent, plural, t, worded } from "./language.ts";
import { useLive } from "./live.ts";
import { numbered } from "./parts.tsx";
import { SourceTag } from "./post.tsx";
import { Translatable } from "./translatable.tsx";

type Voted = Picture["common"][number];
type Place = readonly [number, number, ...number[]];

const [WIDTH, HEIGHT, MARGIN] = [360, 280, 34];
/** A circle, a square, a triangle, a diamond, a cross and a wedge, so that colour is not the only sign of a group. */
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.5-3.5h7v7h-7z",
  "M0-5 4.6 3.5h-9.2z",
  "M0-5 5 0 0 5-5 0z",
  "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
  "M0 5 4.6-3.5h-9.2z",
];

function Mark({ group, at }: { group: number; at: Place }): ReactNode {
  const index = group % SHAPES.length;
  const className = group < 0 ? "ungrouped" : `group-${index}`;
  return <path className={className} d={SHAPES[Math.max(index, 0)]} transform={`translate(${at[0]} ${at[1]})`} />;
}

/** One scale for both axes, so that distances can be compared. */
function fitted(places: readonly Place[]): (place: Place) => [number, number] {
  const spanOf = (axis: 0 | 1): [number, number] => {
    const values = places.map((place) => place[axis]);
    return [(Math.min(...values) + Math.max(...values)) / 2, Math.max(...values) - Math.min(...values) || 1];
  };
  const [[x, across], [y, down]] = [spanOf(0), spanOf(1)];
  const scale = Math.min((WIDTH - 2 * MARGIN) / across, (HEIGHT - 2 * MARGIN) / down);
  return (place) => [WIDTH / 2 + (place[0] - x) * scale, HEIGHT / 2 - (place[1] - y) * scale];
}

/** People who voted just alike would hide each other, so they are fanned out as a sunflower's seeds are. */
function fanned(places: readonly Place[]): [number, number][] {
  const counts = new Map<string, number>();
  return places.map(([x, y]) => {
    const cell = `${Math.round(x / 8)} ${Math.round(y / 8)}`;
    const rank = counts.get(cell) ?? 0;
    counts.set(cell, rank + 1);
    const radius = Math.min(6 * Math.sqrt(rank), MARGIN - 10);
    return [x + radius * Math.cos(rank * 2.4), y + radius * Math.sin(rank * 2.4)];
  });
}

function Plot({ picture: { dots, groups, you } }: { picture: Picture }): ReactNode {
  const at = fitted([...dots, ...groups.map(({ centre }) => centre), ...(you ? [you.place] : [])]);
  const here = you && at(you.place);
  return (
    <svg
      className="map"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t("A map of opinion. The text below says what it shows.")}
    >
      {numbered(fanned(dots.map(at))).map(([index, place]) => (
        <Mark key={index} group={dots[index]?.[2] ?? -1} at={place} />
      ))}
      {groups.map(({ name, centre }) => (
        <text key={name} className="name" x={at(centre)[0]} y={at(centre)[1] - 20}>
          {groupName(name)}
        </text>
      ))}
      {here && (
        <g className="you">
          <circle cx={here[0]} cy={here[1]} r={9} />
          <text x={Math.min(Math.max(here[0], 55), WIDTH - 55)} y={here[1] + 29}>
            {t("You are here")}
          </text>
        </g>
      )}
    </svg>
  );
}

function sharesOf({ agree, disagree, pass }: Voted["all"]): string {
  const n = agree + disagree + pass;
  if (n === 0) return t("No votes yet");
  const shares = { agree: percent(agree / n), disagree: percent(disagree / n) };
  return plural(
    n,
    "{agree} agree, {disagree} disagree ({n} vote)",
    "{agree} agree, {disagree} disagree ({n} votes)",
    shares,
  );
}

interface StatementsProps {
  room?: string;
  statements: readonly Voted[];
  groups: Picture["groups"];
}

function Statements({ room, statements, groups }: StatementsProps): ReactNode {
  return statements.map(({ id, text, source, all, byGroup }) => {
    const words = (
      <p className="words" dir="auto">
        {text}
      </p>
    );
    return (
      <div key={id} className="voted">
        <SourceTag source={source} />
        {room === undefined ? (
          words
        ) : (
          <Translatable room={room} post={id}>
            {words}
          </Translatable>
        )}
        <ul className="small plain">
          <li>
            {t("Everyone")}: {sharesOf(all)}
          </li>
          {groups.map(({ name }, index) => {
            const counts = byGroup[index];
            return counts && <li key={name}>{`${groupName(name)}: ${sharesOf(counts)}`}</li>;
          })}
        </ul>
      </div>
    );
  });
}

function groupName(called: string): string {
  const [, name] = /^Group (\w+)$/.exec(called) ?? [];
  return name === undefined ? called : t("Group {name}", { name });
}

function whereYouAre({ you, groups }: Picture): string {
  if (!you) return t("Vote on a few more statements to see where you are.");
  if (you.group !== null) return t("You are here: you vote most like {group}.", { group: groupName(you.group) });
  return groups.length > 0 ? t("You are on the map, but in no group yet.") : t("You are on the map.");
}

/** With `room`, its statements can be translated. The facilitator's picture has tallies, and no place of their own. */
function MapView({ picture, room }: { picture: Picture; room?: string }): ReactNode {
  const { people, votes, agentVotes, finding, groups, dots, common, divisive } = picture;
  return (
    <div className="picture">
      {picture.stalled && <p className="notice">{t("The map is not being updated just now. Every vote is kept.")}</p>}
      {dots.length > 0 && <Plot picture={picture} />}
      {!picture.tallies && <p className="lead">{whereYouAre(picture)}</p>}
      <p className="small">
        {plural(people, "{n} person", "{n} people")} · {plural(votes, "{n} vote", "{n} votes")}.{" "}
        {dots.length > 0 && t("Each mark is a person. People who vote alike are close together.")}{" "}
        {agentVotes > 0 && t("Votes by agents, which are left out: {n}.", { n: agentVotes })}
      </p>
      {finding === "none" && <p>{t("No distinct groups have appeared so far.")}</p>}
      {finding === "loose" && <p>{t("These groups are loose: many people are between them.")}</p>}
      {groups.map(({ name, size, stands }, index) => (
        <details key={name}>
          <summary>
            <svg className="key" viewBox="-6 -6 12 12" aria-hidden="true">
              <Mark group={index} at={[0, 0]} />
            </svg>
            {groupName(name)} · {plural(size, "{n} person", "{n} people")}
          </summary>
          {stands.length === 0 && <p>{t("No statement sets this group apart yet.")}</p>}
          {stands.map((stand) => (
            <div key={stand.id}>
              <p className="label">
                {stand.side === "agree" ? t("Agrees more than others do") : t("Disagrees more than others do")}
              </p>
              <Statements room={room} statements={[stand]} groups={groups} />
            </div>
          ))}
        </details>
      ))}
      {common.length > 0 && (
        <details open>
          <summary>{t("Common ground")}</summary>
          <Statements room={room} statements={common} groups={groups} />
        </details>
      )}
      {divisive.length > 0 && (
        <details>
          <summary>{t("What divides people")}</summary>
          <Statements room={room} statements={divisive} groups={groups} />
        </details>
      )}
    </div>
  );
}

export function LiveMap({ room, task }: { room: string; task: string }): ReactNode {
  const load = (): Promise<Picture> => call("GET /api/rooms/{room}/map", { params: { room }, query: { task } });
  const { data, failure } = useLive(room, load, { topic: "map", spread: ({ people }) => 400 + people * 10 });
  if (data) return <MapView picture={data} room={room} />;
  return <p role="status">{failure ? worded(failure.error) : t("Loading…")}</p>;
}
