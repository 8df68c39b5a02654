import type { ReactNode } from "react";
import { Tag } from "../parts.tsx";
import type { Basis } from "../proceedings/stances.ts";
import type { StakeholderMap } from "./shape.ts";
import { isAllSimulated, MARKS, partyIn } from "./words.ts";

export interface MapProps {
  map: StakeholderMap;
}

export function Marked({ map, basis }: MapProps & { basis: Basis }): ReactNode {
  return MARKS[basis] && !isAllSimulated(map) ? <Tag>{MARKS[basis]}</Tag> : null;
}

/** `basis` is that of what is shown beside the name, if not the party's own. */
export function Who({ map, id, basis }: MapProps & { id: string; basis?: Basis }): ReactNode {
  const party = partyIn(map, id);
  return (
    <>
      <bdi>{party.name}</bdi> <Marked map={map} basis={basis ?? party.basis} />
    </>
  );
}

/** At most so many, evenly spaced, with the first and the last. */
function spaced<T>(items: readonly T[], most: number): T[] {
  if (items.length <= most) return [...items];
  return Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))] as T);
}

export interface Cell {
  sign: string;
  words: string;
  /** Its colour, which only repeats the sign. */
  tone: string;
}

const MOST_COLUMNS = 12;

interface StripProps extends MapProps {
  caption: string;
  moments: readonly number[];
  rows: readonly { key: string; head: ReactNode; cellAt(moment: number): Cell | undefined }[];
}

/** A row for each party or pair, and a column for each moment. */
export function Strip({ map, caption, moments, rows }: StripProps): ReactNode {
  const shown = spaced(moments, MOST_COLUMNS);
  return (
    <>
      <p className="small" dir="auto">
        {caption}
        {shown.length < moments.length && ` ${shown.length} of the ${moments.length} moments are shown.`}
      </p>
      <table className="strip" aria-label={caption}>
        <thead>
          <tr>
            <td />
            {shown.map((moment, at) => (
              <th key={moment} scope="col" aria-label={map.moments[moment]?.title}>
                {at + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, head, cellAt }) => (
            <tr key={key}>
              <th scope="row">{head}</th>
              {shown.map((moment) => {
                const { sign = "", words = "No answer", tone = "none" } = cellAt(moment) ?? {};
                return (
                  <td key={moment} className={tone} title={words}>
                    <span aria-hidden="true">{sign}</span>
                    <span className="unseen">{words}</span>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="small moments">
        {shown.map((moment, at) => (
          <span key={moment}>
            <b>{at + 1}</b> <bdi>{map.moments[moment]?.title}</bdi>
          </span>
        ))}
      </p>
    </>
  );
}
