import type { ReactNode } from "react";
import { pageOf } from "../page.tsx";
import { Facts, Section } from "../parts.tsx";
import { type Block, type Chapter, type Entry, type Grid, linesOf } from "./outline/blocks.ts";
import { type About, outlineOf } from "./outline/outline.ts";
import type { Consultation } from "./shape.ts";
import { CONSULT_STYLE, UNSIGNED_STYLE } from "./style.ts";

const each = <T,>(items: readonly T[], show: (item: T, key: number) => ReactNode): ReactNode => items.map(show);

/** Each line takes its own direction. */
function Lines({ text, className }: { text: string; className?: string }): ReactNode {
  return each(linesOf(text), (line, key) => (
    <p key={key} className={className} dir="auto">
      {line}
    </p>
  ));
}

function Value({ entry }: { entry: Entry }): ReactNode {
  if (typeof entry === "string") return <bdi>{entry}</bdi>;
  return (
    <span className="share">
      <span>{entry.text}</span>
      <span className="track" aria-hidden="true">
        <span className="bar" style={{ width: `${(100 * entry.share).toFixed(1)}%` }} />
      </span>
    </span>
  );
}

function Table({ grid: { caption, columns, rows, hasTotal } }: { grid: Grid }): ReactNode {
  const classOf = (column: number): string | undefined => (columns[column]?.isNumber ? "number" : undefined);
  const classes = ["grid", columns.length === 2 ? "pair" : [], hasTotal ? "total" : []].flat().join(" ");
  // A wide table scrolls on a phone, and so must be within reach of a keyboard.
  const reach = columns.length > 3 ? { role: "group", "aria-label": caption, tabIndex: 0 } : {};
  return (
    <div className={classes} {...reach}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {each(columns, ({ head }, column) => (
              <th key={column} scope="col" className={classOf(column)}>
                <bdi>{head}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {each(rows, (row, key) => (
            <tr key={key}>
              {each(row, (entry, column) => {
                const Cell = column === 0 ? "th" : "td";
                return (
                  <Cell key={column} scope={column === 0 ? "row" : undefined} className={classOf(column)}>
                    <Value entry={entry} />
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Shown({ block }: { block: Block }): ReactNode {
  switch (block.kind) {
    case "heading":
      return <h3 dir="auto">{block.text}</h3>;
    case "subheading":
      return <h4>{block.text}</h4>;
    case "paragraph":
    case "note":
      return <Lines text={block.text} className={block.kind === "note" ? "small" : undefined} />;
    case "list":
      return (
        <ul>
          {each(block.items, (item, key) => (
            <li key={key}>{item}</li>
          ))}
        </ul>
      );
    case "quotation":
      return (
        <figure className="quotation">
          <blockquote>
            <Lines text={block.text} />
          </blockquote>
          <figcaption>{block.by}</figcaption>
        </figure>
      );
    case "panel":
      return (
        <div className={`panel ${block.tone}`}>
          <p className="label">{block.label}</p>
          <Lines text={block.text} />
        </div>
      );
    case "facts":
      return <Facts facts={block.facts} />;
    case "table":
      return <Table grid={block} />;
  }
}

const shown = (blocks: readonly Block[]): ReactNode => each(blocks, (block, key) => <Shown key={key} block={block} />);

const section = ({ id, title, blocks }: Chapter): ReactNode => (
  <Section key={id} id={id} title={title}>
    {shown(blocks)}
  </Section>
);

export function renderConsultation(view: Consultation, about: About): string {
  const { kicker, title, byline, front, summary, contents, chapters } = outlineOf(view, about);
  return pageOf(
    title,
    <>
      <header>
        <p className="kicker">{kicker}</p>
        <h1 dir="auto">{title}</h1>
        <p className="small">{byline}</p>
        {shown(front)}
      </header>
      <main>
        {section(summary)}
        <nav aria-labelledby="contents">
          <h2 id="contents">{contents}</h2>
          <ol>
            {chapters.map(({ id, title }) => (
              <li key={id}>
                <a href={`#${id}`}>{title}</a>
              </li>
            ))}
          </ol>
        </nav>
        {chapters.map(section)}
      </main>
    </>,
    { style: CONSULT_STYLE + (view.status === "draft" ? UNSIGNED_STYLE : "") },
  );
}
