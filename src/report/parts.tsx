import { createContext, type ReactNode, useContext } from "react";
import type { Seat } from "../core/events.ts";
import type { Spelled } from "../core/words.ts";
import type { Citation } from "../procedures/opinions/voices.ts";
import { percent } from "./phrases.ts";

const MOST_QUOTED = 100;

export const Seats = createContext<ReadonlyMap<string, Seat>>(new Map());

export function Tag({ children }: { children: ReactNode }): ReactNode {
  return <span className="tag">{children}</span>;
}

/** A seat's name, which says so if no person is behind it. */
export function Name({ seat: id }: { seat: string }): ReactNode {
  const seat = useContext(Seats).get(id);
  const isReal = !seat || seat.kind === "person" || seat.kind === "respondent";
  return (
    <>
      <bdi>{seat?.name ?? id}</bdi>
      {!isReal && seat.role === "member" && (seat.kind === "script" ? " (scripted)" : " (simulated)")}
    </>
  );
}

export function Quotation({ citation }: { citation: Spelled<Citation> }): ReactNode {
  return (
    <figure className="quotation">
      <blockquote dir="auto">{citation.quote}</blockquote>
      <figcaption>
        <Name seat={citation.seat} />
        {citation.question && (
          <>
            , answering “<bdi>{citation.question}</bdi>”
          </>
        )}
      </figcaption>
    </figure>
  );
}

export function Quotations({ citations }: { citations: readonly Spelled<Citation>[] }): ReactNode {
  return (
    <>
      {citations.slice(0, MOST_QUOTED).map((citation) => (
        <Quotation key={citation.seat} citation={citation} />
      ))}
      {citations.length > MOST_QUOTED && <p className="small">The rest are in result.json.</p>}
    </>
  );
}

/** The first few, and the others on request. */
export function FirstQuotations({ citations }: { citations: readonly Spelled<Citation>[] }): ReactNode {
  return (
    <>
      <Quotations citations={citations.slice(0, 3)} />
      {citations.length > 3 && (
        <More summary={`${citations.length - 3} more`}>
          <Quotations citations={citations.slice(3)} />
        </More>
      )}
    </>
  );
}

export function Notices({ notices }: { notices: readonly string[] }): ReactNode {
  return notices.map((notice) => (
    <p key={notice} className="notice" dir="auto">
      {notice}
    </p>
  ));
}

export function Facts({ facts }: { facts: readonly (readonly ReactNode[])[] }): ReactNode {
  return (
    <dl>
      {Array.from(facts.entries(), ([at, [term, fact]]) => (
        <div key={at}>
          <dt>{term}</dt>
          <dd>{fact}</dd>
        </div>
      ))}
    </dl>
  );
}

export function More({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  return (
    <details>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

/** An estimate's bar is hatched, and a count's solid. */
export function Bar({
  share,
  isEstimate,
  children,
}: {
  share: number;
  isEstimate: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="gauge">
      <span className="track" aria-hidden="true">
        <span className={isEstimate ? "bar estimate" : "bar"} style={{ width: percent(share) }} />
      </span>
      <span>{children}</span>
    </span>
  );
}

export function Table({ caption, head, rows }: { caption: string; head: string[]; rows: ReactNode[][] }): ReactNode {
  return (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>
          {head.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Array.from(rows.entries(), ([row, [first, ...cells]]) => (
          <tr key={row}>
            <th scope="row">{first}</th>
            {Array.from(cells.entries(), ([column, cell]) => (
              <td key={column} data-label={head[column + 1]}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Section({
  id,
  title,
  children,
  className,
}: {
  id: string;
  title: ReactNode;
  children: ReactNode;
  className?: string;
}): ReactNode {
  return (
    <section id={id} className={className}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
