import { type ReactNode, useContext } from "react";
import type { Drawing } from "../choice/sortition/shape.ts";
import { groupBy } from "../maths/lists.ts";
import { type Extras, pageOf } from "./page.tsx";
import {
  chanceInWords,
  chancesInDraw,
  drawnInWords,
  fairnessInWords,
  impossibleInWords,
  seedInWords,
  whyInWords,
} from "./panel-words.ts";
import { Bar, More, Name, Seats, Section, Table } from "./parts.tsx";
import { people, percent } from "./phrases.ts";

export interface DrawResult extends Drawing {
  seed: number;
  isSeedDefault: boolean;
  /** A hash of the people's ids, values and households, the quotas and the size. */
  fingerprint: string;
  /** Where ids are row numbers, a hash that shows whether the rows have moved. */
  rowsDigest: string | null;
  householdColumns: string[];
  notes: string[];
}

export const PANEL_EXTRAS: Extras = {
  style: `
.drawn { display: flex; flex-wrap: wrap; gap: .4rem; list-style: none; margin: 1rem 0; padding: 0 }
.drawn li { margin: 0; padding: .15rem .6rem; background: var(--wash); border: 1px solid var(--rule); border-radius: 3px }
.quotas table { table-layout: fixed; margin-bottom: 1.6rem } .quotas td { white-space: normal }
.quotas caption { font-size: 1rem; font-weight: 600; color: var(--ink) }
.quotas thead th:nth-child(2), .quotas thead th:nth-child(5) { width: 14% }
.quotas .gauge, .spread .gauge { margin: 0 } .quotas .track { margin-top: .35rem }
.spread { margin: 1rem 0 } .spread dl { margin: .4rem 0 }
.spread dl div, .spread .gauge { display: grid; align-items: center; gap: .75rem; border: 0 }
.spread dl div { grid-template-columns: 8rem 1fr; padding: .15rem 0; font-size: .875rem }
.spread .gauge { grid-template-columns: 1fr 5.6rem }
@media screen and (max-width: 36rem) {
  .quotas tbody tr { display: grid; grid-template-columns: 1fr 1fr; gap: .1rem 1rem }
  .quotas tbody th { grid-column: 1 / -1; font-weight: 600 } .quotas td { margin: 0 }
  .quotas td:last-child { grid-area: 2 / 2 } .quotas .track { margin-top: 0 }
  .spread dl div { grid-template-columns: 6.6rem 1fr; gap: .4rem }
}
`,
};

const EDGES = [0, 0.1, 0.2, 0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 30, 50, 75, 100];

/** The bands widen as they rise, since most chances are small and a few are large. */
function bandsOf(chances: readonly number[]): { label: string; count: number }[] {
  const points = chances.map((chance) => Number((100 * chance).toFixed(4)));
  const band = (label: string, test: (one: number) => boolean) => ({ label, count: points.filter(test).length });
  const between = [
    ...EDGES.slice(1).map((high, at) =>
      band(`${EDGES[at]} to ${high}%`, (one) => one > 0 && one >= (EDGES[at] as number) && one < high),
    ),
    band("Certain", (one) => one === 100),
  ];
  const none = band("No chance", (one) => one === 0);
  const shown = between.slice(
    between.findIndex(({ count }) => count > 0),
    between.findLastIndex(({ count }) => count > 0) + 1,
  );
  return none.count > 0 ? [none, ...shown] : shown;
}

function Spread({ drawing }: { drawing: Drawing }): ReactNode {
  const bands = bandsOf(chancesInDraw(drawing));
  const most = Math.max(...bands.map(({ count }) => count));
  if (bands.length < 2) return null;
  return (
    <figure className="spread">
      <figcaption>How many people had each chance of being drawn. The bands widen as they rise.</figcaption>
      <dl>
        {bands.map(({ label, count }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <Bar share={count > 0 ? Math.max(0.01, count / most) : 0} isEstimate={false}>
                {people(count)}
              </Bar>
            </dd>
          </div>
        ))}
      </dl>
    </figure>
  );
}

