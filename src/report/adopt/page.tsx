import { Fragment, type ReactNode } from "react";
import type { RecordIndex } from "../../core/record.ts";
import { redline } from "../../opinion/edits.ts";
import type { Extras } from "../page.tsx";
import { Section, Table } from "../parts.tsx";
import type { Block } from "./blocks.ts";
import { chaptersOf } from "./chapters.ts";

/** How many characters of unchanged text are shown on each side of a change. */
const CONTEXT = 120;

export const ADOPT_EXTRAS: Extras = {
  style: `
.minutes td { white-space: normal; overflow-wrap: anywhere } .minutes tbody th { min-width: 7rem }
.minutes h3 { font-size: 1.15rem; margin-top: 1.8rem } .minutes h4 { margin: 1.4rem 0 .4rem }
.minutes blockquote, .redline { white-space: pre-wrap }
.minutes.text .quotation { background: var(--wash); border-left: 4px solid var(--accent); padding: .9rem 1.1rem; font-size: 1.12rem }
.redline { border: 1px solid var(--rule); border-radius: 4px; padding: .6rem .9rem }
.redline del { color: #8a1c1c; background: #fdecec } .redline ins { color: #124d26; background: #e4f5e9 }
.redline del + ins { margin-inline-start: .25em }
.redline .unseen { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden; white-space: nowrap }
@media screen and (max-width: 36rem) { .minutes tbody th { font-weight: 600 } .minutes td:has(> bdi:empty) { display: none } }
`,
};

function shortened(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length <= 3 * CONTEXT) return text;
  const letters = [...text];
  const [head, tail] = [letters.slice(0, CONTEXT).join(""), letters.slice(-CONTEXT).join("")];
  return `${isFirst ? "" : head.replace(/\s+\S*$/, " ")}…${isLast ? "" : tail.replace(/^\S*\s+/, " ")}`;
}

export function Redline({ before, after }: { before: string; after: string }): ReactNode {
  const runs = redline(before, after);
  return (
    <p className="redline" dir="auto">
      {Array.from(runs.entries(), ([index, { text, is }]) => {
        if (is === "kept")
          return <Fragment key={index}>{shortened(text, index === 0, index === runs.length - 1)}</Fragment>;
        const Mark = is === "struck" ? "del" : "ins";
        return (
          <Mark key={index}>
            <span className="unseen">{is === "struck" ? "Struck out: " : "Added: "}</span>
            {text}
          </Mark>
        );
      })}
    </p>
  );
}

function Shown({ block }: { block: Block }): ReactNode {
  switch (block.kind) {
    case "heading":
      return <h3>{block.text}</h3>;
    case "subheading":
      return <h4>{block.text}</h4>;
    case "lead":
    case "paragraph":
      return <p className={block.kind === "lead" ? "lead" : undefined}>{block.text}</p>;
    case "quotation":
      return (
        <figure className="quotation">
          <blockquote dir="auto">{block.text}</blockquote>
          {block.by && <figcaption>{block.by}</figcaption>}
        </figure>
      );
    case "difference":
      return <Redline before={block.before} after={block.after} />;
    case "table": {
      const rows = block.rows.map((row) => row.map((cell) => <bdi key={cell}>{cell}</bdi>));
      return <Table caption={block.caption} head={block.head} rows={rows} />;
    }
  }
}

export function AdoptionSections({ record, step }: { record: RecordIndex; step: string }): ReactNode {
  return chaptersOf(record, step).map(({ id, title, blocks }) => (
    <Section key={id} id={`${step}-${id}`} title={title} className={`minutes ${id}`}>
      {Array.from(blocks.entries(), ([index, block]) => (
        <Shown key={index} block={block} />
      ))}
    </Section>
  ));
}