function Share({ part, whole }: { part: number; whole: number }): ReactNode {
  return (
    <Bar share={part / whole} isEstimate={false}>
      {part.toLocaleString("en")} ({percent(part / whole)})
    </Bar>
  );
}

function Quotas({ drawing }: { drawing: Drawing }): ReactNode {
  const volunteers = Object.keys(drawing.chances).length;
  return Array.from(
    groupBy(drawing.quotas, ({ feature }) => feature),
    ([feature, quotas]) => (
      <Table
        key={feature}
        caption={feature}
        head={["Value", "Quota", "Panel", "Pool", "Mean chance"]}
        rows={quotas.map(({ value, min, max, panel, pool, chance }) => [
          <bdi key="value">{value}</bdi>,
          min === max ? min : `${min} to ${max}`,
          <Share key="panel" part={panel} whole={drawing.panel.length} />,
          <Share key="pool" part={pool} whole={volunteers} />,
          chance === null ? "–" : chanceInWords(chance),
        ])}
      />
    ),
  );
}

/** Its page needs `PANEL_EXTRAS`. */
export function PanelSection({ outcome, step }: { outcome: Drawing; step: string }): ReactNode {
  const seats = useContext(Seats);
  return (
    <>
      <Section id={`${step}-panel`} title="The panel">
        <p>{drawnInWords(outcome)}</p>
        <ul className="drawn">
          {outcome.panel.map((id) => (
            <li key={id}>
              <Name seat={id} />
              {outcome.replacement?.added.includes(id) && <strong> (new)</strong>}
            </li>
          ))}
        </ul>
      </Section>
      <Section id={`${step}-chances`} title="Everyone's chance">
        <p>{fairnessInWords(outcome)}</p>
        {impossibleInWords(outcome, (id) => seats.get(id)?.name ?? id).map((line) => (
          <p key={line} className="caveat">
            {line}
          </p>
        ))}
        <Spread drawing={outcome} />
        {whyInWords(outcome).map((line) => (
          <p key={line}>{line}</p>
        ))}
      </Section>
      {outcome.quotas.length > 0 && (
        <Section id={`${step}-quotas`} title="The quotas" className="quotas">
          <p>Each quota, beside the people on the panel and in the pool of all who volunteered.</p>
          <Quotas drawing={outcome} />
        </Section>
      )}
    </>
  );
}

export function renderDraw(result: DrawResult): string {
  const title = `A panel of ${result.panel.length}, drawn by lot`;
  const body = (
    <main>
      <p className="kicker">{result.replacement ? "Sortition: replacements" : "Sortition"}</p>
      <h1>{title}</h1>
      {result.isSeedDefault && <p className="notice">{seedInWords(result)}</p>}
      <PanelSection outcome={result} step="draw" />
      <Section id="method" title="How it was drawn">
        <p>
          First many possible panels were found, all of which meet the quotas. They were weighted to make the lowest
          chance of a seat as high as it could be, then the next lowest, and so on. Then the seed picked one. People
          whom the quotas and households do not tell apart had the same chance.
        </p>
        {!result.isSeedDefault && <p>{seedInWords(result)}</p>}
        <p>
          Anyone with the same files, seed and version of Folkmoot gets the same people, in whatever order the rows are.
          The fingerprint changes if anyone's id or values, the households, the quotas or the size do.
        </p>
        <dl>
          <div>
            <dt>Seed</dt>
            <dd>{result.seed}</dd>
          </div>
          <div>
            <dt>Fingerprint</dt>
            <dd>{result.fingerprint}</dd>
          </div>
          <div>
            <dt>Method</dt>
            <dd>Leximin, after Flanigan and others (Nature, 2021). Proofs hold to within a millionth.</dd>
          </div>
        </dl>
        <More summary="How the files were read">
          <ul>
            {[...new Set(result.notes)].map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </More>
      </Section>
    </main>
  );
  return pageOf(title, body, PANEL_EXTRAS);
}
